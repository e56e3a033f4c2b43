//! Gives each man of one side an origin of his own, or each of some wishes a man.

use crate::retro::model::array::slot;
use crate::{Square, SquareSet};

/// Whether each of the `wanted` gets one of at most 64 `men` for itself, if it takes the first free
/// one who fits. It may miss that all can.
pub(crate) fn pair_greedily<W, M>(
    wanted: impl IntoIterator<Item = W>,
    men: &[M],
    fits: impl Fn(&W, &M) -> bool,
) -> bool {
    let mut paired = 0u64;
    wanted.into_iter().all(|wish| {
        let is_his = |&index: &usize| paired & 1 << index == 0 && fits(&wish, &men[index]);
        (0..men.len()).find(is_his).map(|index| paired |= 1 << index).is_some()
    })
}

/// A bipartite matching that grows by augmenting paths.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matching {
    /// For each man, in the order added, the origins that he may have.
    choices: [SquareSet; 16],
    men: usize,
    /// For each of the side's sixteen origins, the man who has it.
    owners: [Option<u8>; 16],
}

impl Matching {
    /// Adds a man. If there is no room, returns origins that have too many takers.
    pub fn add(&mut self, choices: SquareSet) -> Result<(), SquareSet> {
        let mut tried = SquareSet::EMPTY;
        *self.choices.get_mut(self.men).ok_or(SquareSet::ALL)? = choices;
        if !self.place(self.men as u8, &mut tried) {
            return Err(tried);
        }
        self.men += 1;
        Ok(())
    }

    fn place(&mut self, man: u8, tried: &mut SquareSet) -> bool {
        let choices = self.choices[usize::from(man)];
        if let Some(free) = choices.into_iter().find(|&origin| self.owners[slot(origin)].is_none())
        {
            self.owners[slot(free)] = Some(man);
            return true;
        }
        while let Some(origin) = (choices - *tried).first() {
            *tried = tried.with(origin);
            if self.owners[slot(origin)].is_some_and(|owner| self.place(owner, tried)) {
                self.owners[slot(origin)] = Some(man);
                return true;
            }
        }
        false
    }

    /// Those of the side's sixteen `origins` that every way of placing the men uses.
    pub fn indispensable(&self, origins: SquareSet) -> SquareSet {
        let mut needed: SquareSet =
            origins.into_iter().filter(|&origin| self.owners[slot(origin)].is_some()).collect();
        loop {
            let can_shift = |&origin: &Square| {
                let owner = self.owners[slot(origin)];
                owner.is_some_and(|man| !(self.choices[usize::from(man)] - needed).is_empty())
            };
            let spare: SquareSet = needed.into_iter().filter(can_shift).collect();
            if spare.is_empty() {
                return needed;
            }
            needed -= spare;
        }
    }

    /// What the men asked for, in a form that does not depend on their order.
    pub fn demands(&self) -> [SquareSet; 16] {
        let mut demands = self.choices;
        demands[self.men..].fill(SquareSet::EMPTY);
        demands.sort_unstable();
        demands
    }
}
