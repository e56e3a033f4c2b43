//! The squares that whole armies attack. All men of a kind are moved at once, without a branch.

use crate::attacks::Step;
use crate::board::Board;
use crate::piece::{Piece, Role};
use crate::square::File;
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
        let pawns_ahead = self.by_piece(Piece::WhitePawn).shifted(0, 1)
            | self.by_piece(Piece::BlackPawn).shifted(0, -1);
        beside(pawns_ahead, 1) | ByGait::men(self, SquareSet::ALL).attacks(self.occupied()).union()
    }
}

/// A set of squares for each way that kings and officers move. A queen has the first two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByGait {
    pub straight: SquareSet,
    pub diagonal: SquareSet,
    pub jump: SquareSet,
    pub step: SquareSet,
}

impl ByGait {
    /// The kings and officers on `squares`.
    #[inline(always)]
    pub fn men(board: &Board, squares: SquareSet) -> ByGait {
        let men = |role: Role| board.by_role(role) & squares;
        ByGait {
            straight: men(Role::Rook) | men(Role::Queen),
            diagonal: men(Role::Bishop) | men(Role::Queen),
            jump: men(Role::Knight),
            step: men(Role::King),
        }
    }

    /// What men on these squares attack.
    #[inline(always)]
    pub fn attacks(self, occupied: SquareSet) -> ByGait {
        ByGait {
            straight: rooks(self.straight, occupied),
            diagonal: bishops(self.diagonal, occupied),
            jump: above_and_below(beside(self.jump, 1), 2)
                | above_and_below(beside(self.jump, 2), 1),
            step: beside(self.step, 1) | above_and_below(self.step | beside(self.step, 1), 1),
        }
    }

    #[inline(always)]
    pub fn union(self) -> SquareSet {
        self.straight | self.diagonal | self.jump | self.step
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
fn rooks(men: SquareSet, occupied: SquareSet) -> SquareSet {
    let walls = (occupied | SquareSet::file(File::H)).0;
    // Towards the h-file, the borrow of a subtraction runs from each man to the next wall.
    let east = SquareSet(walls ^ walls.wrapping_sub(men.shifted(1, 0).0));
    east | rays(men, occupied, (-1, 0)) | rays(men, occupied, (0, 1)) | rays(men, occupied, (0, -1))
}

#[inline(always)]
fn bishops(men: SquareSet, occupied: SquareSet) -> SquareSet {
    rays(men, occupied, (1, 1))
        | rays(men, occupied, (-1, 1))
        | rays(men, occupied, (1, -1))
        | rays(men, occupied, (-1, -1))
}

/// The attacks in one direction, by a Kogge-Stone fill: strides of one, two and four squares.
#[inline(always)]
fn rays(men: SquareSet, occupied: SquareSet, (files, ranks): Step) -> SquareSet {
    let distance = ranks * 8 + files;
    let stride = |set: u64, steps: i8| {
        if distance > 0 { set << (distance * steps) } else { set >> (-distance * steps) }
    };
    // Closing the file that a ray could only enter around the edge makes plain shifts safe.
    let mut open = (SquareSet::ALL.shifted(files, 0) - occupied).0;
    let mut reached = men.0;
    // As a loop over the strides, Rust 1.63 would leave the shifts to be worked out at run time.
    let mut fill = |steps: i8| {
        reached |= open & stride(reached, steps);
        open &= stride(open, steps);
    };
    fill(1);
    fill(2);
    fill(4);
    SquareSet(reached).shifted(files, ranks)
}
