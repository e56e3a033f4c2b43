//! How far one man can go back while all others stand still.

use crate::retro::array::{self, rooted};
use crate::retro::terrain::{flood, steps};
use crate::{Board, CastlingRights, Color, Role, Square, SquareSet, attacks};

/// Whether a man can simply leave: a king or officer for many squares, a pawn straight back
/// through the middle of the board.
pub(in crate::retro::refute) fn is_free(
    board: &Board,
    held: CastlingRights,
    square: Square,
) -> bool {
    const MANY_SQUARES: usize = 14;
    let Some(man) = board.piece_at(square) else { return false };
    if man.role() == Role::Pawn {
        let behind = |steps: i8| SquareSet::of(square).shifted(0, -steps * man.color().forward());
        return array::height(man.color(), square) >= 4
            && !(behind(1) | behind(2)).intersects(board.occupied());
    }
    !rooted(held).contains(square) && range(board, square, MANY_SQUARES).len() >= MANY_SQUARES
}

/// The squares that a king or officer can go back to with no check from close by on the way. The
/// count may stop once it has `enough`.
pub(super) fn range(board: &Board, from: Square, enough: usize) -> SquareSet {
    let Some(man) = board.piece_at(from) else { return SquareSet::EMPTY };
    let mut open = !board.occupied();
    if man.role() == Role::King {
        for (square, enemy) in board.men_on(board.by_color(!man.color())) {
            open -= attacks::of(enemy, square, SquareSet::ALL);
        }
    } else if let Some(king) = board.king(!man.color()) {
        open -= attacks::of(man, king, SquareSet::ALL);
    }
    flood(from, enough, |from| steps(man.role(), from) & open)
}

/// The men whose checks on a side's king nothing can shield.
pub(super) fn close_checkers(board: &Board, color: Color) -> SquareSet {
    board
        .king(color)
        .map_or(SquareSet::EMPTY, |king| board.attackers_through(king, !color, SquareSet::ALL))
}

/// The squares at most a king's step away.
pub(super) fn neighbours(squares: SquareSet) -> SquareSet {
    squares | steps(Role::King, squares)
}
