//! The search of the later rounds, which nothing but an open state satisfies.
//!
//! It is paused between rounds, and the prover takes it over once it has found such a state. Its
//! course depends on its node alone, so one that was taken over, or thrown away for want of memory, is
//! run again and finds the same.

use std::sync::{Arc, Mutex, MutexGuard};

use fastrand::Rng;

use super::cache::TempoCache;
use super::has_many_caged;
use super::search::{Exhaustive, MOST_BYTES, Selective, TempoSearch};
use super::weights::Weights;
use crate::retro::model::{Key, Node};
use crate::retro::refute::history_cache::Histories;
use crate::retro::work::{Effort, Finding, Halt, Limit};

/// How many may be paused. Together they get the memory of one that runs, or half of it once that
/// has taken half of its own.
const MOST_SEARCHES: usize = 64;

/// A search that has just come to an open state.
pub(crate) struct WayOut {
    pub search: TempoSearch<Selective>,
    pub visit: u32,
    /// The steps that it took.
    pub spent: u64,
}

/// How far the search from one node has come.
#[derive(Default)]
struct Progress {
    /// `None` before it starts, and once it can be of no more use.
    search: Option<TempoSearch<Exhaustive>>,
    /// The steps spent before its latest visit, and with it. It pauses only between visits.
    spent: (u64, u64),
    /// An open visit, or why there will be none.
    end: Option<Finding<u32>>,
}

struct Paused {
    key: Key,
    progress: Arc<Mutex<Progress>>,
    /// The most steps that are known to be too few, which can be read while the search runs.
    too_few: u64,
}

/// The least recently used first. Whoever asks about a node waits for another who is searching from it.
#[derive(Default)]
pub(crate) struct PausedSearches(Mutex<Vec<Paused>>);

impl PausedSearches {
    /// Passes a node once a state before it is open, within so many `steps` from the start.
    pub fn test(&self, node: &Node, steps: u64, histories: Histories) -> Finding {
        let finding =
            self.with(node, |progress| self.advance(progress, node, steps, histories).map(drop));
        if finding == Err(Limit::Steps.into())
            && let Some(paused) = self.list().iter_mut().find(|it| it.key == node.key())
        {
            paused.too_few = paused.too_few.max(steps);
        }
        finding
    }

    /// Whether that test runs out of steps. If an earlier one has shown it, this waits for nobody.
    pub fn outlasts(&self, node: &Node, steps: u64, histories: Histories) -> bool {
        let is_known = self.list().iter().any(|it| it.key == node.key() && it.too_few >= steps);
        is_known || self.test(node, steps, histories) == Err(Limit::Steps.into())
    }

    /// The search of that test, if it passes. One that was taken over before is run again.
    pub fn take_over(&self, node: &Node, steps: u64, histories: Histories) -> Option<WayOut> {
        self.with(node, |progress| {
            let visit = self.advance(progress, node, steps, histories).ok()?;
            if progress.search.is_none() {
                *progress = Progress::default();
                self.advance(progress, node, steps, histories).ok()?;
            }
            Some(WayOut {
                search: progress.search.take()?.into_selective(),
                visit,
                spent: progress.spent.1,
            })
        })
    }

    /// The open visit, if the search gets there within `steps`.
    fn advance(
        &self,
        progress: &mut Progress,
        node: &Node,
        steps: u64,
        histories: Histories,
    ) -> Finding<u32> {
        let effort = &mut Effort::new(u64::MAX, histories.deadline);
        effort.spend(progress.spent.1)?;
        let mut is_large = false;
        while progress.end.is_none() && progress.spent.1 <= steps {
            progress.end = progress.next_visit(node, histories, effort).transpose();
            progress.spent = (progress.spent.1, effort.spent());
            if !is_large && progress.size() > MOST_BYTES / 2 {
                is_large = true;
                keep_within(&mut self.list(), MOST_BYTES / 2);
            }
        }
        match &progress.end {
            Some(Err(Halt::GaveUp(Limit::Time))) => {
                *progress = Progress::default();
                Err(Limit::Time.into())
            }
            Some(end) if progress.spent.0 <= steps => end.clone(),
            _ => Err(Limit::Steps.into()),
        }
    }

    fn list(&self) -> MutexGuard<'_, Vec<Paused>> {
        self.0.lock().expect("nothing panics while it holds the list")
    }

    fn with<T>(&self, node: &Node, work: impl FnOnce(&mut Progress) -> T) -> T {
        let progress = {
            let (mut list, key) = (self.list(), node.key());
            let known = list.extract_if(.., |it| it.key == key).next();
            let paused = known.unwrap_or(Paused { key, progress: Arc::default(), too_few: 0 });
            let progress = Arc::clone(&paused.progress);
            list.push(paused);
            progress
        };
        let result = work(&mut progress.lock().expect("no search panics"));
        keep_within(&mut self.list(), MOST_BYTES);
        result
    }
}

/// Throws away the least recently used searches. Those that are running count for nothing.
fn keep_within(list: &mut Vec<Paused>, bytes: usize) {
    let size = |Paused { progress, .. }: &Paused| progress.try_lock().map_or(0, |it| it.size());
    while list.len() > MOST_SEARCHES || list.iter().map(size).sum::<usize>() > bytes {
        list.remove(0);
    }
}

impl Progress {
    fn size(&self) -> usize {
        self.search.as_ref().map_or(0, TempoSearch::size)
    }

    /// Goes on to one more visit, and returns it if it is open.
    fn next_visit(
        &mut self,
        node: &Node,
        histories: Histories,
        effort: &mut Effort,
    ) -> Finding<Option<u32>> {
        let mut search = match self.search.take() {
            Some(search) => search,
            None => TempoSearch::new(
                node,
                if has_many_caged(node) { Weights::PLAIN } else { Weights::FEW_CAGED },
                Rng::with_seed(0),
                TempoCache::default(),
                effort,
            )?,
        };
        let visit = search.next_or_refute(node, effort)?;
        let is_open = search.visit(visit).is_open;
        let stands = search.spot_check(visit, is_open, histories, effort)?;
        self.search = Some(search);
        Ok((is_open && stands).then_some(visit))
    }
}
