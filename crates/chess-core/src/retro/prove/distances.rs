//! How far one man is from where he is wanted, and who stands in his way.

use crate::retro::algo;
use crate::{Piece, Square, SquareSet, attacks};

/// Squares further away than this count as out of reach.
const MOST_MOVES: usize = 15;

/// The squares of a region, by the moves that a man needs from them to a target.
#[derive(Clone, Copy)]
pub(super) struct Distances {
    man: Piece,
    region: SquareSet,
    rings: [SquareSet; MOST_MOVES + 1],
    ring_count: u8,
}

/// A shortest path to a target.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    pub moves: i32,
    /// The squares that it crosses or lands on.
    pub squares: SquareSet,
}

impl Distances {
    pub fn new(man: Piece, target: SquareSet, region: SquareSet) -> Distances {
        let (mut rings, mut ring_count) = ([SquareSet::EMPTY; MOST_MOVES + 1], 0);
        let (mut next, mut unreached) = (target & region, region);
        for ring in &mut rings {
            if next.is_empty() {
                break;
            }
            (*ring, unreached, ring_count) = (next, unreached - next, ring_count + 1);
            next = if unreached.is_empty() {
                unreached
            } else {
                algo::moves(man.role(), next, region) & unreached
            };
        }
        Distances { man, region, rings, ring_count }
    }

    /// The squares at each distance, from 0 on.
    #[inline]
    pub fn rings(&self) -> &[SquareSet] {
        &self.rings[..usize::from(self.ring_count)]
    }

    /// The moves from the nearest of `squares`.
    #[inline]
    pub fn moves(&self, squares: SquareSet) -> Option<usize> {
        self.rings().iter().position(|ring| ring.intersects(squares))
    }

    pub fn is_target(&self, square: Square) -> bool {
        self.rings[0].contains(square)
    }

    /// A path from `from` that steers round `crowd` where it costs no move.
    pub fn path(&self, mut from: Square, crowd: SquareSet) -> Option<Path> {
        let moves = self.moves(SquareSet::of(from))?;
        let mut squares = SquareSet::EMPTY;
        for &ring in self.rings[..moves].iter().rev() {
            let clear = attacks::of(self.man, from, crowd | !self.region) & (ring - crowd);
            let leg = |to: Square| attacks::between(from, to).with(to);
            let to = clear.first().or_else(|| {
                let stops = attacks::of(self.man, from, !self.region) & ring;
                stops.into_iter().min_by_key(|&to| (leg(to) & crowd).len())
            })?;
            squares |= leg(to);
            from = to;
        }
        Some(Path { moves: moves as i32, squares })
    }
}
