//! A reason in words. While colors are unknown its counts are bounds, and the words say so.

use chess_core::retro::{Case, Obstacle, Reason};

use super::scene::Scene;
use super::{
    cages, checks, dead_ends, death, doors, last_move, parity, pawns, premises, promotions, routes,
    searches, victims,
};
use crate::letters::Letters;

/// The name of a reason's kind in JSON.
pub fn kind(reason: &Reason) -> &'static str {
    names(reason).0
}

/// What a case, and others like it, fail on.
pub fn label(case: &Case) -> &'static str {
    match &case.reason {
        _ if checks::do_kings_touch(case) => "kings side by side",
        Reason::Captures { out_of_reach, .. } | Reason::History { out_of_reach, .. }
            if !out_of_reach.is_empty() =>
        {
            "the captures, with a man shut in"
        }
        Reason::History { obstacle: Obstacle::Officers, .. } => "the promotions or the victims",
        Reason::History { obstacle: Obstacle::Order, .. } => "the order of the captures",
        Reason::NoLastMove { checkers, .. } => match checkers.len() {
            0 => "retro-stalemate",
            1 => "a check that no move gives",
            _ => "a double check that no move gives",
        },
        reason => names(reason).1,
    }
}

/// A clause that recalls the reason of a case.
pub fn gist(case: &Case) -> &'static str {
    match case.reason {
        Reason::Cage { .. } | Reason::CostlyCage { .. } => "the cage cannot be opened",
        Reason::Retraction { .. } | Reason::Tempo { .. } => "the retro-play comes to a dead end",
        Reason::Captures { .. } | Reason::History { .. } => "the pawns' captures do not work out",
        Reason::NoLastMove { .. } => "there is no move to take back",
        Reason::Dead { .. } => "the position is dead",
        _ => "the same argument applies",
    }
}

fn names(reason: &Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Setup(_) => ("setup", "the setup"),
        Reason::Misfit { .. } => ("misfit", "what is given"),
        Reason::Promotions { .. } => ("promotions", "the given number of promotions"),
        Reason::LastMoves { .. } => ("last-moves", "the given last moves"),
        Reason::OppositeCheck { .. } => ("opposite-check", "a check to the wrong king"),
        Reason::BothInCheck { .. } => ("both-in-check", "checks to both kings"),
        Reason::ImpossibleCheck { .. } => ("impossible-check", "an impossible check"),
        Reason::Material { .. } => ("material", "the promotion count"),
        Reason::Origins { .. } => ("origins", "where the men came from"),
        Reason::Captures { .. } => ("captures", "the capture budget"),
        Reason::History { .. } => ("history", "the pawns' paths"),
        Reason::Doors { .. } => ("doors", "getting past the pawns in time"),
        Reason::Sharing { .. } => ("sharing", "the pawns' paths, whoever has the officers"),
        Reason::Parity { .. } => ("parity", "parity"),
        Reason::NoLastMove { .. } => ("no-last-move", "the last move"),
        Reason::Retraction { .. } => ("retraction", "earlier moves"),
        Reason::Tempo { .. } => ("tempo", "tempo"),
        Reason::Cage { .. } => ("cage", "a cage"),
        Reason::CostlyCage { .. } => ("costly-cage", "the price of opening a cage"),
        Reason::Dead { .. } => ("dead", "a dead position"),
        Reason::DeadBefore { .. } => ("dead-before", "a dead position before the last move"),
        Reason::Alive { .. } => ("alive", "a mate that can follow"),
        _ => ("other", "another rule"),
    }
}

/// Why the supposition of a case cannot be: a clause that can follow a comma, and perhaps further
/// sentences, with the last full stop.
pub fn told(case: &Case, letters: Letters) -> String {
    let (scene, details) = (Scene { problem: &case.supposed, letters }, &case.details);
    let clause = match &case.reason {
        Reason::Setup(error) => error.to_string(),
        Reason::Misfit { given, .. } => premises::misfit(scene, given),
        &Reason::Promotions { given, least, most, .. } => {
            return promotions::miscounted(scene, (given, least, most), details);
        }
        &Reason::LastMoves { mover, fitting, positions, .. } => {
            return death::narrowing(
                case,
                last_move::given(scene, mover, case, (fitting, positions)),
            );
        }
        &Reason::OppositeCheck { color, checkers, .. } => {
            format!("{}, though {:?} is to move", checks::check(scene, checkers, color), !color)
        }
        Reason::BothInCheck { checkers, .. } => checks::both_in_check(scene, checkers),
        &Reason::ImpossibleCheck { color, checkers, .. } => {
            let check = checks::check(scene, checkers, color);
            format!("{check}, and {}", checks::impossibility(checkers))
        }
        &Reason::Material { color, pawns, promoted, surplus, .. } => {
            routes::material(scene, color, pawns, promoted, surplus)
        }
        &Reason::Origins { men, origins, .. } => routes::origins(scene, men, origins, details),
        &Reason::Captures { color, needed, lost, out_of_reach, .. } => {
            return pawns::captures(scene, (color, needed, lost), out_of_reach, details);
        }
        Reason::History { .. } | Reason::Doors { .. } if !details.shortfalls.is_empty() => {
            return victims::told(scene, details);
        }
        &Reason::History { out_of_reach, obstacle, .. } => {
            return searches::history(scene, obstacle, out_of_reach, details);
        }
        &Reason::Doors { color, men, victims, origins, .. } => {
            return doors::told(scene, color, (men, victims, origins), details);
        }
        &Reason::Sharing { lost, .. } => return searches::sharing(lost),
        &Reason::Parity { turn, .. } => parity::told(turn, details.moves),
        &Reason::NoLastMove { mover, checkers, .. } => {
            return last_move::none(scene, mover, checkers, &case.exclusions);
        }
        &(Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. })
            if !case.last_moves.is_empty() =>
        {
            return last_move::each_fails(scene, mover, case);
        }
        &(Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. }) => {
            return dead_ends::told(scene, mover, case);
        }
        &Reason::Cage { men, walls, .. } => {
            return cages::told(scene, (men, walls), false, case);
        }
        &Reason::CostlyCage { men, walls, .. } => {
            return cages::told(scene, (men, walls), true, case);
        }
        Reason::Dead { death, .. } => return death::dead(scene, death, case),
        &Reason::DeadBefore { mover, .. } if !case.last_moves.is_empty() => {
            return death::narrowing(case, last_move::each_fails(scene, mover, case));
        }
        Reason::DeadBefore { mover, .. } => {
            format!("each last move of {mover:?}'s starts from a dead position or an illegal one")
        }
        Reason::Alive { line, .. } => return death::alive(scene, line),
        other => format!("a rule refutes it ({other:?})"),
    };
    clause + "."
}
