//! The periods from which one choice of routes cannot be taken back to the start.
//!
//! No game fits such a period. So none fits one with the same pawns in the same order, no further
//! advanced, with the watched ones on the same squares and the men in no wider regions.

use rustc_hash::FxHashMap;

use super::passage::Period;
use crate::Color;
use crate::retro::analysis::history::structure::Setting;

/// Keeps a search under 25 MB.
const MOST_PERIODS: usize = 16_000;

/// For each living pawn, the captures that he has left and his place on his file.
pub(super) type Shape = [Option<(u8, u8)>; 16];

pub(super) fn shape(setting: Setting, period: &Period) -> Shape {
    let structure = &period.start.structure;
    let places: [_; 16] = std::array::from_fn(|pawn| {
        let rank = setting.height_for(structure, pawn, Color::White);
        structure.is_alive(pawn).then(|| (setting.file(structure, pawn), rank))
    });
    std::array::from_fn(|pawn| {
        let (file, rank) = places[pawn]?;
        let below = places.iter().flatten().filter(|other| other.0 == file && other.1 < rank);
        Some((structure.captures(pawn) as u8, below.count() as u8))
    })
}

#[derive(Default)]
pub(super) struct DeadEnds {
    periods: FxHashMap<Shape, Vec<Period>>,
    count: usize,
}

impl DeadEnds {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn clear(&mut self) {
        self.periods.clear();
        self.count = 0;
    }

    /// The dead ends of one shape.
    pub fn like(&self, shape: &Shape) -> &[Period] {
        self.periods.get(shape).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, shape: Shape, period: Period) {
        if self.count < MOST_PERIODS {
            let alike = self.periods.entry(shape).or_default();
            self.count -= alike.len();
            alike.retain(|other| !subsumes(&period, other));
            alike.push(period);
            self.count += alike.len();
        }
    }
}

/// Whether every game that fits `other`, which has the same shape, fits `period` too.
pub(super) fn subsumes(period: &Period, other: &Period) -> bool {
    let (own, other) = (&period.start, &other.start);
    period.watched & !other.exact == 0
        && own.structure.is_ahead_of(&other.structure)
        && own.keeps(&other.structure, period.watched)
        && own.men.len() == other.men.len()
        && own.men.iter().zip(&other.men).all(|(own, other)| own.subsumes(other))
}
