//! One thing that can be stated of a position or its past.

use super::{Dead, Fate, MovePattern};
use crate::{CastlingRights, Color, SquareSet};

/// A condition on the games that count. Any givens combine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Given {
    /// This side is to move.
    Turn(Color),
    /// At least these castling rights are held.
    MayCastle(CastlingRights),
    /// The last single moves, newest first.
    Last(Vec<MovePattern>),
    /// These men never moved.
    Unmoved(SquareSet),
    /// These officers were once pawns.
    Promoted(SquareSet),
    /// These officers were not.
    Original(SquareSet),
    /// The game had exactly so many promotions, those of men captured later included.
    Promotions(u8),
    /// Where one man started, promoted or was captured. The searches heed the last eight of these;
    /// any more are only held against the games that they find.
    Fate(Fate),
    /// The side to move forces mate in at most so many moves. With 0, it is checkmated.
    ///
    /// Castling and en passant follow the [`Convention`](super::Convention)s. Over three moves, the
    /// search may overrun its time limit.
    MateIn(u8),
    /// Whether the position is dead, or that the rule on dead positions is not to be applied.
    Dead(Dead),
    /// The game has at most 100 single moves in a row without a capture or a pawn move. Castling is
    /// neither.
    FiftyMoves,
}
