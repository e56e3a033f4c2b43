//! Where the kings and officers of a position are, as far as the doors can tell.

use itertools::Itertools;

use crate::retro::analysis::Facts;
use crate::{Color, Piece, Role, Square, SquareSet};

/// The men who can have moved. It stays the same as they wander, so it serves as a key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Whereabouts(pub(super) Vec<ManRegion>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ManRegion {
    pub color: Color,
    pub role: Role,
    /// Where he can have come from while the pawns stood still.
    pub region: SquareSet,
    pub origins: SquareSet,
}

impl Whereabouts {
    pub fn new(facts: &Facts) -> Whereabouts {
        Whereabouts(places(facts).map(|(place, _)| place).collect())
    }
}

/// The men in the order in which they are kept, each with his square.
pub(super) fn places(facts: &Facts) -> impl Iterator<Item = (ManRegion, Square)> {
    let (board, mut terrain) = (&facts.board, facts.terrain);
    for (square, pawn) in board.men_on(board.by_role(Role::Pawn)) {
        terrain.add_pawn(pawn.color(), square);
    }
    let place = |(square, man): (Square, Piece)| {
        let region = terrain.sources_of_any(man, SquareSet::of(square));
        let origins = facts.origins[square.index()];
        (ManRegion { color: man.color(), role: man.role(), region, origins }, square)
    };
    board.men_on(!terrain.walls).map(place).sorted_unstable()
}
