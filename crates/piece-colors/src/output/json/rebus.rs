//! What the letters of a rebus stand for, in JSON.

use chess_core::Board;
use chess_core::retro::words::Letters;
use chess_core::retro::{Inference, Rebus};
use serde_json::{Value, json};

use crate::notation::side;

/// The keys `letters` and `capitals` of one placement.
pub fn meaning(rebus: &Rebus, board: &Board) -> Value {
    let pair = |(letter, role): (char, _)| (letter, Letters::En.capital(role).to_string());
    let letters: Value = rebus.meaning(board).into_iter().map(pair).collect();
    json!({ "letters": letters, "capitals": side(rebus.side_of_capitals(board)) })
}

/// What a step of the explanation shows.
pub fn inference(inference: &Inference) -> Value {
    let (letters, kind) = (inference.letters(), |role| Letters::En.capital(role));
    match *inference {
        Inference::Is(_, role) => {
            json!({ "shows": "letters", "letters": letters, "is": kind(role) })
        }
        Inference::IsNot(_, role) => {
            json!({ "shows": "letters", "letters": letters, "is_not": kind(role) })
        }
        Inference::Capitals(color) => json!({ "shows": "capitals", "capitals": side(color) }),
        Inference::KingsAndPawns => json!({ "shows": "kings-and-pawns" }),
        _ => json!({ "shows": "only-listed" }),
    }
}
