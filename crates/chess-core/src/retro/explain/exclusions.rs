//! The last moves that a reader sees on the board, and that are no retractions.

use itertools::Itertools;

use super::unconditioned;
use crate::retro::model::{Death, EnPassant, MovePattern, Node, undo};
use crate::{Move, Square, SquareSet};

/// Why a side has no other last moves than those that are told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exclusions {
    /// The square of the double step that has to be the last move. Then all else is empty.
    pub double_step: Option<Square>,
    /// What is given of the move, if some move does not fit that. The rest is about those that do.
    pub pattern: Option<MovePattern>,
    /// The men who could take back a move, but for a castling right or a given that they never moved.
    pub rooted: SquareSet,
    /// The other last moves that the board allows, but that a given forbids.
    pub forbidden: Vec<Move>,
    /// Moves before which the other king would be attacked, one for each pair of squares. If he is
    /// in check now, they are those that leave no checking man where he is with his line open.
    pub checking: Vec<Move>,
    /// If the double step or the castling right is not given: why the position is dead without it.
    pub death: Option<Death>,
}

impl Exclusions {
    pub(super) fn of(node: &Node, pattern: Option<&MovePattern>) -> Exclusions {
        let mut all = Exclusions::default();
        if let EnPassant::DoubleStep(skipped) = node.en_passant {
            return Exclusions { double_step: Some(skipped), ..all };
        }
        let (free, wanted) = (unconditioned(node), pattern.copied().unwrap_or_default());
        let checkers = node.board.checkers(node.turn);
        for mv in free.unmoves() {
            let is_rooted = node.rooted().contains(mv.to());
            if free.retract(mv).is_none() {
                let mut before = node.board;
                undo(&mut before, mv, node.mover());
                let earlier = before.checkers(node.turn);
                let is_tempting = wanted.fits_but_for_check(mv) && !earlier.intersects(checkers);
                all.checking
                    .extend((is_tempting && !earlier.is_empty() && !is_rooted).then_some(mv));
            } else if free.take_back(mv, &wanted).is_none() {
                all.pattern = Some(wanted);
            } else if is_rooted {
                all.rooted = all.rooted.with(mv.to());
            } else if node.retract(mv).is_none() {
                all.forbidden.push(mv);
            }
        }
        all.checking =
            all.checking.into_iter().unique_by(|mv| (mv.from(), mv.to(), mv.role())).collect();
        all
    }
}
