//! What all searches on one problem share.

use std::time::Duration;

use super::memory::Memory;
use crate::retro::work::{Deadline, Monitor};

pub(crate) struct Context<'a> {
    pub deadline: Deadline<'a>,
    pub(super) histories: Memory,
}

impl<'a> Context<'a> {
    pub fn new(time_limit: Duration, monitor: &'a Monitor) -> Context<'a> {
        Context { deadline: Deadline::after(time_limit, monitor), histories: Memory::default() }
    }

    pub fn is_over(&self) -> bool {
        self.deadline.is_over()
    }
}
