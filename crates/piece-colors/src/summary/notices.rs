//! What an answer rests on that the user may not have meant.

use chess_core::retro::words::Letters;
use chess_core::retro::{Dead, Game, Given};

use super::other_reading;
use crate::answer::Answer;
use crate::input::Fields;
use crate::notation;

pub(crate) struct Doubt {
    /// A sentence without its full stop.
    pub finding: String,
    pub instead: Instead,
}

/// What to ask instead.
pub(crate) enum Instead {
    Fields(Fields),
    Given(Given),
}

/// What the answer rests on that the user may not have meant, each with what to type instead.
pub fn notices(answer: &Answer, letters: Letters) -> Vec<String> {
    let told = |Doubt { finding, instead }| match instead {
        Instead::Fields(fields) => finding + &other_reading::advice(fields),
        Instead::Given(given) => {
            let effect = if given == Given::FiftyMoves { "forbids that" } else { "drops it" };
            format!("{finding}; {} {effect}.", notation::given(&given, letters))
        }
    };
    doubts(answer, letters).into_iter().map(told).collect()
}

pub(crate) fn doubts(answer: &Answer, letters: Letters) -> Vec<Doubt> {
    let fields = answer.other_reading.as_ref().map(|it| Doubt {
        finding: other_reading::finding(answer, it, letters),
        instead: Instead::Fields(it.fields),
    });
    let dead = answer.solution.applies_dead_rule.then(|| Doubt {
        finding: "This rests on the rule that a dead position ends a game".to_string(),
        instead: Instead::Given(Given::Dead(Dead::Ignore)),
    });
    let mut games = answer.solution.games();
    let long = (!games.all(Game::keeps_to_fifty_moves)).then(|| Doubt {
        finding: "A proof game has over fifty moves without a capture or a pawn move".to_string(),
        instead: Instead::Given(Given::FiftyMoves),
    });
    fields.into_iter().chain(dead).chain(long).collect()
}
