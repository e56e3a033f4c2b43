//! How far one man can go back while all others stand still, if any check that can be screened is.
//!
//! That is quick, and generous on purpose: the retraction tests the doors where it sees room, and
//! with the stricter measure of a [relaxation](super::Relaxation) it misses some refutations.

use crate::retro::algo::{flood, steps};
use crate::retro::model::Node;
use crate::retro::model::array;
use crate::retro::model::array::rooted;
use crate::{Board, CastlingRights, Color, Role, Square, SquareSet, attacks};

/// The squares that a king or officer can go back to among the men on `present`, with no check
/// from close by on the way. The count may stop once it has `enough`.
pub(crate) fn range(board: &Board, present: SquareSet, from: Square, enough: usize) -> SquareSet {
    let Some(man) = board.piece_at(from) else { return SquareSet::EMPTY };
    let enemies = board.by_color(!man.color()) & present;
    let mut open = !present;
    if man.role() == Role::King {
        for (square, enemy) in board.men_on(enemies) {
            open -= attacks::of(enemy, square, SquareSet::ALL);
        }
    } else {
        open -= steps(man.role(), enemies & board.by_role(Role::King));
    }
    flood(SquareSet::of(from), enough, |from| steps(man.role(), from) & open)
}

/// Whether nobody is in check and each side has a free man.
pub(crate) fn has_room(node: &Node) -> bool {
    !node.is_check() && Color::ALL.into_iter().all(|color| has_free_man(node, color))
}

/// A man who screens the other king is not free: taking him back would uncover a check.
pub(crate) fn has_free_man(node: &Node, color: Color) -> bool {
    let board = &node.board;
    let is_screen = |man| {
        let uncovered = |king| board.attackers_through(king, color, board.occupied().without(man));
        board
            .king(!color)
            .is_some_and(|king| !(uncovered(king) - board.checkers(!color)).is_empty())
    };
    let men = board.by_color(color) - board.by_role(Role::Pawn);
    men.into_iter().any(|man| can_leave(board, node.held, man) && !is_screen(man))
}

/// Whether a man can simply leave: a king or officer for many squares, a pawn straight back
/// through the middle of the board.
pub(crate) fn can_leave(board: &Board, held: CastlingRights, square: Square) -> bool {
    const MANY_SQUARES: usize = 14;
    let Some(man) = board.piece_at(square) else { return false };
    if man.role() == Role::Pawn {
        let behind = |steps: i8| SquareSet::of(square).shifted(0, -steps * man.color().forward());
        return array::height(man.color(), square) >= 4
            && !(behind(1) | behind(2)).intersects(board.occupied());
    }
    !rooted(held).contains(square)
        && range(board, board.occupied(), square, MANY_SQUARES).len() >= MANY_SQUARES
}

/// The men whose checks on a side's king nothing can screen.
pub(crate) fn close_checkers(board: &Board, color: Color) -> SquareSet {
    board
        .king(color)
        .map_or(SquareSet::EMPTY, |king| board.attackers_through(king, !color, SquareSet::ALL))
}

/// The squares at most a king's step away.
pub(crate) fn neighbours(squares: SquareSet) -> SquareSet {
    squares | steps(Role::King, squares)
}
