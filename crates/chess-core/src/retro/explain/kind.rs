//! Which reasons are the same argument, and which is the deeper.

use crate::retro::model::{Obstacle, Reason};

/// A reason without its squares and counts, ordered from plain to deep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Setup,
    Misfit,
    OppositeCheck,
    BothInCheck,
    ImpossibleCheck,
    Material,
    Promotions,
    /// With the number of checks that it has to give.
    NoLastMove(usize),
    Origins,
    Captures,
    History(Obstacle),
    /// The captures fail, and some lost man is out of the pawns' reach.
    ShutIn,
    Sharing,
    Doors,
    Parity,
    Cage,
    CostlyCage,
    Alive,
    Dead,
    Retraction,
    Tempo,
    LastMoves,
    DeadBefore,
}

impl Kind {
    pub fn of(reason: &Reason) -> Kind {
        match reason {
            Reason::Setup(_) => Kind::Setup,
            Reason::Misfit { .. } => Kind::Misfit,
            Reason::Promotions { .. } => Kind::Promotions,
            Reason::LastMoves { .. } => Kind::LastMoves,
            Reason::OppositeCheck { .. } => Kind::OppositeCheck,
            Reason::BothInCheck { .. } => Kind::BothInCheck,
            Reason::ImpossibleCheck { .. } => Kind::ImpossibleCheck,
            Reason::Material { .. } => Kind::Material,
            Reason::NoLastMove { checkers, .. } => Kind::NoLastMove(checkers.len()),
            Reason::Origins { .. } => Kind::Origins,
            Reason::Captures { out_of_reach, .. } | Reason::History { out_of_reach, .. }
                if !out_of_reach.is_empty() =>
            {
                Kind::ShutIn
            }
            Reason::Captures { .. } => Kind::Captures,
            Reason::History { obstacle, .. } => Kind::History(*obstacle),
            Reason::Sharing { .. } => Kind::Sharing,
            Reason::Doors { .. } => Kind::Doors,
            Reason::Parity { .. } => Kind::Parity,
            Reason::Cage { .. } => Kind::Cage,
            Reason::CostlyCage { .. } => Kind::CostlyCage,
            Reason::Retraction { .. } => Kind::Retraction,
            Reason::Tempo { .. } => Kind::Tempo,
            Reason::Alive { .. } => Kind::Alive,
            Reason::Dead { .. } => Kind::Dead,
            Reason::DeadBefore { .. } => Kind::DeadBefore,
        }
    }

    pub fn is_about_checks(self) -> bool {
        matches!(self, Kind::OppositeCheck | Kind::BothInCheck | Kind::ImpossibleCheck)
    }
}
