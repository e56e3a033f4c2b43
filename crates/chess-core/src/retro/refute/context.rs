//! What all searches on one problem share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;

use super::corridor::Corridors;
use super::history_cache::{Histories, HistoryCache};
use super::tempo::PausedSearches;
use crate::retro::algo::fingerprint;
use crate::retro::dead::Helpmates;
use crate::retro::work::{Deadline, Monitor};

#[derive(Clone)]
pub(crate) struct Context<'a> {
    pub deadline: Deadline<'a>,
    histories: Arc<HistoryCache>,
    pub(super) searches: Arc<PausedSearches>,
    pub corridors: Arc<Corridors>,
    pub helpmates: Arc<Helpmates<'a>>,
    /// Whether a claim fell because a dead position would have ended the game.
    pub applies_dead_rule: Arc<AtomicBool>,
    /// Whether games are made short. That is most of the work on a light position.
    pub shortens_games: bool,
    seed: u64,
}

impl<'a> Context<'a> {
    pub fn new(time_limit: Duration, monitor: &'a Monitor) -> Context<'a> {
        let deadline = Deadline::after(time_limit, monitor);
        let (histories, searches, corridors, applies_dead_rule) = Default::default();
        let helpmates = Arc::new(Helpmates::new(deadline));
        Context {
            deadline,
            histories,
            searches,
            corridors,
            helpmates,
            applies_dead_rule,
            shortens_games: true,
            seed: 0,
        }
    }

    pub fn with_seed(self, seed: u64) -> Context<'a> {
        Context { seed, ..self }
    }

    /// The same caches, for games that nobody will read.
    pub fn without_shortening(&self) -> Context<'a> {
        Context { shortens_games: false, ..self.clone() }
    }

    /// The same caches, for a search that also ends once it is `cancelled`.
    pub fn until(&self, cancelled: &'a AtomicBool) -> Context<'a> {
        let mut context = self.clone();
        context.deadline.cancelled = Some(cancelled);
        context
    }

    pub fn histories(&self) -> Histories<'_> {
        Histories { cache: &self.histories, deadline: self.deadline }
    }

    /// The random draws of the search with this number.
    pub fn rng(&self, number: u64) -> Rng {
        Rng::with_seed(fingerprint((self.seed, number)))
    }

    pub fn is_over(&self) -> bool {
        self.deadline.is_over()
    }
}
