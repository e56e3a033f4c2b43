//! An answer for people.

mod board;

use anstyle::Style;
use chess_core::SquareSet;
use chess_core::retro::words::{Letters, Paragraph};
use itertools::Itertools;

use self::board::board;
use crate::answer::Answer;
use crate::summary::{self, Block, Section};

const WIDTH: usize = 80;

/// Whether a text has the escape codes of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Only the characters.
    Plain,
    /// Bold type, and boards in color.
    Ansi,
}

impl Paint {
    fn apply(self, style: Style, text: &str) -> String {
        match self {
            Paint::Plain => text.to_string(),
            Paint::Ansi => format!("{style}{text}{style:#}"),
        }
    }

    fn bold(self, text: &str) -> String {
        self.apply(Style::new().bold(), text)
    }
}

/// The verdict and the solutions, then the reasons, and last the games.
pub fn answer(answer: &Answer, letters: Letters, paint: Paint) -> String {
    let colorings = &answer.solution.colorings;
    let head = answer.title.iter().cloned().chain([summary::verdict(answer, letters)]);
    let head = head.map(|line| paint.bold(&line));
    let mut parts = vec![head.chain(summary::notices(answer, letters)).join("\n")];
    let tests = answer.solution.clusters.as_ref().map_or(&[][..], |it| &it.listed);
    if colorings.is_empty() && tests.is_empty() {
        parts.push(match answer.query.rebus() {
            Some(rebus) => board::rebus(rebus, paint),
            None => board(answer.problem.board(), answer.problem.unknown(), &[], letters, paint),
        });
    }
    for block in summary::blocks(answer, letters) {
        match block {
            Block::Board { board: men, name, notes } => {
                let notes = name.map(|it| paint.bold(&it)).into_iter().chain(notes).collect_vec();
                parts.push(board(&men, SquareSet::EMPTY, &notes, letters, paint));
                parts.push(letters.placement(&men));
            }
            Block::Section(it) => parts.push(section(&it)),
        }
    }
    let games = summary::games(answer, letters);
    if games.is_empty() && answer.solution.games().next().is_some() {
        parts.push("--pgn FILE writes the games.".to_string());
    }
    parts.extend(games.iter().map(section));
    parts.join("\n\n") + "\n"
}

fn section(Section { heading, paragraphs, is_numbered }: &Section) -> String {
    let mut lines = Vec::from_iter(heading.iter().map(|heading| format!("{heading}:")));
    for (paragraph, number) in paragraphs.iter().zip(1..) {
        let label = match (heading, is_numbered) {
            (Some(_), true) => format!("  ({number}) "),
            (Some(_), false) => "  ".to_string(),
            (None, true) => format!("{number}. "),
            (None, false) => String::new(),
        };
        outline(paragraph, &label, &mut lines);
    }
    lines.join("\n").replace('\u{a0}', " ")
}

fn outline(paragraph: &Paragraph, label: &str, lines: &mut Vec<String>) {
    let margin = " ".repeat(label.len());
    let inset = if paragraph.text.is_empty() { "" } else { "  " };
    lines.extend((!paragraph.text.is_empty()).then(|| wrap(&paragraph.text, label, &margin)));
    let rows = paragraph.table.iter().flat_map(|table| table.aligned());
    lines.extend(rows.map(|row| format!("{margin}{inset}{row}")));
    for point in &paragraph.points {
        outline(point, &format!("{margin}- "), lines);
    }
}

/// Breaks a text at spaces only, so that moves stay whole. `first` and `rest` begin the lines.
fn wrap(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
