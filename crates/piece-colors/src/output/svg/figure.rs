//! What a picture shows of one problem.

use chess_core::Board;
use chess_core::retro::words::english::plural;
use chess_core::retro::words::{Letters, Paragraph, Table};
use chess_core::retro::{Coloring, LastMove};
use itertools::Itertools;

use super::board::{Arrow, BOARD, Marks};
use super::{CHARACTERS, LINE, MOST_BOARDS, text, wrapped};
use crate::answer::Answer;
use crate::output::clipped;
use crate::summary::{self, Found};

/// How many characters of the findings fit in the width of a board.
const SMALL_CHARACTERS: usize = 43;
/// Of the findings under one board.
const MOST_LINES: usize = 150;
/// More would hide the men.
const MOST_ARROWS: usize = 8;
const BOLD: &str = r#"font-weight="bold""#;

/// The drawing of one problem.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) headings: Vec<(String, Heading)>,
    pub(super) panels: Vec<Panel>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    Title,
    Verdict,
    Warning,
}

/// A board with the captions under it.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub board: Board,
    pub marks: Marks,
    /// In SVG.
    pub captions: String,
    pub height: usize,
}

impl Figure {
    /// The diagram and its question, with nothing that gives the solution away.
    pub fn of_problem(answer: &Answer, letters: Letters) -> Figure {
        let headings =
            Vec::from_iter(answer.title.as_ref().map(|it| (clipped(it), Heading::Title)));
        Figure { headings, panels: vec![diagram(answer, letters)] }
    }

    /// The diagram beside its colorings. A coloring that would only repeat it takes its place.
    pub fn new(answer: &Answer, letters: Letters) -> Figure {
        let mut figure = Figure::of_problem(answer, letters);
        figure.headings.push((clipped(&summary::verdict(answer, letters)), Heading::Verdict));
        let unsettled = answer.solution.open_men();
        if !unsettled.is_empty() && !answer.solution.colorings.is_empty() {
            let legend = "framed men are not settled".to_string();
            figure.headings.push((legend, Heading::Warning));
        }
        // One too many tells the picture that it is not whole.
        for found in summary::found(answer, letters).take(MOST_BOARDS + 1) {
            let mut name = summary::board_name(answer, found.name.as_deref());
            if answer.query.is_one_position() {
                figure.panels.clear();
                name = summary::question(answer, letters);
            }
            figure.panels.push(solution(answer, found, name));
        }
        figure
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        self.panels.iter().map(|panel| panel.captions.len()).sum()
    }
}

fn diagram(answer: &Answer, letters: Letters) -> Panel {
    let (men, unknown) = (answer.problem.board(), answer.problem.unknown());
    let (spelled, count) = match answer.query.rebus() {
        Some(rebus) => (rebus.men().to_vec(), plural(rebus.men().len(), "man")),
        None => (Vec::new(), summary::count(men, unknown)),
    };
    let captions = [summary::question(answer, letters), count];
    Panel::new(*men, Marks { unknown, letters: spelled, ..Marks::default() }, &captions, &[])
}

fn solution(answer: &Answer, found: Found, name: String) -> Panel {
    let mut findings = Vec::new();
    for section in found.findings {
        findings.extend(section.heading.map(|heading| heading + ":"));
        findings.extend(section.paragraphs.iter().flat_map(flattened));
    }
    let marks = Marks {
        framed: answer.solution.open_men(),
        added: found.board.occupied() - answer.query.occupied(),
        arrows: found.coloring.map_or(Vec::new(), |(_, it)| arrows(it)),
        ..Marks::default()
    };
    Panel::new(found.board, marks, &[vec![name], found.notes].concat(), &findings)
}

fn flattened(paragraph: &Paragraph) -> Vec<String> {
    let text = Some(paragraph.text.clone()).filter(|text| !text.is_empty());
    let rows = paragraph.table.iter().flat_map(Table::labelled);
    text.into_iter().chain(rows).chain(paragraph.points.iter().flat_map(flattened)).collect()
}

/// All last moves, then all moves before those, and so on for as long as they are few.
fn arrows(coloring: &Coloring) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for ply in 0..MOST_ARROWS {
        let listed = coloring.last_moves.iter().filter_map(|line| line.moves.get(ply));
        let forced = coloring.retroplay.iter().filter_map(|play| play.moves.get(ply)?.first());
        let arrow = |it: &LastMove| Arrow { from: it.mv.from(), to: it.mv.to(), number: ply + 1 };
        let earlier = listed.chain(forced).map(arrow).unique().collect_vec();
        if arrows.len() + earlier.len() > MOST_ARROWS {
            break;
        }
        arrows.extend(earlier);
    }
    arrows
}

impl Panel {
    /// The captions are centered, and the first is bold.
    fn new(board: Board, marks: Marks, captions: &[String], findings: &[String]) -> Panel {
        let mut panel = Panel { board, marks, captions: String::new(), height: BOARD + LINE };
        for (index, caption) in captions.iter().enumerate() {
            let weight = if index == 0 { BOLD } else { "" };
            let style = format!(r#"text-anchor="middle" {weight}"#);
            for line in wrapped(&clipped(caption), CHARACTERS) {
                panel.write(BOARD / 2, &line, style.trim());
            }
        }
        let lines =
            findings.iter().flat_map(|it| wrapped(it, SMALL_CHARACTERS).into_iter().enumerate());
        let lines = lines.collect_vec();
        for (index, line) in lines.iter().take(MOST_LINES) {
            panel.write(if *index == 0 { 0 } else { LINE / 2 }, line, r#"font-size="13""#);
        }
        if lines.len() > MOST_LINES {
            panel.write(0, &format!("and {}", plural(lines.len() - MOST_LINES, "more line")), BOLD);
        }
        panel.height += LINE;
        panel
    }

    fn write(&mut self, x: usize, line: &str, style: &str) {
        self.height += LINE;
        self.captions += &text(x, self.height - 2, line, style);
    }
}
