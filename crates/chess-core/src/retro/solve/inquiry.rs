//! What all questions about one problem share.

use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::retro::model::{Key, Reason};
use crate::retro::refute::Context;
use crate::retro::work::Monitor;

pub(super) struct Inquiry<'a> {
    pub context: Context<'a>,
    /// The refutations that needed more than the least effort.
    pub hard_won: Mutex<FxHashMap<Key, Reason>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(time_limit: Duration, monitor: &'a Monitor) -> Inquiry<'a> {
        Inquiry { context: Context::new(time_limit, monitor), hard_won: Mutex::default() }
    }

    pub fn monitor(&self) -> &Monitor {
        self.context.deadline.monitor
    }

    pub fn is_over(&self) -> bool {
        self.context.is_over()
    }
}
