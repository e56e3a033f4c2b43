//! How far one man is from where he is wanted, and who stands in his way.

use crate::retro::algo::steps;
use crate::{Piece, Role, Square, SquareSet, attacks};

/// The squares of a region, by the moves that a man needs from them to a target.
pub(super) struct Distances {
    man: Piece,
    region: SquareSet,
    rings: Vec<SquareSet>,
}

/// A shortest way to a target.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub moves: i32,
    /// The squares that it crosses or lands on.
    pub squares: SquareSet,
}

impl Distances {
    pub fn new(man: Piece, target: SquareSet, region: SquareSet) -> Distances {
        let (mut rings, mut ring, mut unreached) = (Vec::new(), target & region, region);
        while !ring.is_empty() {
            rings.push(ring);
            unreached -= ring;
            ring = unreached
                & match man.role() {
                    Role::Knight | Role::King => steps(man.role(), ring),
                    _ if unreached.is_empty() => SquareSet::EMPTY,
                    _ => ring.into_iter().fold(SquareSet::EMPTY, |next, square| {
                        next | attacks::of(man, square, !region)
                    }),
                };
        }
        Distances { man, region, rings }
    }

    /// A way from `from` that steers round `crowd` where it costs no move.
    pub fn way(&self, mut from: Square, crowd: SquareSet) -> Option<Way> {
        let moves = self.rings.iter().position(|ring| ring.contains(from))?;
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
        Some(Way { moves: moves as i32, squares })
    }
}
