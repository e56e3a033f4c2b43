//! The givens after a diagram: `white=e5,d6`, `add=wK`, `last=c7xNd8=R+`.

use chess_core::retro::{Dead, Given, MissingMan};
use chess_core::{CastlingRights, Color, Role, Square, SquareSet};

use super::draft::Draft;
use super::headings::Alphabet;
use super::{Expected, Fault, fields, moves, side};
use crate::letters::Letters;
use crate::notation;

/// The engine's search for a mate keeps to the time limit up to here.
const LONGEST_MATE: u8 = 3;

/// What stands before the `=` of a given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    White,
    Black,
    Unknown,
    Turn,
    Add,
    MayCastle,
    Last,
    Unmoved,
    Promoted,
    Original,
    Promotions,
    Dead,
    MateIn,
}

pub const KEYS: [(&str, Key); 13] = [
    ("white", Key::White),
    ("black", Key::Black),
    ("unknown", Key::Unknown),
    ("turn", Key::Turn),
    ("add", Key::Add),
    ("may-castle", Key::MayCastle),
    ("last", Key::Last),
    ("unmoved", Key::Unmoved),
    ("promoted", Key::Promoted),
    ("original", Key::Original),
    ("promotions", Key::Promotions),
    ("dead", Key::Dead),
    ("mate-in", Key::MateIn),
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
pub fn read(given: &str, draft: &mut Draft, alphabet: &Alphabet) -> Result<(), Fault> {
    let (name, value) = given.split_once('=').unwrap_or((given, ""));
    let given = match Key::named(name).ok_or_else(|| Fault::UnknownKey(name.to_string()))? {
        Key::White => return draft.name(squares(value)?, Some(Color::White)),
        Key::Black => return draft.name(squares(value)?, Some(Color::Black)),
        Key::Unknown => return draft.name(squares(value)?, None),
        Key::Turn => return draft.state_turn(word(value, Expected::Turn, side)?),
        Key::Add => {
            for man in items(value) {
                draft.missing.push(missing_man(man?, alphabet)?);
            }
            return Ok(());
        }
        Key::MayCastle => {
            let read = |text: &str| rights(text, alphabet.letters());
            Given::MayCastle(word(value, Expected::Rights, read)?)
        }
        Key::Last => Given::Last(moves::read(value, alphabet)?),
        Key::Unmoved => Given::Unmoved(squares(value)?),
        Key::Promoted => Given::Promoted(squares(value)?),
        Key::Original => Given::Original(squares(value)?),
        Key::Promotions => {
            Given::Promotions(word(value, Expected::Promotions, |count| count.parse().ok())?)
        }
        Key::Dead => {
            let all = [Dead::No, Dead::Yes, Dead::Ignore].into_iter();
            let read =
                |text: &str| all.clone().find(|&it| notation::dead(it).eq_ignore_ascii_case(text));
            Given::Dead(word(value, Expected::Dead, read)?)
        }
        Key::MateIn => {
            let read = |count: &str| count.parse().ok().filter(|&count| count <= LONGEST_MATE);
            Given::MateIn(word(value, Expected::MateIn, read)?)
        }
    };
    draft.givens.push(given);
    Ok(())
}

/// A second word would be a given without its `=`.
fn one_word(text: &str) -> Result<&str, Fault> {
    match text.trim().split_once(' ') {
        Some((_, stray)) => Err(Expected::Given.found(stray)),
        None => Ok(text.trim()),
    }
}

fn word<T>(text: &str, what: Expected, read: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
    let word = one_word(text)?;
    read(word).ok_or_else(|| what.found(word))
}

/// What the commas part. There is at least one item.
fn items(value: &str) -> impl Iterator<Item = Result<&str, Fault>> {
    value.trim_end_matches([',', ' ']).split(',').map(one_word)
}

fn square(name: &str) -> Option<Square> {
    name.to_ascii_lowercase().parse().ok()
}

fn squares(value: &str) -> Result<SquareSet, Fault> {
    items(value).map(|name| word(name?, Expected::Squares, square)).collect()
}

/// As in a FEN, or with the king and the queen of the letter set.
fn rights(text: &str, letters: Letters) -> Option<CastlingRights> {
    let to_english = |c| match letters.read(c) {
        Some(man) if matches!(man.role(), Role::King | Role::Queen) => man.letter(),
        _ => c,
    };
    fields::rights(&text.chars().filter(|&c| c != ',').map(to_english).collect::<String>())
}

/// `wK`, `?h4`, `bPa7`.
fn missing_man(text: &str, alphabet: &Alphabet) -> Result<MissingMan, Fault> {
    let fault = || Expected::MissingMan.found(text);
    let (prefix, rest) = text.split_at(usize::from(text.starts_with(['w', 'b'])));
    let (letter, name) = rest.split_at_checked(1).ok_or_else(fault)?;
    let square = if name.is_empty() { None } else { Some(square(name).ok_or_else(fault)?) };
    let role = match *letter.as_bytes() {
        [b'?'] => None,
        [letter @ b'A'..=b'Z'] => Some(alphabet.role(letter.into())?),
        _ => return Err(fault()),
    };
    Ok(MissingMan { color: side(prefix), role, square })
}
