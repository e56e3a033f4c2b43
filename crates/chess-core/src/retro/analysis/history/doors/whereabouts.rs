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

/// Each king and officer who is no wall, and where he can have come from while the pawns stood still.
pub(crate) fn regions(facts: &Facts) -> impl Iterator<Item = (Piece, SquareSet)> {
    places(facts).map(|(man, _)| (man.role.of(man.color), man.region))
}

/// The men in the order in which they are kept, each with his square.
pub(super) fn places(facts: &Facts) -> impl Iterator<Item = (ManRegion, Square)> {
    let (board, mut terrain) = (&facts.board, facts.terrain);
    let movable = !(terrain.walls | board.by_role(Role::Pawn));
    for (square, pawn) in board.men_on(board.by_role(Role::Pawn)) {
        terrain.add_pawn(pawn.color(), square);
    }
    // Nobody can have appeared while the pawns stood still.
    let has_one_square = |&(square, _): &(Square, Piece)| facts.domains[square.index()].is_empty();
    let men = board.men_on(!terrain.walls).filter(has_one_square).collect_vec();
    let terrain = terrain.with_walls(terrain.stuck(&men));
    let place = move |(square, man): (Square, Piece)| {
        let region = terrain.sources_of_any(man, facts.domains[square.index()].with(square));
        let origins = facts.origins[square.index()];
        (ManRegion { color: man.color(), role: man.role(), region, origins }, square)
    };
    board.men_on(movable).map(place).sorted_unstable()
}
