//! What an answer rests on that the user may not have meant.

use chess_core::retro::words::Letters;
use chess_core::retro::{Dead, Game, Given};

use super::other_reading;
use crate::answer::Answer;
use crate::input::Fields;
use crate::notation;

pub(crate) struct Notice {
    /// A sentence without its full stop.
    pub finding: String,
    pub change: Change,
}

/// What to ask instead.
pub(crate) enum Change {
    Fields(Fields),
    Given(Given),
}

/// What the answer rests on that the user may not have meant, each with what to type instead.
pub fn notices(answer: &Answer, letters: Letters) -> Vec<String> {
    let told = |Notice { finding, change }| match change {
        Change::Fields(fields) => finding + &other_reading::advice(fields),
        Change::Given(given) => {
            let effect = if given == Given::FiftyMoves { "forbids that" } else { "drops it" };
            format!("{finding}; {} {effect}.", notation::given(&given, letters))
        }
    };
    doubts(answer, letters).into_iter().map(told).collect()
}

pub(crate) fn doubts(answer: &Answer, letters: Letters) -> Vec<Notice> {
    let fields = answer.other_reading.as_ref().map(|it| Notice {
        finding: other_reading::finding(answer, it, letters),
        change: Change::Fields(it.fields),
    });
    let dead = answer.solution.applies_dead_rule.then(|| Notice {
        finding: "This rests on the rule that a dead position ends a game".to_string(),
        change: Change::Given(Given::Dead(Dead::Ignore)),
    });
    let mut games = answer.solution.games();
    let long = (!games.all(Game::keeps_to_fifty_moves)).then(|| Notice {
        finding: "A proof game has over fifty moves without a capture or a pawn move".to_string(),
        change: Change::Given(Given::FiftyMoves),
    });
    fields.into_iter().chain(dead).chain(long).collect()
}
