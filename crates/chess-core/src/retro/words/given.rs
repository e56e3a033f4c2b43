//! A given as a clause.

use itertools::Itertools;

use super::english::{halves, plural, stipulation};
use super::{Diagram, Letters, may_castle, moves};

use crate::retro::model::{Dead, Given, MovePattern, Problem, Stipulation};

/// What a given says of the men of a problem: `Ke1 and Rh1 never moved`.
pub fn given(given: &Given, problem: &Problem, letters: Letters) -> String {
    let diagram = Diagram { problem, letters };
    match *given {
        Given::Turn(turn) => format!("{turn:?} is to move"),
        Given::MayCastle(rights) => may_castle(rights, "may"),
        Given::Last(ref moves) => last_moves(moves, letters),
        Given::Unmoved(men) => format!("{} never moved", diagram.men(men)),
        Given::Promoted(men) => format!("{} promoted", diagram.men_are(men)),
        Given::Original(men) => format!("{} original", diagram.men_are(men)),
        Given::Promotions(0) => "no pawn has promoted".to_string(),
        Given::Promotions(count) => {
            format!("the game had exactly {}", plural(count.into(), "promotion"))
        }
        Given::MateIn(moves) => format!("there is a {}", stipulation(Stipulation::MateIn(moves))),
        Given::Helpmate { single_moves } => {
            format!("there is a helpmate in {}", halves(single_moves))
        }
        Given::Retract { first, single_moves } => {
            let sides = [first, !first].into_iter().cycle().take(single_moves.into());
            let others = sides.skip(1).map(|side| format!(", then {side:?}")).join("");
            format!("{first:?} retracts a move{others}")
        }
        Given::Fate(it) => diagram.fate(it),
        Given::Cluster => "the position is an illegal cluster".to_string(),
        Given::Intend(_) => "a solution is intended".to_string(),
        Given::FiftyMoves => "the game keeps to the rule of fifty moves".to_string(),
        Given::Dead(Dead::No) => "the position is alive".to_string(),
        Given::Dead(Dead::Yes) => "the position is dead".to_string(),
        Given::Dead(Dead::Ignore) => "a dead position does not end the game".to_string(),
    }
}

/// `the last move was a knight's move, preceded by a move giving check`.
fn last_moves(patterns: &[MovePattern], letters: Letters) -> String {
    let described = patterns.iter().map(|it| moves::pattern(it, letters)).collect_vec();
    match &described[..] {
        [first, _, ..] if described.iter().all_equal() => {
            format!("each of the last {} single moves was {first}", described.len())
        }
        _ => format!("the last move was {}", described.join(", preceded by ")),
    }
}
