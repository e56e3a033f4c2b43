//! The givens after a diagram: `white=e5,d6`, `turn=w`.

use chess_core::{Color, SquareSet};

use super::draft::Draft;
use super::{Expected, Fault, side};

/// What stands before the `=` of a given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    White,
    Black,
    Unknown,
    Turn,
    Last,
}

const KEYS: [(&str, Key); 5] = [
    ("white", Key::White),
    ("black", Key::Black),
    ("unknown", Key::Unknown),
    ("turn", Key::Turn),
    ("last", Key::Last),
];

impl Key {
    pub fn named(name: &str) -> Option<Key> {
        KEYS.into_iter().find(|(ours, _)| ours.eq_ignore_ascii_case(name)).map(|(_, key)| key)
    }

    /// The key that a word begins with.
    pub fn of(word: &str) -> Option<Key> {
        Key::named(word.split_once('=')?.0)
    }
}

/// Takes in one given.
pub fn read(given: &str, draft: &mut Draft) -> Result<(), Fault> {
    let (name, value) = given.split_once('=').unwrap_or((given, ""));
    match Key::named(name).ok_or_else(|| Expected::Given.found(given))? {
        Key::White => draft.name(squares(value)?, Some(Color::White)),
        Key::Black => draft.name(squares(value)?, Some(Color::Black)),
        Key::Unknown => draft.name(squares(value)?, None),
        Key::Turn => {
            let value = one_word(value)?;
            draft.state_turn(side(value).ok_or_else(|| Expected::Turn.found(value))?)
        }
        Key::Last => Err(Expected::Given.found(given)),
    }
}

/// A second word would be a given without its `=`.
fn one_word(text: &str) -> Result<&str, Fault> {
    match text.trim().split_once(' ') {
        Some((_, stray)) => Err(Expected::Given.found(stray)),
        None => Ok(text.trim()),
    }
}

/// What the commas part. There is at least one item.
fn items(value: &str) -> impl Iterator<Item = Result<&str, Fault>> {
    value.trim_end_matches([',', ' ']).split(',').map(one_word)
}

fn squares(value: &str) -> Result<SquareSet, Fault> {
    let square =
        |name: &str| name.to_ascii_lowercase().parse().map_err(|_| Expected::Squares.found(name));
    items(value).map(|name| square(name?)).collect::<Result<SquareSet, _>>()
}
