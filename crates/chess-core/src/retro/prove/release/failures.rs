//! What a release does when real men cannot follow a line of sketches.
//!
//! It abandons the line from the failing move on, and makes its like dearer. Other men might have
//! followed it, so such a search can miss a way that exists.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::precedents::Precedents;
use crate::retro::analysis::Action;
use crate::retro::prove::weights::releasing::{BLAME, CONDEMNATION, MISS, MOST_MISSES};
use crate::retro::refute::{Backtracking, Lead, Search};

/// The search of a release.
pub(super) type Guesswork<'a> = Search<'a, Precedents, Failures>;

/// A *jam* is a group of the agenda: the sketches with the same men shut in.
#[derive(Default)]
pub(super) struct Failures {
    abandoned: FxHashSet<usize>,
    /// By visit, some leads that were dropped for its sake, to take up if it is abandoned.
    dropped: FxHashMap<usize, Vec<Lead>>,
    /// By jam and action, how often real men could not follow it.
    blames: FxHashMap<(usize, Action), u32>,
    /// By jam, how often the rules refuted real men in it.
    refutations: FxHashMap<usize, u32>,
    /// By jam, how often real men could not get any further from it.
    misses: FxHashMap<usize, u32>,
}

impl Backtracking for Failures {
    fn is_abandoned(&self, visit: usize) -> bool {
        self.abandoned.contains(&visit)
    }

    fn note_dropped(&mut self, lead: Lead, holder: usize) {
        const MOST_KEPT: usize = 4;
        let leads = self.dropped.entry(holder).or_default();
        leads.extend((leads.len() < MOST_KEPT).then_some(lead));
    }

    /// The more often an action has failed, the likelier it is put off.
    fn postponement(&self, jam: usize, action: Action, rng: &mut Rng) -> Option<u16> {
        (rng.u32(..=2 * self.blames.get(&(jam, action))?) > 0).then_some(BLAME)
    }
}

impl Guesswork<'_> {
    /// Abandons a visit that real men could not get to. If that happens often after one jam, they
    /// probably cannot get all over its clouds, and then the visit before is abandoned.
    pub(super) fn note_unreachable(&mut self, visit: usize) {
        let Some((parent, _)) = self.visits()[visit].link else { return self.abandon(visit) };
        let before = &self.visits()[parent as usize];
        let (jam, is_root) = (before.jam, before.link.is_none());
        let misses = self.backtracking.misses.entry(jam).or_default();
        *misses += 1;
        let is_false = *misses > MOST_MISSES && !is_root && self.rng.bool();
        self.raise(jam, MISS);
        self.abandon(if is_false { parent as usize } else { visit });
    }

    /// Abandons a visit at which the rules refuted the real men, and makes all of its jam dearer.
    pub(super) fn note_refuted(&mut self, visit: usize) {
        let jam = self.visits()[visit].jam;
        *self.backtracking.refutations.entry(jam).or_default() += 1;
        self.raise(jam, CONDEMNATION);
        self.abandon(visit);
    }

    /// How often that has happened in the jam of a visit.
    pub(super) fn refutations(&self, visit: usize) -> u32 {
        self.backtracking.refutations.get(&self.visits()[visit].jam).copied().unwrap_or(0)
    }

    /// Gives up a visit and all that were reached through it.
    fn abandon(&mut self, visit: usize) {
        if let Some((parent, action)) = self.visits()[visit].link {
            let jam = self.visits()[parent as usize].jam;
            *self.backtracking.blames.entry((jam, action)).or_default() += 1;
        }
        for later in visit..self.visits().len() {
            let is_cut_off = |(parent, _)| self.backtracking.is_abandoned(parent as usize);
            if later == visit || self.visits()[later].link.is_some_and(is_cut_off) {
                self.backtracking.abandoned.insert(later);
                let leads = self.backtracking.dropped.remove(&later);
                leads.into_iter().flatten().for_each(|lead| self.resume(lead));
            }
        }
    }
}
