//! What a picture shows of one problem.

use chess_core::retro::words::Letters;
use chess_core::retro::words::english::plural;
use chess_core::retro::{Coloring, words};
use chess_core::{Color, SquareSet};

use super::board::{BOARD, Marks, board};
use super::{CHARACTERS, LINE, MARK, MOST_BOARDS, text};
use crate::answer::Answer;
use crate::summary;

/// In characters, of a title or a caption.
const LONGEST_TEXT: usize = 400;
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
    let marks =
        Marks { gray: unknown, framed: SquareSet::EMPTY, added: SquareSet::EMPTY, arrow: None };
    Panel::new(board(men, marks), &[summary::question(answer, letters), count])
}

fn solution(
    answer: &Answer,
    coloring: &Coloring,
    name: String,
    framed: SquareSet,
    letters: Letters,
) -> Panel {
    let last = words::last_move(&answer.solution, coloring, letters);
    let arrow = last.as_ref().and_then(|last| last.only);
    let status = summary::status(coloring.game.is_some()).to_string();
    let mut captions = vec![name, summary::caption(coloring), status];
    captions.extend(summary::added(answer, coloring, letters));
    captions.extend(words::keys(coloring, letters));
    captions.extend(last.map(|last| last.words));
    Panel::new(
        board(
            &coloring.board,
            Marks { gray: SquareSet::EMPTY, framed, added: answer.solution.added(coloring), arrow },
        ),
        &captions,
    )
}

impl Panel {
    /// The first caption is bold.
    fn new(mut svg: String, captions: &[String]) -> Panel {
        let mut height = BOARD + LINE;
        for (index, caption) in captions.iter().enumerate() {
            let weight = if index == 0 { BOLD } else { "" };
            for line in textwrap::wrap(&clipped(caption), CHARACTERS) {
                height += LINE;
                svg += &text(
                    BOARD / 2,
                    height - 2,
                    &line,
                    format!(r#"text-anchor="middle" {weight}"#).trim(),
                );
            }
        }
        Panel { svg, height: height + LINE }
    }
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_string(),
    }
}
