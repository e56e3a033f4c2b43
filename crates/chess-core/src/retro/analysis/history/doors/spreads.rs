//! Floods that were made before. Most periods of one search share their walls, and most men a region.

use rustc_hash::FxHashMap;

use crate::retro::analysis::Terrain;
use crate::{Piece, SquareSet};

/// Keeps the tables under 8 MB.
const MOST_FLOODS: usize = 110_000;
const MOST_MAPS: usize = 7_000;
/// What a period's terrain, a flood and the memory of one cost.
const STEPS_FOR_MAP: u64 = 15;
const STEPS_TO_FLOOD: u64 = 6;
const STEPS_TO_RECALL: u64 = 1;

/// A terrain, with the number under which its floods are kept.
pub(super) struct Map {
    pub terrain: Terrain,
    number: u32,
}

#[derive(Default)]
pub(super) struct Spreads {
    numbers: FxHashMap<Terrain, u32>,
    floods: FxHashMap<(u32, Piece, SquareSet), SquareSet>,
    pub steps: u64,
}

impl Spreads {
    /// A new map voids all earlier ones.
    pub fn map(&mut self, terrain: Terrain) -> Map {
        if self.floods.len() > MOST_FLOODS || self.numbers.len() > MOST_MAPS {
            self.numbers.clear();
            self.floods.clear();
        }
        self.steps += STEPS_FOR_MAP;
        let next = self.numbers.len() as u32;
        Map { terrain, number: *self.numbers.entry(terrain).or_insert(next) }
    }

    /// Where a man who is on one of `ends` can have come from.
    pub fn sources(&mut self, map: &Map, man: Piece, ends: SquareSet) -> SquareSet {
        if ends.is_empty() {
            return ends;
        }
        self.steps += STEPS_TO_RECALL;
        *self.floods.entry((map.number, man, ends)).or_insert_with(|| {
            self.steps += STEPS_TO_FLOOD;
            map.terrain.sources_of_any(man, ends)
        })
    }
}
