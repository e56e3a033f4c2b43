//! What one search hands on to the next, from a related node.

use super::rules::AbstractRules;
use super::subsumption::SubsumptionTable;

#[derive(Default)]
pub(crate) struct TempoCache {
    pub(super) rules: AbstractRules,
    /// The states that have no legal node.
    pub(super) dead_ends: SubsumptionTable<()>,
    /// How many were ever added.
    pub(super) dead_end_count: usize,
}

impl TempoCache {
    /// Roughly the bytes that it takes.
    pub(super) fn size(&self) -> usize {
        self.rules.size() + 300 * self.dead_end_count
    }
}
