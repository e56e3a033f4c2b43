//! Material and pawn captures, counted with no regard to where the officers stand.
//!
//! Each pawn on the board, and each officer beyond those of the initial array, has a pawn's origin of
//! his own. The cheapest way to hand those out takes no more captures than the other side has lost
//! men. The facts show that too, and more. But most events fail on this, and thousands of states share
//! one side's count.
//!
//! So the mover's count is asked before an uncapture is even listed. It leaves out that the victim may
//! be a pawn at home, who would only bar more ways.

use std::iter::repeat_n;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::retro::analysis::{OfficerKind, OriginCosts, Terrain, cheapest};
use crate::retro::model::array;
use crate::{Board, Color, Move, Rank, Role, SquareSet};

/// All that one side's count depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Side {
    color: Color,
    pawns: SquareSet,
    /// The other side's pawns who are at home, and so bar the way to promotion.
    walls: SquareSet,
    /// For each [`OfficerKind`], how many must be promoted.
    promoted: [u8; 5],
}

/// By side, the fewest captures, unless it has too many men for any.
#[derive(Default)]
pub(super) struct CaptureCounts(FxHashMap<Side, Option<usize>>);

impl CaptureCounts {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        60 * self.0.len()
    }

    pub fn refute(&mut self, board: &Board) -> bool {
        Color::ALL.into_iter().any(|color| !self.spares(Side::of(board, color), board, 0))
    }

    /// Tells whether the `mover` can spare a victim for the uncapture by a pawn's move, or else for
    /// any by a king or officer.
    pub fn spares_victim(
        &mut self,
        board: &Board,
        mover: Color,
    ) -> impl FnMut(Option<Move>) -> bool {
        let side = Side::of(board, mover);
        move |pawn_move| self.spares(pawn_move.map_or(side, |mv| side.before(mv)), board, 1)
    }

    /// Whether a side's pawns can do without so many of the other side's missing men.
    fn spares(&mut self, side: Side, board: &Board, victims: usize) -> bool {
        let captures = *self.0.entry(side).or_insert_with(|| side.fewest_captures(board));
        captures.is_some_and(|it| it + victims + board.by_color(!side.color).len() <= 16)
    }
}

impl Side {
    fn of(board: &Board, color: Color) -> Side {
        let surplus =
            |kind: OfficerKind| kind.surplus((kind.on(board) & board.by_color(color)).len());
        Side {
            color,
            pawns: board.by_piece(Role::Pawn.of(color)),
            walls: board.by_piece(Role::Pawn.of(!color)) & array::rank(!color, Rank::Second),
            promoted: OfficerKind::ALL.map(|kind| surplus(kind) as u8),
        }
    }

    /// The side before a move of one of its pawns.
    fn before(mut self, mv: Move) -> Side {
        self.pawns = self.pawns.without(mv.to()).with(mv.from());
        for (kind, count) in OfficerKind::ALL.into_iter().zip(&mut self.promoted) {
            if mv.promoted() == Some(kind.role) && kind.squares.contains(mv.to()) {
                *count = count.saturating_sub(1);
            }
        }
        self
    }

    fn fewest_captures(&self, board: &Board) -> Option<usize> {
        let (color, terrain) = (self.color, Terrain::new(board, self.walls));
        let promoted = OfficerKind::ALL.into_iter().zip(self.promoted).flat_map(|(kind, count)| {
            let squares = kind.squares & array::rank(color, Rank::Eighth);
            repeat_n(squares, count.into()).map(|it| OriginCosts::of_promotion(&terrain, color, it))
        });
        let pawns = self.pawns.into_iter().map(|pawn| OriginCosts::of_pawn(color, pawn));
        Some(cheapest(&pawns.chain(promoted).collect_vec())?.iter().sum())
    }
}
