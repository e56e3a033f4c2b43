//! Floods that were made before. Most periods of one search share their walls, and most men a region.

use rustc_hash::FxHashMap;

use crate::retro::analysis::Terrain;
use crate::{Piece, Square, SquareSet};

/// Keeps the tables under 8 MB.
const MOST_FLOODS: usize = 110_000;
const MOST_TERRAINS: usize = 7_000;
/// What it costs to key a terrain, to flood it, and to look a flood up.
const STEPS_TO_KEY: u64 = 15;
const STEPS_TO_FLOOD: u64 = 6;
const STEPS_TO_RECALL: u64 = 1;

/// A terrain, with the number under which its floods are kept.
pub(super) struct KeyedTerrain {
    pub terrain: Terrain,
    /// Those of its walls who are stuck kings or officers.
    pub stuck: SquareSet,
    number: u32,
}

#[derive(Default)]
pub(super) struct FloodCache {
    numbers: FxHashMap<Terrain, u32>,
    floods: FxHashMap<(u32, Piece, SquareSet), SquareSet>,
    pub steps: u64,
}

impl FloodCache {
    /// It may clear the cache, so any terrain that was keyed before must not be used again.
    pub fn keyed(&mut self, terrain: Terrain) -> KeyedTerrain {
        if self.floods.len() > MOST_FLOODS || self.numbers.len() > MOST_TERRAINS {
            self.numbers.clear();
            self.floods.clear();
        }
        self.steps += STEPS_TO_KEY;
        let next = self.numbers.len() as u32;
        KeyedTerrain {
            terrain,
            stuck: SquareSet::EMPTY,
            number: *self.numbers.entry(terrain).or_insert(next),
        }
    }

    /// The same with walls where any of these `men` are stuck.
    pub fn keyed_among(&mut self, terrain: Terrain, men: &[(Square, Piece)]) -> KeyedTerrain {
        let stuck = terrain.stuck(men);
        KeyedTerrain { stuck, ..self.keyed(terrain.with_walls(stuck)) }
    }

    /// Where a man who is on one of `ends` can have come from.
    pub fn sources(&mut self, keyed: &KeyedTerrain, man: Piece, ends: SquareSet) -> SquareSet {
        if ends.is_empty() {
            return ends;
        }
        self.steps += STEPS_TO_RECALL;
        *self.floods.entry((keyed.number, man, ends)).or_insert_with(|| {
            self.steps += STEPS_TO_FLOOD;
            keyed.terrain.sources_of_any(man, ends)
        })
    }
}
