//! Dead positions: those from which no series of legal moves leads to a mate.
//!
//! Such a position ends the game (Article 5.2.2 of the Laws), also in a retro (Article 17A of the
//! Codex). So a game's last move is made from a live position, and then all earlier ones are alive.

use crate::{CastlingRights, Move, SquareSet};

/// What can be given about dead positions. Without any, the position itself may be dead or alive,
/// and the one before it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dead {
    /// The position is alive. A checkmate is.
    No,
    /// The position is dead. A stalemate is.
    Yes,
    /// A game may go on from a dead position, as in problems from before 1997.
    Ignore,
}

/// Why a position is dead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Death {
    /// The side to move has no move, and is not in check.
    Stalemate,
    /// There is no pawn, and however the men stand, they form no mate.
    Material,
    /// No pawn can promote, and on the squares that the men can reach they form no mate.
    #[non_exhaustive]
    Blockade {
        /// The men who can neither move nor be captured, ever.
        walls: SquareSet,
    },
    /// These are all legal moves, and each leads to a dead position.
    Play(Vec<(Move, Death)>),
    /// A search went through all positions that can follow, as far as either side has the men to mate.
    #[non_exhaustive]
    Search {
        /// How many it met.
        positions: usize,
    },
}

/// What the rule asks of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DeadRule {
    pub given: Option<Dead>,
    /// The castlings that cannot keep it alive, since their rights are lost.
    pub lost: CastlingRights,
}

impl DeadRule {
    pub const IGNORED: DeadRule =
        DeadRule { given: Some(Dead::Ignore), lost: CastlingRights::NONE };

    /// What it asks of the position before a move. One that leads to a live position is alive anyway.
    #[inline]
    pub fn before(self, mv: Move) -> DeadRule {
        if let Some(Dead::No | Dead::Ignore) = self.given {
            return DeadRule::IGNORED;
        }
        let lost = self.lost.iter().filter(|right| !right.homes().contains(mv.to())).collect();
        DeadRule { given: Some(Dead::No), lost }
    }
}
