//! The grammar of an input line: a diagram, then what is known about it.

mod fen;
mod givens;
mod piece_list;

use chess_core::Color;
use chess_core::judge::quote;
use chess_core::retro::Problem;
use clap::ValueEnum;
use itertools::Itertools;

use self::givens::Givens;
use crate::letters::Letters;

/// What is wrong with a line, in words.
pub type Fault = String;

/// How the user writes diagrams.
#[derive(Clone, Copy)]
pub struct Grammar {
    pub letters: Letters,
    /// Whether a FEN means what it says.
    pub colored: bool,
}

/// A line that poses a problem.
pub struct Entry {
    pub problem: Problem,
    /// The comment on the line, if any.
    pub title: Option<String>,
}

impl Grammar {
    /// Reads a line, which may be blank or only a comment.
    pub fn entry(self, line: &[u8]) -> Result<Option<Entry>, Fault> {
        let line = String::from_utf8_lossy(line);
        let (text, comment) = line.split_once('#').unwrap_or((&line, ""));
        let words = words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        if words.is_empty() {
            return Ok(None);
        }
        let problem = self.problem(&words).map_err(|fault| fault + &self.hint(&words))?;
        Ok(Some(Entry { problem, title: title(comment) }))
    }

    fn problem(self, words: &[&str]) -> Result<Problem, Fault> {
        let (diagram, statements) =
            words.split_at(words.iter().take_while(|word| !word.contains('=')).count());
        let mut givens: Givens = match diagram {
            [] => return Err(format!("expected a diagram, found {}", quoted(words[0]))),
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
    fn hint(self, words: &[&str]) -> String {
        let fits = |&&letters: &&Letters| Grammar { letters, ..self }.problem(words).is_ok();
        let sets = Letters::value_variants().iter().filter(fits);
        match sets.map(|set| format!("--letters {}", set.name())).join(" or ") {
            flags if flags.is_empty() => flags,
            flags => format!("; the line makes sense with {flags}"),
        }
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

fn quoted(word: &str) -> String {
    quote(word.as_bytes())
}

/// Reads `w` or `b`, or the whole word.
fn side(word: &str) -> Option<Color> {
    match word.to_ascii_lowercase().as_str() {
        "w" | "white" => Some(Color::White),
        "b" | "black" => Some(Color::Black),
        _ => None,
    }
}
