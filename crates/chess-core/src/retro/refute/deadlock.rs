//! Men who hold each other fast.
//!
//! Take a group of men in which none can have arrived while the others stood where they stand. The
//! last move by one of them would have been such an arrival, so none of them ever moved. If one is not
//! at home, there is no game. This is a [cage](super::cage) with a single arrangement, but it needs
//! no search, and so it is found however many other men are entangled with it.
//!
//! Castling needs no thought of its own: the rook could step back over the king's home square, and
//! then the king onto the rook's.

use crate::retro::algo::moves;
use crate::retro::model::array;
use crate::{Board, Piece, Rank, Role, Square, SquareSet, attacks};

/// Whether some men hold one of their own fast, away from home.
pub(super) fn is_found(board: &Board) -> bool {
    let at_home = array::men_at_home(board);
    let mut group = board.occupied();
    while !(group - at_home).is_empty() {
        let before = group;
        for (square, man) in board.men_on(before) {
            if can_arrive(board, group, square, man) {
                group = group.without(square);
            }
        }
        if group == before {
            return true;
        }
    }
    false
}

/// Whether a man can have come to `square` while the rest of `group` stood still.
fn can_arrive(board: &Board, group: SquareSet, square: Square, man: Piece) -> bool {
    let enemies = group & board.by_color(!man.color());
    let king = (enemies & board.by_role(Role::King)).first();
    // Nobody is on the move while he gives check.
    let checks = |role: Role| {
        king.map_or(SquareSet::EMPTY, |at| attacks::of(role.of(!man.color()), at, SquareSet::ALL))
    };
    let (as_pawn, as_officer) = sources(square, man, !group);
    let mut squares = (as_pawn - checks(Role::Pawn)) | (as_officer - checks(man.role()));
    if man.role() == Role::King && !squares.is_empty() {
        // A check from close by is never uncovered, so the checker would have had to arrive.
        for (at, enemy) in board.men_on(enemies) {
            if sources(at, enemy, !group.without(square)) == Default::default() {
                squares -= attacks::of(enemy, at, SquareSet::ALL);
            }
        }
    }
    !squares.is_empty()
}

/// The `open` squares from which a man can have come as a pawn, and as a king or officer.
fn sources(square: Square, man: Piece, open: SquareSet) -> (SquareSet, SquareSet) {
    let (color, role, here) = (man.color(), man.role(), SquareSet::of(square));
    let rank = |rank| array::rank(color, rank);
    let behind = |squares: SquareSet| squares.shifted(0, -color.forward()) - rank(Rank::First);
    let was_pawn =
        role == Role::Pawn || (role != Role::King && rank(Rank::Eighth).contains(square));
    let double_step = behind(behind(here) & open & rank(Rank::Third));
    let as_pawn = open & (behind(here | here.shifted(-1, 0) | here.shifted(1, 0)) | double_step);
    (if was_pawn { as_pawn } else { SquareSet::EMPTY }, moves(role, here, open))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_deadlock_has_a_twin_in_which_one_man_can_arrive() {
        for (locked, open) in [
            // The bishop promoted before the rook came to b7, and the pawn closed the way there.
            ("1B2k3/prp5/1p6/8/8/8/8/4K3", "1B2k3/prp5/8/1p6/8/8/8/4K3"),
            ("4k3/8/8/8/8/8/1P6/B3K3", "4k3/8/8/8/8/1P6/8/B3K3"),
            // No move checks from f2, so the king has not come from g3.
            ("4K3/8/8/8/8/7P/5PPk/6BR", "4K3/8/8/8/8/5P1P/6Pk/6BR"),
        ] {
            assert!(is_found(&locked.parse().unwrap()), "{locked}");
            assert!(!is_found(&open.parse().unwrap()), "{open}");
        }
    }
}
