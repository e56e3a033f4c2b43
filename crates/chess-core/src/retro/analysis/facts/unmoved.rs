//! Men that never moved.
//!
//! A pawn on his second rank never moved, nor did the king and rook of a castling right, nor a man
//! of whom that is given. Take those, and any other men on home squares of their kind who could
//! arrive only over squares of this same group. The last move to land in the group would have
//! started on or crossed one of its squares, which was already filled for good. So there is no such
//! move. No promotion lands on a side's own back rank, and castling puts neither man on a home square.

use crate::retro::model::array::{self, INITIAL};
use crate::{Board, Role, SquareSet, attacks};

pub(crate) fn find(board: &Board, rooted: SquareSet) -> SquareSet {
    let at_home = array::men_at_home(board);
    let certain = at_home & (board.by_role(Role::Pawn) | rooted);
    certain | shut_in(at_home, certain)
}

/// Those of the men who start on `homes`, and are alive, who cannot have moved while the `walls`
/// stood. The first of them to move would have needed a free square, also to castle.
pub(crate) fn shut_in(homes: SquareSet, walls: SquareSet) -> SquareSet {
    let mut group = homes - walls;
    loop {
        let can_leave =
            |&(home, man): &_| !(attacks::of(man, home, SquareSet::ALL) - group - walls).is_empty();
        let free: SquareSet =
            INITIAL.men_on(group).filter(can_leave).map(|(home, _)| home).collect();
        if free.is_empty() {
            return group;
        }
        group -= free;
    }
}
