//! A node's *signature*: all that its facts and its histories depend on, as a key to cache them by.
//!
//! They read where the pawns stand and who never moved. Of any other man they read only his kind
//! and the squares that he can have come from. Those are the same for all squares of one
//! region of the terrain, and here regions are cut as finely as any terrain can cut them: by every
//! step that a pawn on his third rank may have made. So nodes with one signature have the same facts,
//! but for the officers' squares, and most retractions leave the signature as it is.

use rustc_hash::FxHashMap;

use super::Terrain;
use super::facts::unmoved;
use crate::retro::model::{Node, array};
use crate::{Color, Piece, Rank, Role, Square, SquareSet, attacks};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Signature {
    pawns: [SquareSet; 2],
    walls: SquareSet,
    /// Each other man's kind and region as a number, sorted.
    men: [u16; 32],
}

/// The regions of the terrains met so far, for each kind of man.
type Regions = [Vec<SquareSet>; 12];

/// Numbers the signatures in the order in which it meets them.
#[derive(Default)]
pub(crate) struct Signatures {
    numbers: FxHashMap<Signature, usize>,
    /// By the walls and the pawns on their third ranks.
    terrains: FxHashMap<(SquareSet, SquareSet), (Terrain, Regions)>,
}

/// The regions of one node's finest terrain.
pub(crate) struct RegionMap<'a>(&'a mut (Terrain, Regions));

impl Signatures {
    /// The node must have at most 32 men, and no givens but of who never moved.
    pub fn number(&mut self, node: &Node) -> usize {
        let (signature, next) = (self.signature(node), self.numbers.len());
        *self.numbers.entry(signature).or_insert(next)
    }

    pub fn map(&mut self, node: &Node) -> RegionMap<'_> {
        /// About 5 MB.
        const MOST_TERRAINS: usize = 5_000;
        if self.terrains.len() > MOST_TERRAINS {
            self.terrains.clear();
        }
        let third =
            |color| node.board.by_piece(Role::Pawn.of(color)) & array::rank(color, Rank::Third);
        let (walls, barriers) =
            (unmoved(&node.board, node.rooted()), third(Color::White) | third(Color::Black));
        let fresh = || (finest_terrain(node, walls, barriers), Regions::default());
        RegionMap(self.terrains.entry((walls, barriers)).or_insert_with(fresh))
    }

    fn signature(&mut self, node: &Node) -> Signature {
        let (board, mut map) = (&node.board, self.map(node));
        let walls = map.walls();
        let others = board.occupied() - board.by_role(Role::Pawn) - walls;
        let mut men = [0; 32];
        for (code, (square, man)) in men.iter_mut().zip(board.men_on(others)) {
            let region = map.region(man, square).first().unwrap_or(square);
            *code = (man as u16) << 6 | region.index() as u16;
        }
        men[..others.len().min(32)].sort_unstable();
        let pawns = Color::ALL.map(|color| board.by_piece(Role::Pawn.of(color)));
        Signature { pawns, walls, men }
    }
}

impl RegionMap<'_> {
    pub fn walls(&self) -> SquareSet {
        self.0.0.walls
    }

    /// The squares between which a man can go to and fro. A wall or a trap is a region alone.
    pub fn region(&mut self, man: Piece, square: Square) -> SquareSet {
        let (terrain, regions) = (&self.0.0, &mut self.0.1[man as usize]);
        regions.iter().copied().find(|region| region.contains(square)).unwrap_or_else(|| {
            let is_alone = (terrain.traps(man) | terrain.walls).contains(square);
            let region = if is_alone { SquareSet::EMPTY } else { terrain.sources(man, square) };
            regions.push(region.with(square));
            region.with(square)
        })
    }
}

fn finest_terrain(node: &Node, walls: SquareSet, barriers: SquareSet) -> Terrain {
    let mut terrain = Terrain::new(&node.board, walls);
    for (square, pawn) in node.board.men_on(barriers) {
        for origin in attacks::king(square) & array::rank(pawn.color(), Rank::Second) {
            terrain.close_between(origin, square);
        }
    }
    terrain
}
