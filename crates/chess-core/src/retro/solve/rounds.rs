//! Shares the time among coloring, refuting and proving.
//!
//! The work goes in rounds. Each gives every open question one turn at twice the effort of the
//! round before, so no hard question starves another. Effort is counted, not timed, and results
//! are gathered in order, so neither the clock nor the number of cores changes what is found.

use rayon::prelude::*;

use super::candidates::{Branch, Branches};

use super::inquiry::Inquiry;
use super::options::Options;
use super::survivor::Survivor;
use crate::retro::model::{Problem, Solution};
use crate::retro::work::{Monitor, Phase};

/// Effort stops doubling here, so that shifts cannot overflow; no clock lets a search get this far.
const LAST_ROUND: u32 = 30;

/// Finds the colorings of a problem that are not refuted, and a game for each. It uses all cores.
///
/// See the [module](crate::retro) for an example.
pub fn solve(problem: &Problem, options: &Options, monitor: &Monitor) -> Solution {
    let inquiry = Inquiry::new(options.time_limit, monitor);
    let branches = Some(Branches::new(problem));
    let mut search = Search { options, inquiry, branches, survivors: Vec::new() };
    for round in 0..=LAST_ROUND {
        search.color(round);
        search.refute(round);
        if options.prove {
            search.prove(round);
        }
        if search.inquiry.is_over() || !search.has_work() {
            break;
        }
    }
    search.into_solution()
}

struct Search<'a> {
    options: &'a Options,
    inquiry: Inquiry<'a>,
    /// `None` once all colorings have been met.
    branches: Option<Branches>,
    survivors: Vec<Survivor>,
}

impl Search<'_> {
    /// One more than can be listed is enough to know that the list is cut.
    fn wants_colorings(&self) -> bool {
        self.branches.is_some() && self.survivors.len() <= self.options.max
    }

    /// Meets more colorings, in batches that grow while the candidates keep falling.
    fn color(&mut self, round: u32) {
        const LARGEST_BATCH: usize = 1024;
        let (mut batch, mut quota) = (16, 16_384u64 << round);
        while quota > 0 && self.wants_colorings() {
            self.inquiry.monitor().report(Phase::Coloring, self.survivors.len());
            let branches: Vec<Branch> = self.branches.iter_mut().flatten().take(batch).collect();
            if branches.len() < batch {
                self.branches = None;
            }
            let test = |branch| match branch {
                Branch::Candidate(coloring) => {
                    Survivor::test(coloring, self.options, &self.inquiry)
                }
                Branch::Cut(..) => None,
            };
            let standing: Vec<Survivor> = branches.into_par_iter().filter_map(test).collect();
            quota = quota.saturating_sub(batch as u64);
            if standing.is_empty() {
                batch = LARGEST_BATCH.min(batch * 2);
            }
            self.survivors.extend(standing);
            if self.inquiry.is_over() {
                break;
            }
        }
    }

    fn refute(&mut self, round: u32) {
        self.inquiry.monitor().report(Phase::Refuting, self.survivors.len());
        let retest = |survivor: Survivor| survivor.retest(self.options, round, &self.inquiry);
        let waiting = self.survivors.split_off(self.in_play().len());
        self.survivors =
            std::mem::take(&mut self.survivors).into_par_iter().filter_map(retest).collect();
        self.survivors.extend(waiting);
    }

    fn prove(&mut self, round: u32) {
        self.inquiry.monitor().report(Phase::Proving, self.survivors.len());
        let listed = self.survivors.par_iter_mut().take(self.options.max);
        listed.for_each(|survivor| survivor.prove(self.options, round, &self.inquiry));
    }

    /// The survivors that can be listed, and the one that shows the list to be cut.
    fn in_play(&self) -> &[Survivor] {
        &self.survivors[..self.survivors.len().min(self.options.max.saturating_add(1))]
    }

    fn has_work(&self) -> bool {
        let mut listed = self.survivors.iter().take(self.options.max);
        self.wants_colorings()
            || self.in_play().iter().any(|survivor| survivor.can_refute_more(self.options))
            || (self.options.prove && listed.any(|survivor| survivor.can_prove_more(self.options)))
    }

    fn into_solution(self) -> Solution {
        let Search { options, inquiry, branches, survivors } = self;
        let lists_all_colorings = branches.is_none() && survivors.len() <= options.max;
        let complete = lists_all_colorings
            && survivors.iter().all(|survivor| survivor.lists_all_last_moves(options));
        let listed = survivors.into_iter().take(options.max);
        let colorings = listed.map(|survivor| survivor.into_coloring(options)).collect();
        let hard_won = inquiry.hard_won.into_inner().unwrap_or_default();
        Solution { colorings, complete, lists_all_colorings, hard_won }
    }
}
