//! The castlings and captures en passant that a board leaves open.

use itertools::Itertools;

use crate::retro::model::{array, can_capture_en_passant};
use crate::{Board, Castling, CastlingRights, Color, Position, Rank, Square};

/// The rights whose king and rook are at home.
pub(crate) fn shown(board: &Board) -> CastlingRights {
    Castling::ALL.into_iter().filter(|right| right.has_men_at_home(board)).collect()
}

/// All sets of these rights, the smaller first.
pub(crate) fn subsets(rights: CastlingRights) -> impl Iterator<Item = CastlingRights> {
    rights.iter().powerset().map(CastlingRights::from_iter)
}

pub(crate) fn includes(many: CastlingRights, few: CastlingRights) -> bool {
    many & few == few
}

/// The squares on which `turn` could capture en passant, had a pawn just passed over them.
pub(crate) fn double_steps(board: &Board, turn: Color) -> Vec<Square> {
    let is_open = |&skipped: &Square| {
        Position::new(*board, turn, CastlingRights::NONE, Some(skipped))
            .is_ok_and(|position| can_capture_en_passant(&position))
    };
    array::rank(turn, Rank::Sixth).into_iter().filter(is_open).collect()
}
