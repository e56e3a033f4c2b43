//! How the other reading of a FEN's fields would change the answer.

use chess_core::retro::Contrast;
use chess_core::retro::words::Letters;
use serde_json::{Value, json};

use crate::answer::{Answer, OtherReading};
use crate::summary;

pub fn object(answer: &Answer) -> Option<Value> {
    let OtherReading { fields, contrast } = answer.other_reading.as_ref()?;
    let changes = match contrast {
        Contrast::Refuted | Contrast::NoMate | Contrast::Legal | Contrast::Colorings => "colorings",
        Contrast::Keys(_) | Contrast::SomeKeys => "keys",
        Contrast::LastMoves => "last_moves",
        Contrast::RetroPlay => "retroplay",
        Contrast::Facts => "facts",
    };
    let text = summary::other_reading(answer, Letters::En);
    Some(json!({"fields": fields.to_string(), "changes": changes, "text": text}))
}
