//! The three parts of a line: the words of the diagram, the givens, and the comment.

use itertools::Itertools;

use super::count::Count;

use super::wrappers::{Form, unwrapped};
use super::{Fault, epd, forsyth, piece_list};
use crate::terms;

/// What a word processor or a typesetter makes of `-`.
const DASHES: [char; 4] = ['–', '—', '−', '‑'];

/// A line without its wrappers.
pub struct Line {
    pub diagram: Vec<String>,
    pub form: Form,
    pub count: Option<Count>,
    /// Each with single spaces where the user put white space.
    pub givens: Vec<String>,
    pub title: Option<String>,
}

impl Line {
    pub fn split(line: &str) -> Result<Line, Fault> {
        let (line, form) = unwrapped(line)?;
        let (text, comment) = line.split_at(comment_start(&line));
        if text.contains('\u{1b}') {
            return Err(Fault::new("the line holds a terminal's color codes"));
        }
        let (text, count) = Count::split_off(&text.replace(DASHES, "-"));
        let (mut diagram, mut givens) = (Vec::new(), Vec::<String>::new());
        for word in words(&text) {
            match givens.last_mut() {
                _ if has_key(&word) => givens.push(word),
                Some(given) => given.extend([" ", &word]),
                None => diagram.push(word),
            }
        }
        // A list may fill a board by chance: `a7b7c7d7e7f7g7h7`.
        if let Some(first) = diagram.first_mut()
            && (form == Form::Forsyth || !piece_list::has_word(first))
            && let Some(placement) = forsyth::with_ranks(first, form == Form::Forsyth)
        {
            *first = placement;
        }
        Ok(Line { diagram, form, count, givens, title: title(comment.get(1..).unwrap_or("")) })
    }
}

/// Whether a word has the shape of a given, be its key known or not. No move has: `e8=Q`, `xN=R`.
fn has_key(word: &str) -> bool {
    let is_key =
        |key: &str| key.len() > 2 && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
    word.split_once('=').is_some_and(|(key, _)| is_key(key) && !key.contains('x'))
}

/// The place of the first `#` that is neither in quotes nor the sign of mate after a move.
fn comment_start(line: &str) -> usize {
    let (mut start, mut is_quoted, mut is_among_moves) = (0, false, false);
    for word in line.split_inclusive(char::is_whitespace) {
        let name = word.split(['=', '#']).next().unwrap_or(word).trim_end();
        if let Some(key) = terms::key(name) {
            is_among_moves = matches!(key, "last" | "intend");
        }
        is_among_moves |= epd::takes_moves(name);
        for (at, c) in word.char_indices() {
            is_quoted ^= c == '"';
            is_among_moves &= c != ';';
            let ends_a_move = || {
                let next = word[at + 1..].chars().next();
                at > 0
                    && !word[..at].ends_with('#')
                    && next.is_none_or(|next| next.is_whitespace() || ",;#!?".contains(next))
            };
            if c == '#' && !is_quoted && !(is_among_moves && ends_a_move()) {
                return start + at;
            }
        }
        start += word.len();
    }
    line.len()
}

/// Splits at white space, except within quotes, within a placement, and between a key and its `=`.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut is_quoted) = (Vec::<String>::new(), false);
    for word in text.split_whitespace() {
        match &mut words[..] {
            [.., last] if is_quoted => last.extend([" ", word]),
            [.., last] if word.starts_with('=') && terms::key(last).is_some() => {
                last.push_str(word)
            }
            [first] if goes_on_with_a_rank(first, word) => first.push_str(word),
            _ => words.push(word.to_string()),
        }
        is_quoted ^= word.matches('"').count() % 2 == 1;
    }
    words
}

fn goes_on_with_a_rank(placement: &str, word: &str) -> bool {
    (placement.ends_with('/') || word.starts_with('/')) && placement.split('/').nth(8).is_none()
}

/// A comment as one line that a terminal, XML and PGN can all carry.
fn title(comment: &str) -> Option<String> {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c);
    let title = comment.split(is_gap).filter(|word| !word.is_empty()).join(" ");
    (!title.is_empty()).then_some(title)
}
