//! Problems and their solutions for the LaTeX package `diagram`, which problem magazines use.
//!
//! Each `diagram` environment needs nothing but that package and the font encoding T1, so an editor
//! can copy it into his own file.
//!
//! ```
//! use chess_core::retro::Monitor;
//! use piece_colors::output::latex;
//! use piece_colors::{Answer, Grammar, Letters, Request};
//!
//! let entry = Grammar::default().entry("Kg8h6 Qh8 Rg6 # G. Husserl, feenschach 1986");
//! let answer = Answer::search(entry.unwrap().unwrap(), Request::default(), &Monitor::default());
//! let document = latex::document(&answer, Letters::En);
//! assert!(document.contains(r"\author{Husserl, G.}") && document.contains(r"\year{1986}"));
//! ```

mod credit;
mod escape;
mod solution;

use chess_core::retro::Rebus;
use chess_core::retro::words::Letters;
use chess_core::retro::words::english::plural;
use chess_core::{Board, Color, Square, SquareSet};
use itertools::Itertools;

use self::escape::{escaped, words};
use super::clipped;
use crate::answer::Answer;
use crate::summary::{self, Block};

/// What a file has before its problems.
pub const OPENING: &str = r"\documentclass[a4paper]{article}
\ifdefined\Umathchar\else\usepackage[T1]{fontenc}\fi
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=25mm]{geometry}
\usepackage[12pt]{diagram}
\raggedright
\begin{document}

";
/// What it has after them.
pub const CLOSING: &str = "\\end{document}\n";

/// A whole file with one problem and its solution.
pub fn document(answer: &Answer, letters: Letters) -> String {
    [OPENING, &solved(answer, letters), CLOSING].concat()
}

/// The diagram and its question, with nothing that gives the solution away.
pub fn posed(answer: &Answer, letters: Letters) -> String {
    environment(&problem(answer, letters)) + "\n\\bigskip\n\n"
}

/// The diagram beside the positions that solve it, and under them the solution in words.
pub fn solved(answer: &Answer, letters: Letters) -> String {
    let blocks = summary::blocks(answer, letters);
    let solution = format!("\\solution{{%\n{}}}", solution::told(answer, &blocks, letters));
    let mut diagrams = vec![environment(&[problem(answer, letters), vec![solution]].concat())];
    for block in blocks.iter().filter(|_| !answer.query.is_one_position()) {
        if let Block::Board { board, name, .. } = block {
            let name = summary::board_name(answer, name.as_deref());
            let number = format!(r"\specialdiagnum{{{name}}}");
            diagrams.push(environment(&[vec![number], men(board, SquareSet::EMPTY)].concat()));
        }
    }
    diagrams.join("\\qquad\n") + "\n\\putsol\n\n\\bigskip\n\n"
}

/// Whether the fonts lack a letter of the title or of a rebus. A Cyrillic one is then romanized, and
/// any other printed as its number: `[U+4E2D]`.
pub fn is_respelled(answer: &Answer) -> bool {
    let spelled = answer.query.rebus().into_iter().flat_map(|rebus| rebus.men()).map(|it| it.1);
    !answer.title.iter().flat_map(|it| it.chars()).chain(spelled).all(escape::is_in_fonts)
}

fn environment(commands: &[String]) -> String {
    // Whether a problem is sound, and so "C+", is for its editor to say.
    format!("\\begin{{diagram}}\n\\nocomputer\n{}\n\\end{{diagram}}\n", commands.join("\n"))
}

fn problem(answer: &Answer, letters: Letters) -> Vec<String> {
    let mut commands =
        answer.title.as_deref().map(clipped).map_or(Vec::new(), |it| credit::of(&it));
    commands.extend(men(answer.problem.board(), answer.problem.unknown()));
    commands.extend(answer.query.rebus().into_iter().flat_map(spelled));
    let question = words(&clipped(&summary::question(answer, letters)));
    commands.push(format!(r"\stipulation{{{question}}}"));
    commands
}

fn spelled(rebus: &Rebus) -> [String; 3] {
    let field = |(square, letter): &(Square, char)| {
        format!(r"{{\textsf{{\large {}}}}}{square}", escaped(&letter.to_string()))
    };
    let fields = rebus.men().iter().map(field).join(", ");
    let [no_counter, count] = counted_as(&plural(rebus.men().len(), "man"));
    [format!(r"\fieldtext{{{fields}}}"), no_counter, count]
}

/// In place of the package's count, which would say whose the men are.
fn counted_as(count: &str) -> [String; 2] {
    [r"\setboolean{piececounter}{false}".to_string(), format!(r"\remark{{({count})}}")]
}

/// A coloring problem is printed all white. Beside men of known color, the others are neutral.
fn men(board: &Board, unknown: SquareSet) -> Vec<String> {
    let [white, black] = Color::ALL.map(|color| board.by_color(color) - unknown);
    let is_uncolored = (white | black).is_empty();
    let sides = match is_uncolored {
        true => [("w", unknown), ("s", SquareSet::EMPTY), ("n", SquareSet::EMPTY)],
        false => [("w", white), ("s", black), ("n", unknown)],
    };
    let of_side = |&(side, men): &(&str, SquareSet)| {
        let list = Letters::De.list(board, men);
        list.split_whitespace().map(|kind| format!("{side}{kind}")).collect_vec()
    };
    let counts = sides.iter().filter(|&&(side, men)| side != "n" || !men.is_empty());
    let counts = counts.map(|(_, men)| men.len()).join("+");
    let list = sides.iter().flat_map(of_side).join(", ");

    let mut commands =
        Vec::from_iter((!list.is_empty()).then(|| format!(r"\pieces[{counts}]{{{list}}}")));
    if !unknown.is_empty() && is_uncolored {
        commands.extend(counted_as(&summary::count(board, unknown)));
    } else if !unknown.is_empty() {
        commands.push(r"\remark{Half-black men are of unknown color.}".to_string());
    }
    commands
}
