//! What the page needs to know before any problem.

use chess_core::Role;
use serde_json::{Map, Value, json};

use super::men::letter;
use crate::letters::Letters;
use crate::output::figurines;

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

pub fn all() -> Value {
    let figurine = |role| (letter(role).to_string(), json!(figurines::paths(role)));
    let letter_set = |letters: Letters| {
        json!({
            "name": letters.name(),
            "alphabet": letters.alphabet(),
            "lastMoves": LAST_MOVES.map(|(pattern, words)| (letters.san(pattern), words)),
        })
    };
    json!({
        "figurines": Map::from_iter(Role::ALL.map(figurine)),
        "letterSets": Letters::ALL.map(letter_set),
    })
}
