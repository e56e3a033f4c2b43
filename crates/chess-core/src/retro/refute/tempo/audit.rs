//! Holds what a search learns against a real game, for the soundness run.
//!
//! A wrong nogood or dead end seldom changes a verdict, since a legal position has many pasts. But
//! it shows as soon as it covers a position that was played.

use fastrand::Rng;

use super::cache::TempoCache;
use super::search::{Exhaustive, TempoSearch};
use super::subsumption::{Domains, label};
use super::weights::Weights;
use crate::retro::analysis::{AbstractState, FREEDOM};
use crate::retro::model::Node;
use crate::retro::refute::history_cache::Histories;
use crate::retro::work::{Effort, Limit};

/// Whether one of some ever earlier `nodes` is refuted by what a search from the latest has learnt
/// in so many `steps`.
pub(crate) fn refutes_any(nodes: &[Node], steps: u64, histories: Histories) -> Result<bool, Limit> {
    let effort = &mut Effort::new(steps, histories.deadline);
    let (rng, cache) = (Rng::with_seed(0), TempoCache::default());
    let mut search = TempoSearch::<Exhaustive>::new(&nodes[0], Weights::PLAIN, rng, cache, effort)?;
    while let Ok(Some(visit)) = search.next(effort)
        && search.spot_check(visit, false, histories, effort).is_ok()
    {}
    let (mut cache, effort) = (search.into_cache(), &mut effort.share(u64::MAX));
    Ok(nodes.iter().any(|node| {
        let state = AbstractState::of(node);
        let relaxed = state.relax(FREEDOM);
        cache.rules.refute(&state, effort)
            || cache.rules.has_door_nogood(&state)
            || cache
                .dead_ends
                .subsumer(&label(&relaxed), &Domains::of(&state, &relaxed), |()| true)
                .is_some()
    }))
}
