//! The initial array, seen as the origins of the men.

use std::sync::LazyLock;

use crate::{Board, CastlingRights, Color, File, Piece, Rank, Role, Square, SquareSet};

pub(crate) static INITIAL: LazyLock<Board> = LazyLock::new(Board::initial);

/// The squares on which men like this one start.
pub(crate) fn homes(man: Piece) -> SquareSet {
    INITIAL.by_piece(man)
}

/// Whether the man who starts on a square is such a `man`, or can promote to one.
pub(crate) fn may_become(origin: Square, man: Piece) -> bool {
    let is_pawn = homes(Role::Pawn.of(man.color())).contains(origin);
    homes(man).contains(origin) || (is_pawn && man.role() != Role::King)
}

/// A rank as `color` counts it.
pub(crate) fn rank(color: Color, rank: Rank) -> SquareSet {
    SquareSet::rank(rank.relative_to(color))
}

/// The square on `file` and on a rank as `color` counts it.
pub(crate) fn square(color: Color, file: File, rank: Rank) -> Square {
    Square::new(file, rank.relative_to(color))
}

/// How many ranks a square lies beyond the back rank of `color`: 1 for a pawn at home.
pub(crate) fn height(color: Color, square: Square) -> usize {
    square.rank().relative_to(color).index()
}

/// An origin's place among its side's sixteen, which fill two ranks and so differ modulo 16.
pub(crate) fn slot(origin: Square) -> usize {
    origin.index() % 16
}

/// The side in whose half of the board a square lies, as its men's origins do.
pub(crate) fn side_of(square: Square) -> Color {
    if square.rank() < Rank::Fifth { Color::White } else { Color::Black }
}

/// The half of the board in which a side sets out.
pub(crate) fn half(color: Color) -> SquareSet {
    Rank::ALL[..4].iter().fold(SquareSet::EMPTY, |half, &own| half | rank(color, own))
}

/// The kings and rooks that castling rights keep from moving.
pub(crate) fn rooted(held: CastlingRights) -> SquareSet {
    held.iter().fold(SquareSet::EMPTY, |men, right| men | right.homes())
}

/// The men that stand where men like them start.
pub(crate) fn men_at_home(board: &Board) -> SquareSet {
    Piece::ALL
        .into_iter()
        .fold(SquareSet::EMPTY, |at_home, man| at_home | (board.by_piece(man) & homes(man)))
}

/// The kings and officers who do not.
pub(crate) fn displaced(board: &Board) -> SquareSet {
    board.occupied() - board.by_role(Role::Pawn) - men_at_home(board)
}

/// The fewest captures with which a pawn from `origin` reaches `target`, if he can.
pub(crate) fn captures_between(color: Color, origin: File, target: Square) -> Option<usize> {
    let captures = origin.index().abs_diff(target.file().index());
    (captures < height(color, target)).then_some(captures)
}

/// The squares of `file` on which a pawn's `nth` capture may land, up to the height `top`.
pub(crate) fn landings(color: Color, file: File, nth: usize, top: usize) -> SquareSet {
    (nth + 1..=top).map(|height| square(color, file, Rank::ALL[height])).collect()
}

/// The squares that are light or dark as this one is.
pub(crate) fn shade(square: Square) -> SquareSet {
    if square.is_light() { SquareSet::LIGHT } else { SquareSet::DARK }
}
