//! What one search hands on to the next, from a related node.

use super::guesses::{Guesses, NoGuesses};
use super::rules::AbstractRules;
use super::subsumption::SubsumptionTable;

#[derive(Default)]
pub(crate) struct TempoCache<G = NoGuesses> {
    pub(super) rules: AbstractRules<G>,
    /// The states that have no legal node.
    pub(super) nogoods: SubsumptionTable<()>,
    /// How many were ever added.
    pub(super) nogood_count: usize,
}

impl<G: Guesses> TempoCache<G> {
    /// Roughly the bytes that it takes.
    pub(super) fn size(&self) -> usize {
        self.rules.size() + 300 * self.nogood_count
    }
}
