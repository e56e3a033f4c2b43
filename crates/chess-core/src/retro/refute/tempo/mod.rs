//! Tempo.
//!
//! This is the argument of [retraction](super::retraction), made on [abstract states](AbstractState).
//! A game that reaches a node passes, read backwards, from state to state until one that has the
//! initial array, and the [`rules`] refute none of them on the way. So if the states run out before
//! that, there is no game. A state that another [subsumes](subsumption) is skipped, since whatever
//! comes before it comes before the other too.
//!
//! Where one side has only a few pawn steps to take back, the other's officers may wander in millions
//! of ways meanwhile. The states tell these apart by little more than how many moves each officer has
//! made, and so they are few.
//!
//! The [`search`] builds a [`graph`] of states. Its order, which the [`open_list`], [`novelty`] and
//! [`weights`] decide, has no part in the argument. It finds the way out sooner, if there is one. In the
//! first round room is enough once its steps are spent, and later it goes on to [`exhaustion`].

mod audit;
mod cache;
mod exhaustion;
mod graph;
mod novelty;
mod open_list;
mod rules;
mod search;
mod subsumption;
#[cfg(test)]
mod test_effort;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use audit::refutes_any;
pub(crate) use cache::TempoCache;
pub(crate) use exhaustion::{PausedSearches, WayOut};
pub(crate) use search::{Selective, TempoSearch};
pub(crate) use weights::Weights;

use self::search::Exhaustive;
use crate::retro::analysis::{AbstractState, FREEDOM};
use crate::retro::model::Node;
use crate::retro::work::{Effort, Finding, Halt, Limit};

/// Whether a node has room and no caged man, so that a search would stop at once.
pub(crate) fn is_open(node: &Node) -> bool {
    AbstractState::of(node).relax(FREEDOM).is_open()
}

/// Whether more men are caged than play is apt to leave so. A man who checks may only seem free, so
/// it is enough if that holds of every node before a check.
pub(crate) fn has_many_caged(node: &Node) -> bool {
    const MANY: usize = 4;
    let has_many = |node: &Node| AbstractState::of(node).relax(FREEDOM).caged >= MANY;
    has_many(node) || (node.is_check() && node.predecessors().all(|(_, before)| has_many(&before)))
}

/// Passes a node once a state before it is open, or `patience` steps after one has room. With a
/// `cache`, it builds on earlier searches and adds to it for later ones.
pub(super) fn test(
    node: &Node,
    patience: u64,
    mut cache: Option<&mut TempoCache>,
    effort: &mut Effort,
) -> Finding {
    if is_open(node) {
        return Ok(());
    }
    let (start, known) = (effort.spent(), cache.as_deref_mut().map(std::mem::take));
    let rng = fastrand::Rng::with_seed(0);
    let mut search =
        TempoSearch::new(node, Weights::PLAIN, rng, known.unwrap_or_default(), effort)?;
    let finding = find_room(&mut search, node, patience, effort);
    if let Some(cache) = cache {
        if finding.is_ok() {
            // As much again often finishes all side lines, which the next nodes asked about are on.
            search.finish_tight_lines(&mut effort.share(effort.spent() - start));
        }
        *cache = search.into_cache();
    }
    finding
}

fn find_room(
    search: &mut TempoSearch<Exhaustive>,
    node: &Node,
    patience: u64,
    effort: &mut Effort,
) -> Finding {
    let mut end = None;
    loop {
        let visit = match search.next_or_refute(node, effort) {
            Err(Halt::GaveUp(Limit::Steps | Limit::Memory)) if end.is_some() => return Ok(()),
            visit => search.visit(visit?),
        };
        if visit.has_room {
            end.get_or_insert(effort.spent() + patience);
        }
        if visit.is_open || end.is_some_and(|end| effort.spent() >= end) {
            return Ok(());
        }
    }
}
