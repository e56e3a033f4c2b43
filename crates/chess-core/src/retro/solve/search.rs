//! The colorings of a query that are not refuted, and one turn of each kind of work on them.

use rayon::prelude::*;

use super::candidates::{Branch, Branches};
use super::inquiry::Inquiry;
use super::options::Options;
use super::placements::placements;
use super::quota::Quota;
use super::survivor::{Fall, Survivor};
use crate::retro::model::{Cut, Problem, Query, Solution};
use crate::retro::refute::Context;
use crate::{Board, ByColor};

/// A candidate, or `None` for a step that gave none.
type Candidates<'a> = Box<dyn Iterator<Item = Option<Problem>> + 'a>;

pub(super) struct Search<'a> {
    pub inquiry: Inquiry<'a>,
    /// `None` once all colorings have been met.
    candidates: Option<Candidates<'a>>,
    survivors: Vec<Survivor>,
    without_mate: usize,
    /// How many branches were met.
    pub branches: u64,
}

impl<'a> Search<'a> {
    pub fn new(query: &'a Query, options: Options, context: &'a Context<'a>) -> Search<'a> {
        let colorings = |placement: Option<Problem>| {
            let branches = placement.into_iter().flat_map(|it| Branches::new(&it));
            let candidates = branches.map(|branch| match branch {
                Branch::Candidate(coloring) => Some(coloring),
                Branch::Cut(..) => None,
            });
            candidates.chain(placement.is_none().then_some(None))
        };
        Search {
            inquiry: Inquiry::new(query, options, context),
            candidates: Some(Box::new(placements(query).flat_map(colorings))),
            survivors: Vec::new(),
            without_mate: 0,
            branches: 0,
        }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.survivors.iter().map(Survivor::board)
    }

    pub fn survivors(&self) -> usize {
        self.survivors.len()
    }

    /// One more than can be listed is enough to know that the list is cut.
    pub fn is_full(&self) -> bool {
        self.survivors.len() > self.inquiry.quota.colorings
    }

    pub fn wants_colorings(&self) -> bool {
        self.candidates.is_some() && !self.is_full()
    }

    pub fn lists_all_colorings(&self) -> bool {
        self.candidates.is_none() && !self.is_full()
    }

    /// Whether every coloring is refuted.
    pub fn is_empty(&self) -> bool {
        self.candidates.is_none() && self.survivors.is_empty()
    }

    /// Meets about so many more branches, in batches that grow while the candidates keep falling.
    pub fn color(&mut self, branches: u64) {
        const LARGEST_BATCH: usize = 1024;
        let end = self.branches.saturating_add(branches);
        let mut size = self.inquiry.quota.colorings.clamp(1, 16);
        while self.branches < end && self.wants_colorings() {
            let inquiry = &self.inquiry;
            let mut batch = Vec::new();
            while batch.len() < size && self.branches < end {
                let Some(step) = self.candidates.as_mut().and_then(Iterator::next) else {
                    self.candidates = None;
                    break;
                };
                self.branches += 1;
                batch.extend(step);
                if self.branches.is_multiple_of(16) && inquiry.is_over() {
                    break;
                }
            }
            let tested: Vec<_> =
                batch.into_par_iter().map(|it| Survivor::test(it, inquiry)).collect();
            if tested.iter().all(Result::is_err) {
                size = LARGEST_BATCH.min(size * 2);
            }
            for outcome in tested {
                match outcome {
                    Ok(survivor) => self.survivors.push(survivor),
                    Err(fall) => self.without_mate += usize::from(fall == Fall::MissesMate),
                }
            }
            if self.inquiry.is_over() {
                break;
            }
        }
        let has_mate = self.inquiry.query.mate_in.is_some();
        self.inquiry.quota = Quota::new(&self.inquiry.options, has_mate, self.survivors.len());
    }

    /// Works on the survivors that can be listed, and on the one that shows the list to be cut.
    pub fn refute(&mut self, round: u32) {
        self.sift(self.inquiry.quota.colorings + 1, |it, inquiry| it.refute(round, inquiry));
    }

    pub fn prove(&mut self, round: u32) {
        self.sift(self.inquiry.quota.proved_colorings, |it, inquiry| it.prove(round, inquiry));
    }

    /// Works on so many survivors, and drops those that fall.
    fn sift(
        &mut self,
        count: usize,
        work: impl Fn(&mut Survivor, &Inquiry) -> Result<(), Fall> + Sync,
    ) {
        let chosen = self.survivors.par_iter_mut().take(count);
        let falls: Vec<Option<Fall>> = chosen.map(|it| work(it, &self.inquiry).err()).collect();
        self.without_mate += falls.iter().filter(|&&fall| fall == Some(Fall::MissesMate)).count();
        let mut falls = falls.into_iter();
        self.survivors.retain(|_| falls.next().flatten().is_none());
    }

    pub fn has_work(&self) -> bool {
        let Inquiry { quota, options, .. } = &self.inquiry;
        let mut in_play = self.survivors.iter().take(quota.colorings + 1).enumerate();
        self.wants_colorings()
            || in_play.any(|(index, survivor)| {
                survivor.has_work(options.prove && index < quota.proved_colorings, &self.inquiry)
            })
    }

    /// What is known so far. Only the men that a whole list settles are settled.
    pub fn solution(&self) -> Solution {
        let Inquiry { quota, options, query, .. } = &self.inquiry;
        let (mut cuts, mut complete) = (Vec::new(), self.lists_all_colorings());
        let report = |survivor: &Survivor| {
            let (coloring, is_complete) = survivor.report(&mut cuts, &self.inquiry);
            complete &= is_complete;
            coloring
        };
        let colorings: Vec<_> = self.survivors.iter().take(quota.colorings).map(report).collect();
        if self.is_full() {
            let is_at_max = quota.colorings == options.max;
            cuts.push(if is_at_max { Cut::MaxColorings } else { Cut::MemoryForColorings });
        }
        if options.prove && colorings.len() > quota.proved_colorings {
            cuts.push(Cut::MemoryForGames);
        }
        if self.has_work() {
            cuts.push(if self.inquiry.monitor().is_stopped() { Cut::Stopped } else { Cut::Time });
        }
        cuts.sort_unstable();
        cuts.dedup();
        let settled = ByColor::from_fn(|color| {
            let is_certain = self.lists_all_colorings() && !colorings.is_empty();
            let men = if is_certain { query.problem.unknown } else { crate::SquareSet::EMPTY };
            self.boards().fold(men, |men, board| men & board.by_color(color))
        });
        Solution {
            colorings,
            complete,
            lists_all_colorings: self.lists_all_colorings(),
            cuts,
            settled,
            without_mate: self.without_mate,
            blame: Vec::new(),
            query: (*query).clone(),
            hard_won: self.inquiry.hard_won(),
        }
    }
}
