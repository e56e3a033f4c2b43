//! A table of abstract states that tells when one *subsumes* another, that is, has all its nodes.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::retro::algo::pair_greedily;
use crate::retro::analysis::{AbstractMan, AbstractState, Relaxation};
use crate::retro::model::Key;
use crate::{Color, SquareSet};

/// What two states must share to be compared: the men who cannot leave, and the material.
pub(super) type Label = (Key, u64);

/// The men of a state who are not in its label, sorted.
pub(super) struct Domains {
    /// All squares of each side's domains, which tell most states apart at once.
    squares: [SquareSet; 2],
    men: Box<[AbstractMan]>,
}

pub(super) struct SubsumptionTable<T>(IndexMap<Label, Vec<(Domains, T)>, FxBuildHasher>);

pub(super) fn label(relaxation: &Relaxation) -> Label {
    (relaxation.state.fixed.key(), relaxation.state.material())
}

impl Domains {
    pub fn of(state: &AbstractState, relaxation: &Relaxation) -> Domains {
        let loose =
            state.men.iter().zip(&relaxation.state.men).filter(|(_, relax)| relax.is_floating());
        let men: Box<[AbstractMan]> = loose.map(|(&man, _)| man).sorted_unstable().collect();
        let squares = Color::ALL.map(|color| {
            let own = men.iter().filter(|man| man.piece.color() == color);
            own.fold(SquareSet::EMPTY, |squares, man| squares | man.domain)
        });
        Domains { squares, men }
    }

    /// Whether each man of `other` has a like here whose domain includes his. It may miss that he has.
    fn subsume(&self, other: &Domains) -> bool {
        let fits = |man: &&AbstractMan, own: &AbstractMan| {
            own.piece == man.piece && (man.domain - own.domain).is_empty()
        };
        (0..2).all(|side| (other.squares[side] - self.squares[side]).is_empty())
            && pair_greedily(&other.men, &self.men, fits)
    }
}

impl<T> Default for SubsumptionTable<T> {
    fn default() -> SubsumptionTable<T> {
        SubsumptionTable(IndexMap::default())
    }
}

impl<T: Copy> SubsumptionTable<T> {
    /// How many states have this label.
    pub fn count(&self, label: &Label) -> usize {
        self.0.get(label).map_or(0, Vec::len)
    }

    /// The tag of some state that `counts` and subsumes this one.
    pub fn subsumer(
        &self,
        label: &Label,
        domains: &Domains,
        counts: impl Fn(T) -> bool,
    ) -> Option<T> {
        let mut known = self.0.get(label).into_iter().flatten().rev();
        known.find(|(other, tag)| other.subsume(domains) && counts(*tag)).map(|&(_, tag)| tag)
    }

    pub fn into_entries(self) -> impl Iterator<Item = (Label, Domains, T)> {
        self.0.into_iter().flat_map(|(label, known)| {
            known.into_iter().map(move |(domains, tag)| (label, domains, tag))
        })
    }

    /// Adds a state, and hands to `on_subsumed` the tags of those that it subsumes, which are dropped.
    pub fn add(&mut self, label: Label, domains: Domains, tag: T, mut on_subsumed: impl FnMut(T)) {
        let known = self.0.entry(label).or_insert_with(|| Vec::with_capacity(1));
        known
            .extract_if(.., |(other, _)| domains.subsume(other))
            .for_each(|(_, tag)| on_subsumed(tag));
        known.push((domains, tag));
    }
}
