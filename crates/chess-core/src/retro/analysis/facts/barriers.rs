//! Pawns that bar a step.
//!
//! A pawn on his third rank made one move. If his origin is known, he was always on one of two
//! neighbouring squares, so no other man's move ever used both. This is why h2-h3 frees no rook.

use super::Facts;
use crate::retro::model::array;
use crate::{Color, Rank, Role};

pub(super) fn close(facts: &mut Facts) {
    for color in Color::ALL {
        for pawn in facts.board.by_piece(Role::Pawn.of(color)) & array::rank(color, Rank::Third) {
            let origins = facts.origins[pawn.index()];
            if let (Some(origin), 1) = (origins.first(), origins.len()) {
                facts.terrain.close_between(origin, pawn);
            }
        }
    }
}
