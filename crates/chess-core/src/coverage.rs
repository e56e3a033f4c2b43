//! The squares that whole armies attack. All men of a kind are moved at once, without a branch.

use crate::attacks::{DIRECTIONS, Step};
use crate::board::Board;
use crate::piece::{Piece, Role};
use crate::square_set::SquareSet;

impl Board {
    /// The squares that a man of either side attacks, pinned or not.
    ///
    /// ```
    /// let board: chess_core::Board = "8/8/8/8/8/8/p7/R7".parse().unwrap();
    /// assert_eq!(board.attacked().len(), 8);
    /// ```
    #[inline(always)]
    pub fn attacked(&self) -> SquareSet {
        let (queens, empty) = (self.by_role(Role::Queen), !self.occupied());
        let pawns_ahead = self.by_piece(Piece::WhitePawn).shifted(0, 1)
            | self.by_piece(Piece::BlackPawn).shifted(0, -1);
        beside(pawns_ahead, 1)
            | knights(self.by_role(Role::Knight))
            | kings(self.by_role(Role::King))
            | rooks(self.by_role(Role::Rook) | queens, empty)
            | bishops(self.by_role(Role::Bishop) | queens, empty)
    }
}

#[inline(always)]
fn beside(men: SquareSet, files: i8) -> SquareSet {
    men.shifted(files, 0) | men.shifted(-files, 0)
}

#[inline(always)]
fn above_and_below(men: SquareSet, ranks: i8) -> SquareSet {
    men.shifted(0, ranks) | men.shifted(0, -ranks)
}

#[inline(always)]
pub(crate) fn kings(men: SquareSet) -> SquareSet {
    beside(men, 1) | above_and_below(men | beside(men, 1), 1)
}

#[inline(always)]
pub(crate) fn knights(men: SquareSet) -> SquareSet {
    above_and_below(beside(men, 1), 2) | above_and_below(beside(men, 2), 1)
}

#[inline(always)]
pub(crate) fn rooks(men: SquareSet, empty: SquareSet) -> SquareSet {
    let along = |direction: usize| rays(men, empty, DIRECTIONS[direction]);
    along(0) | along(1) | along(2) | along(3)
}

#[inline(always)]
pub(crate) fn bishops(men: SquareSet, empty: SquareSet) -> SquareSet {
    let along = |direction: usize| rays(men, empty, DIRECTIONS[direction]);
    along(4) | along(5) | along(6) | along(7)
}

/// The attacks in one direction, by a Kogge-Stone fill: strides of one, two and four squares.
#[inline(always)]
fn rays(men: SquareSet, empty: SquareSet, (files, ranks): Step) -> SquareSet {
    let distance = ranks * 8 + files;
    let stride = |set: u64, steps: i8| {
        if distance > 0 { set << (distance * steps) } else { set >> (-distance * steps) }
    };
    // Closing the file that a ray could only enter around the edge makes plain shifts safe.
    let mut open = (empty & SquareSet::ALL.shifted(files, 0)).0;
    let mut reached = men.0;
    for steps in [1, 2, 4] {
        reached |= open & stride(reached, steps);
        open &= stride(open, steps);
    }
    SquareSet(reached).shifted(files, ranks)
}
