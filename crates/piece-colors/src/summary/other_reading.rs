//! The line that tells how the other reading of a FEN's fields would change the answer.

use chess_core::retro::Contrast;
use chess_core::retro::words::Letters;
use chess_core::retro::words::english::{mate, series};

use super::verdict::noun;
use crate::answer::{Answer, OtherReading};
use crate::input::{Fields, Reading};

/// `With exact FEN fields no game fits: type "w - -" without "0 1".`
pub fn other_reading(answer: &Answer, letters: Letters) -> Option<String> {
    let other = answer.other_reading.as_ref()?;
    Some(finding(answer, other, letters) + &advice(other.fields))
}

pub(super) fn finding(answer: &Answer, other: &OtherReading, letters: Letters) -> String {
    let reading = if other.fields.reading == Reading::Exact { "exact" } else { "open" };
    format!("With {reading} FEN fields {}", change(answer, &other.contrast, letters))
}

pub(super) fn advice(fields: Fields) -> String {
    match fields.reading {
        Reading::Exact => format!(": type \"{fields}\" without \"0 1\"."),
        Reading::Open => format!(": type \"{fields}\"."),
    }
}

fn change(answer: &Answer, contrast: &Contrast, letters: Letters) -> String {
    match (contrast, mate(&answer.query)) {
        (Contrast::Refuted, _) => "no game fits".to_string(),
        (Contrast::NoMate, _) => "there is no solution".to_string(),
        (Contrast::Legal, Some(mate)) => format!("there is a {mate}"),
        (Contrast::Legal, None) => "a game fits".to_string(),
        (Contrast::Colorings, _) => format!("the {}s differ", noun(answer)),
        (Contrast::Keys(keys), _) => {
            let subject = if keys.len() == 1 { "key is" } else { "keys are" };
            let keys = keys.iter().map(|key| letters.san(key));
            format!("the {subject} {}", series(keys, "and"))
        }
        (Contrast::SomeKeys, _) => "the keys differ".to_string(),
        (Contrast::LastMoves, _) => "the last moves differ".to_string(),
        (Contrast::RetroPlay, _) => "the retro-play differs".to_string(),
        (Contrast::Facts, _) => "the facts differ".to_string(),
    }
}
