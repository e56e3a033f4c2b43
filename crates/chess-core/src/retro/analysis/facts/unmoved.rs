//! Men that never moved.
//!
//! A pawn on his second rank never moved, nor did the king and rook of a castling right, nor a man
//! of whom that is given. Take those, and any other men on home squares of their kind who could
//! arrive only over squares of this same group. The last move to land in the group would have
//! started on or crossed one of its squares, which was already filled for good. So there is no such
//! move. No promotion lands on a side's own back rank, and castling puts neither man on a home square.

use crate::retro::model::array;
use crate::{Board, Role, SquareSet, attacks};

pub(crate) fn find(board: &Board, rooted: SquareSet) -> SquareSet {
    let mut group = array::men_at_home(board);
    let certain = board.by_role(Role::Pawn) | rooted;
    loop {
        let can_arrive =
            |&(square, man): &_| !(attacks::of(man, square, SquareSet::ALL) - group).is_empty();
        let Some((square, _)) = board.men_on(group - certain).find(can_arrive) else {
            return group;
        };
        group = group.without(square);
    }
}
