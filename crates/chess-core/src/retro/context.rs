//! What all searches on one problem share.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::monitor::Monitor;
use super::node::Key;
use super::reason::Reason;
use super::refute::Memory;

/// The clock is the outer stop. Searches count their own work, so that it never changes what they find.
pub(super) struct Context<'a> {
    pub monitor: &'a Monitor,
    pub histories: Memory,
    /// `None` if it is further off than the clock can count.
    deadline: Option<Instant>,
    /// The refutations that needed more than the least effort.
    pub hard_won: Mutex<FxHashMap<Key, Reason>>,
}

impl<'a> Context<'a> {
    pub fn new(time_limit: Duration, monitor: &'a Monitor) -> Context<'a> {
        Context {
            monitor,
            histories: Memory::default(),
            deadline: Instant::now().checked_add(time_limit),
            hard_won: Mutex::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.monitor.is_stopped()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
