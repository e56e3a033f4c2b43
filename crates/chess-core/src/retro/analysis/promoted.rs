//! The officers who must be promoted: there are too many of them, or they cannot have left home.

use crate::retro::algo::Matching;
use crate::retro::model::array;
use crate::{Board, Color, Rank, Role, SquareSet};

/// Officers who can stand in for each other. A bishop keeps the color of his squares.
#[derive(Clone, Copy)]
pub(crate) struct OfficerKind {
    pub role: Role,
    pub squares: SquareSet,
    /// How many a side starts with.
    pub at_start: usize,
}

impl OfficerKind {
    pub const ALL: [OfficerKind; 5] = [
        OfficerKind { role: Role::Queen, squares: SquareSet::ALL, at_start: 1 },
        OfficerKind { role: Role::Rook, squares: SquareSet::ALL, at_start: 2 },
        OfficerKind { role: Role::Bishop, squares: SquareSet::LIGHT, at_start: 1 },
        OfficerKind { role: Role::Bishop, squares: SquareSet::DARK, at_start: 1 },
        OfficerKind { role: Role::Knight, squares: SquareSet::ALL, at_start: 2 },
    ];

    /// Those of both sides.
    pub fn on(self, board: &Board) -> SquareSet {
        board.by_role(self.role) & self.squares
    }

    pub fn homes(self, color: Color) -> SquareSet {
        array::homes(self.role.of(color)) & self.squares
    }

    /// How many are promoted by their number alone, if one side has `count`.
    pub fn surplus(self, count: usize) -> usize {
        count.saturating_sub(self.at_start)
    }
}

/// As many of one side's officers as possible, each with a home square of his own.
pub(crate) struct Originals {
    pub homes: Matching,
    /// How many are left without, and so must be promoted.
    pub promoted: usize,
}

impl Originals {
    /// Takes for each officer the squares where he may have appeared.
    pub fn among(color: Color, births: impl Iterator<Item = SquareSet>) -> Originals {
        let (mut homes, back_rank) = (Matching::default(), array::rank(color, Rank::First));
        let promoted = births.filter(|&births| homes.add(births & back_rank).is_err()).count();
        Originals { homes, promoted }
    }
}
