//! What a picture shows of one problem.

use chess_core::retro::words::english::plural;
use chess_core::retro::words::{Letters, Paragraph, Table};
use chess_core::retro::{Coloring, LastMove};
use chess_core::{Color, SquareSet};
use itertools::Itertools;

use super::board::{Arrow, BOARD, Marks, board};
use super::{CHARACTERS, LINE, MARK, MOST_BOARDS, text};
use crate::answer::Answer;
use crate::summary;

/// In characters, of a title or a caption.
const LONGEST_TEXT: usize = 400;
/// Of the findings under one board.
const MOST_LINES: usize = 150;
/// More would hide the men.
const MOST_ARROWS: usize = 8;
const BOLD: &str = r#"font-weight="bold""#;

/// The drawing of one problem.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Each with its style.
    pub(super) headings: Vec<(String, String)>,
    pub(super) panels: Vec<Panel>,
}

/// A board with the captions under it.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub svg: String,
    pub height: usize,
}

impl Figure {
    /// The diagram and its question, with nothing that gives the solution away.
    pub fn of_problem(answer: &Answer, letters: Letters) -> Figure {
        let style = format!(r#"font-size="16" {BOLD}"#);
        let headings = Vec::from_iter(answer.title.as_ref().map(|it| (clipped(it), style)));
        Figure { headings, panels: vec![diagram(answer, letters)] }
    }

    /// The diagram beside its colorings. A coloring that would only repeat it takes its place.
    pub fn new(answer: &Answer, letters: Letters) -> Figure {
        let (mut figure, colorings) =
            (Figure::of_problem(answer, letters), &answer.solution.colorings);
        figure.headings.push((clipped(&summary::verdict(answer, letters)), String::new()));
        let unsettled = answer.solution.open_men();
        if !unsettled.is_empty() && !colorings.is_empty() {
            let legend = "framed men are not settled".to_string();
            figure.headings.push((legend, format!(r#"fill="{MARK}""#)));
        }
        let repeats = answer.query.is_one_position() && !colorings.is_empty();
        if repeats {
            figure.panels.clear();
        }
        // One too many tells the picture that it is not whole.
        for (coloring, number) in colorings.iter().take(MOST_BOARDS + 1).zip(1..) {
            let name = match colorings.len() {
                _ if repeats => summary::question(answer, letters),
                1 if answer.solution.lists_all_colorings && !coloring.has_undecided_mate() => {
                    "Solution".to_string()
                }
                _ if answer.query.missing().is_empty() => format!("Coloring {number}"),
                _ => format!("Placement {number}"),
            };
            figure.panels.push(solution(answer, coloring, name, unsettled, letters));
        }
        figure
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        self.panels.iter().map(|panel| panel.svg.len()).sum()
    }
}

fn diagram(answer: &Answer, letters: Letters) -> Panel {
    let (men, unknown) = (answer.problem.board(), answer.problem.unknown());
    let [white, black] = Color::ALL.map(|color| (men.by_color(color) - unknown).len());
    let count = match (white + black, unknown.len()) {
        (_, 0) => format!("{white}+{black}"),
        (0, men) => format!("{} of unknown color", plural(men, "man")),
        (_, men) => format!("{white}+{black}, and {} of unknown color", plural(men, "man")),
    };
    let marks = Marks { gray: unknown, ..Marks::default() };
    Panel::new(board(men, marks), &[summary::question(answer, letters), count], &[])
}

fn solution(
    answer: &Answer,
    coloring: &Coloring,
    name: String,
    framed: SquareSet,
    letters: Letters,
) -> Panel {
    let status = summary::status(coloring.game.is_some()).to_string();
    let mut captions = vec![name, summary::caption(coloring), status];
    captions.extend(summary::added(answer, coloring, letters));
    let mut findings = Vec::new();
    for section in summary::findings(answer, coloring, letters) {
        findings.extend(section.heading.map(|heading| heading + ":"));
        findings.extend(section.paragraphs.iter().flat_map(flattened));
    }
    let (added, arrows) = (answer.solution.added(coloring), arrows(coloring));
    let marks = Marks { framed, added, arrows, ..Marks::default() };
    Panel::new(board(&coloring.board, marks), &captions, &findings)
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
    fn new(svg: String, captions: &[String], findings: &[String]) -> Panel {
        let mut panel = Panel { svg, height: BOARD + LINE };
        for (index, caption) in captions.iter().enumerate() {
            let weight = if index == 0 { BOLD } else { "" };
            let style = format!(r#"text-anchor="middle" {weight}"#);
            for line in textwrap::wrap(&clipped(caption), CHARACTERS) {
                panel.write(BOARD / 2, &line, style.trim());
            }
        }
        let options = textwrap::Options::new(CHARACTERS * 15 / 13)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let lines = findings.iter().flat_map(|it| textwrap::wrap(it, &options)).collect_vec();
        for line in lines.iter().take(MOST_LINES) {
            panel.write(0, line, r#"font-size="13""#);
        }
        if lines.len() > MOST_LINES {
            panel.write(0, &format!("and {}", plural(lines.len() - MOST_LINES, "more line")), BOLD);
        }
        panel.height += LINE;
        panel
    }

    fn write(&mut self, x: usize, line: &str, style: &str) {
        self.height += LINE;
        self.svg += &text(x, self.height - 2, line, style);
    }
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_string(),
    }
}
