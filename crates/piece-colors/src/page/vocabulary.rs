//! What the page needs to know before any problem.

use std::collections::BTreeMap;

use chess_core::Role;
use chess_core::retro::words::Letters;
use serde::Serialize;

use super::men::letter;

use crate::output::figurines;
use crate::terms::KEYS;

/// Kinds of moves as `last=` has them in English, and in plain words.
const LAST_MOVES: [(&str, &str); 21] = [
    ("*", "any move"),
    ("x", "a capture"),
    ("-", "no capture"),
    ("+", "a check"),
    ("K", "a king’s move"),
    ("Q", "a queen’s move"),
    ("R", "a rook’s move"),
    ("B", "a bishop’s move"),
    ("N", "a knight’s move"),
    ("P", "a pawn’s move"),
    ("xQ", "the capture of a queen"),
    ("xR", "the capture of a rook"),
    ("xB", "the capture of a bishop"),
    ("xN", "the capture of a knight"),
    ("xP", "the capture of a pawn"),
    ("=Q", "a promotion to queen"),
    ("=R", "a promotion to rook"),
    ("=B", "a promotion to bishop"),
    ("=N", "a promotion to knight"),
    ("O-O", "castling short"),
    ("O-O-O", "castling long"),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Vocabulary {
    /// Each man's outline and inner lines, as SVG paths.
    #[cfg_attr(test, ts(type = "Record<Role, [string, string]>"))]
    figurines: BTreeMap<char, (&'static str, &'static str)>,
    /// What the form calls the controls of the keys.
    #[cfg_attr(test, ts(type = "Partial<Record<Key, string>>"))]
    controls: BTreeMap<&'static str, &'static str>,
    /// The default comes first.
    letter_sets: [LetterSet; Letters::ALL.len()],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct LetterSet {
    name: &'static str,
    /// From the king down to the pawn.
    alphabet: &'static str,
    /// Kinds of last moves: as the line has them, and in plain words.
    last_moves: Vec<(String, &'static str)>,
}

pub fn all() -> Vocabulary {
    let letter_set = |letters: Letters| LetterSet {
        name: letters.name(),
        alphabet: letters.alphabet(),
        last_moves: LAST_MOVES.map(|(pattern, words)| (letters.san(pattern), words)).into(),
    };
    Vocabulary {
        figurines: Role::ALL.map(|role| (letter(role), figurines::paths(role))).into(),
        controls: KEYS.iter().filter_map(|&(key, control)| Some((key, control?))).collect(),
        letter_sets: Letters::ALL.map(letter_set),
    }
}
