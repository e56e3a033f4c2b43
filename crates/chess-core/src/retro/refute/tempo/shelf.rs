//! The sketches that a search has met, kept so that it can tell when one holds another.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::retro::analysis::{Leisure, Man, Sketch};
use crate::retro::model::Key;
use crate::{Color, SquareSet};

/// What two sketches must share to be compared: the men who cannot leave, and the material.
pub(super) type Label = (Key, u64);

/// The men of a sketch who are not in its label, sorted.
pub(super) struct Clouds {
    /// All squares of each side's clouds, which tell most sketches apart at once.
    squares: [SquareSet; 2],
    men: Box<[Man]>,
}

pub(super) struct Shelf<T>(FxHashMap<Label, Vec<(Clouds, T)>>);

pub(super) fn label(leisure: &Leisure) -> Label {
    (leisure.sketch.solid.key(), leisure.sketch.material())
}

impl Clouds {
    pub fn of(sketch: &Sketch, leisure: &Leisure) -> Clouds {
        let loose = sketch
            .men
            .iter()
            .zip(&leisure.sketch.men)
            .filter(|(_, at_leisure)| at_leisure.is_ghost());
        let men: Box<[Man]> = loose.map(|(&man, _)| man).sorted_unstable().collect();
        let squares = Color::ALL.map(|color| {
            let own = men.iter().filter(|man| man.piece.color() == color);
            own.fold(SquareSet::EMPTY, |squares, man| squares | man.cloud)
        });
        Clouds { squares, men }
    }

    /// Whether each man of `other` has a like here whose cloud holds his. It may miss that he has.
    fn hold(&self, other: &Clouds) -> bool {
        let mut paired = 0u64;
        let pair = |man: &Man| {
            let fits = |&(index, own): &(usize, &Man)| {
                own.piece == man.piece
                    && paired & 1 << index == 0
                    && (man.cloud - own.cloud).is_empty()
            };
            self.men.iter().enumerate().find(fits).map(|(index, _)| paired |= 1 << index).is_some()
        };
        (0..2).all(|side| (other.squares[side] - self.squares[side]).is_empty())
            && other.men.iter().all(pair)
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Shelf<T> {
        Shelf(FxHashMap::default())
    }
}

impl<T: Copy> Shelf<T> {
    /// How many sketches have this label.
    pub fn count(&self, label: &Label) -> usize {
        self.0.get(label).map_or(0, Vec::len)
    }

    /// Whether some sketch that `counts` holds all nodes of this one.
    pub fn holder(&self, label: &Label, clouds: &Clouds, counts: impl Fn(T) -> bool) -> Option<T> {
        let mut known = self.0.get(label).into_iter().flatten().rev();
        known.find(|(other, tag)| other.hold(clouds) && counts(*tag)).map(|&(_, tag)| tag)
    }

    pub fn into_entries(self) -> impl Iterator<Item = (Label, Clouds, T)> {
        self.0.into_iter().flat_map(|(label, known)| {
            known.into_iter().map(move |(clouds, tag)| (label, clouds, tag))
        })
    }

    /// Adds a sketch, and hands to `outdone` the tags of those that it holds, which are dropped.
    pub fn add(&mut self, label: Label, clouds: Clouds, tag: T, mut outdone: impl FnMut(T)) {
        let known = self.0.entry(label).or_insert_with(|| Vec::with_capacity(1));
        known.extract_if(.., |(other, _)| clouds.hold(other)).for_each(|(_, tag)| outdone(tag));
        known.push((clouds, tag));
    }
}
