//! What an answer rests on that the user may not have meant.

use chess_core::retro::words::Letters;
use chess_core::retro::words::english::{entry, mate, series};
use chess_core::retro::{Contrast, Dead, Game, Given};

use crate::answer::Answer;
use crate::input::{Fields, Reading};
use crate::notation;

/// What to ask instead.
pub(crate) enum Instead {
    Fields(Fields),
    Given(Given),
}

/// What the answer rests on that the user may not have meant, each with what to type instead. The
/// other reading of a FEN's fields comes first: `With open FEN fields a game fits: type "w - - 0 1".`
pub fn notices(answer: &Answer, letters: Letters) -> Vec<String> {
    let told = |(finding, instead)| match instead {
        Instead::Fields(fields) if fields.reading == Reading::Exact => {
            format!("{finding}: type \"{fields}\" without \"0 1\".")
        }
        Instead::Fields(fields) => format!("{finding}: type \"{fields}\"."),
        Instead::Given(given) => {
            let effect = if given == Given::FiftyMoves { "forbids that" } else { "drops it" };
            format!("{finding}; {} {effect}.", notation::given(&given, letters))
        }
    };
    doubts(answer, letters).into_iter().map(told).collect()
}

/// Each is a sentence without its full stop.
pub(crate) fn doubts(answer: &Answer, letters: Letters) -> Vec<(String, Instead)> {
    let mut doubts = Vec::new();
    if let Some(other) = &answer.other_reading {
        let reading = if other.fields.reading == Reading::Exact { "exact" } else { "open" };
        let change = change(answer, &other.contrast, letters);
        doubts.push((format!("With {reading} FEN fields {change}"), Instead::Fields(other.fields)));
    }
    if answer.solution.applies_dead_rule {
        let finding = "This rests on the rule that a dead position ends a game";
        doubts.push((finding.to_string(), Instead::Given(Given::Dead(Dead::Ignore))));
    }
    if !answer.solution.games().all(Game::keeps_to_fifty_moves) {
        let finding = "A proof game has over fifty moves without a capture or a pawn move";
        doubts.push((finding.to_string(), Instead::Given(Given::FiftyMoves)));
    }
    doubts
}

fn change(answer: &Answer, contrast: &Contrast, letters: Letters) -> String {
    match (contrast, mate(&answer.query)) {
        (Contrast::Refuted, _) => "no game fits".to_string(),
        (Contrast::NoMate, _) => "there is no solution".to_string(),
        (Contrast::Legal, Some(mate)) => format!("there is a {mate}"),
        (Contrast::Legal, None) => "a game fits".to_string(),
        (Contrast::Colorings, _) => format!("the {}s differ", entry(&answer.query)),
        (Contrast::Keys(keys), _) => {
            let subject = if keys.len() == 1 { "key is" } else { "keys are" };
            format!("the {subject} {}", series(keys.iter().map(|key| letters.san(key)), "and"))
        }
        (Contrast::SomeKeys, _) => "the keys differ".to_string(),
        (Contrast::LastMoves, _) => "the last moves differ".to_string(),
        (Contrast::RetroPlay, _) => "the retro-play differs".to_string(),
        (Contrast::Facts, _) => "the facts differ".to_string(),
    }
}
