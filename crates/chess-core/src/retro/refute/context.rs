//! What all searches on one problem share.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::history_cache::HistoryCache;
use crate::retro::dead::Helpmates;
use crate::retro::work::{Deadline, Monitor};

pub(crate) struct Context<'a> {
    pub deadline: Deadline<'a>,
    pub(super) histories: HistoryCache,
    pub helpmates: Helpmates<'a>,
    /// Whether a claim fell because a dead position would have ended the game.
    pub applies_dead_rule: AtomicBool,
}

impl<'a> Context<'a> {
    pub fn new(time_limit: Duration, monitor: &'a Monitor) -> Context<'a> {
        let deadline = Deadline::after(time_limit, monitor);
        let (histories, applies_dead_rule) = Default::default();
        Context { deadline, histories, helpmates: Helpmates::new(deadline), applies_dead_rule }
    }

    pub fn is_over(&self) -> bool {
        self.deadline.is_over()
    }
}
