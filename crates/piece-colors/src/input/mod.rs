//! The grammar of an input line: a diagram, then what is known about it.

mod fault;
mod fen;
mod givens;
mod piece_list;

use chess_core::Color;
use chess_core::retro::Problem;
use itertools::Itertools;

pub use self::fault::{Expected, Fault};
use self::givens::Givens;
use crate::letters::Letters;

/// How the user writes diagrams.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Grammar {
    /// The piece letters.
    pub letters: Letters,
    /// Whether a FEN means what it says.
    pub colored: bool,
}

/// A line that poses a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The diagram and its givens.
    pub problem: Problem,
    /// The comment on the line, if any.
    pub title: Option<String>,
}

impl Grammar {
    /// The grammar of `--letters` and `--colored`.
    pub fn new(letters: Letters, colored: bool) -> Grammar {
        Grammar { letters, colored }
    }

    /// Reads a line, which may be blank or only a comment.
    pub fn entry(self, line: &str) -> Result<Option<Entry>, Fault> {
        let (text, comment) = line.split_once('#').unwrap_or((line, ""));
        let words = words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        if words.is_empty() {
            return Ok(None);
        }
        let problem = self.problem(&words).map_err(|fault| self.with_hint(fault, &words))?;
        Ok(Some(Entry { problem, title: title(comment) }))
    }

    fn problem(self, words: &[&str]) -> Result<Problem, Fault> {
        let (diagram, statements) =
            words.split_at(words.iter().take_while(|word| !word.contains('=')).count());
        let mut givens: Givens = match diagram {
            [] => return Err(Expected::Diagram.found(words[0])),
            [placement, fields @ ..] if placement.contains('/') => {
                fen::read(placement, fields, self)?
            }
            list => piece_list::read(list, self.letters)?,
        };
        for statement in statements {
            givens.state(statement)?;
        }
        givens.into_problem()
    }

    /// Names the other letter sets in which a faulty line makes sense.
    fn with_hint(self, fault: Fault, words: &[&str]) -> Fault {
        let fits = |&letters: &Letters| Grammar { letters, ..self }.problem(words).is_ok();
        let sets = Letters::ALL.into_iter().filter(fits).collect_vec();
        if sets.is_empty() { fault } else { Fault::OtherLetters(Box::new(fault), sets) }
    }
}

/// Whether an argument that names no file is meant as a diagram, though perhaps a faulty one.
pub fn begins_a_problem(text: &str) -> bool {
    let Some(word) = text.split_whitespace().next() else { return false };
    let is_like_a_rank = |rank: &str| rank.chars().all(char::is_alphanumeric);
    let is_placement = word.matches('/').count() >= 4
        && !word.starts_with('/')
        && word.split('/').all(is_like_a_rank);
    is_placement || piece_list::has_word(word)
}

/// Whether an argument that names no file belongs to the diagram before it.
pub fn continues_a_problem(text: &str) -> bool {
    let is_like_a_path = text.contains(['/', '.']);
    let is_whole_list = text.contains(char::is_whitespace) && begins_a_problem(text);
    !is_like_a_path && !is_whole_list
}

/// Splits at white space, except around `=` and after a comma in what follows it.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let goes_on = |last: &str| {
            word.starts_with(['=', ','])
                || (last.contains('=') && last.ends_with(['=', ',']) && !word.contains('='))
        };
        match words.last_mut() {
            Some(last) if goes_on(last) => last.push_str(word),
            _ => words.push(word.to_string()),
        }
    }
    words
}

/// A comment as one line that a terminal, XML and PGN can all carry.
fn title(comment: &str) -> Option<String> {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c);
    let title = comment.split(is_gap).filter(|word| !word.is_empty()).join(" ");
    (!title.is_empty()).then_some(title)
}

/// Reads `w` or `b`, or the whole word.
fn side(word: &str) -> Option<Color> {
    match word.to_ascii_lowercase().as_str() {
        "w" | "white" => Some(Color::White),
        "b" | "black" => Some(Color::Black),
        _ => None,
    }
}
