//! Counted work.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::clock::STEPS_BETWEEN_READINGS;
use super::{Limit, Monitor};

/// Effort stops doubling here, so that shifts cannot overflow; no clock lets a search get this far.
pub(crate) const LAST_ROUND: u32 = 30;

/// The outer stop. Searches count their own work, so that it never changes what they find.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    pub monitor: &'a Monitor,
    end: Duration,
    /// Set by another thread that has made the search needless.
    pub cancelled: Option<&'a AtomicBool>,
}

impl<'a> Deadline<'a> {
    pub fn after(time_limit: Duration, monitor: &'a Monitor) -> Deadline<'a> {
        Deadline { monitor, end: monitor.now().saturating_add(time_limit), cancelled: None }
    }

    pub fn is_over(&self) -> bool {
        self.cancelled.is_some_and(|it| it.load(Relaxed))
            || self.monitor.is_stopped()
            || self.monitor.now() >= self.end
    }
}

/// An allowance of steps, which also looks at the clock now and then.
pub(crate) struct Effort<'a> {
    deadline: Deadline<'a>,
    spent: u64,
    allowed: u64,
    is_late: bool,
}

impl<'a> Effort<'a> {
    pub fn new(allowed: u64, deadline: Deadline<'a>) -> Effort<'a> {
        Effort { deadline, spent: 0, allowed, is_late: false }
    }

    /// A separate allowance under the same clock.
    pub fn share(&self, allowed: u64) -> Effort<'a> {
        Effort::new(allowed, self.deadline)
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Limit> {
        let readings = self.spent / STEPS_BETWEEN_READINGS;
        self.spent += steps;
        if self.spent / STEPS_BETWEEN_READINGS > readings {
            self.is_late |= self.deadline.is_over();
        }
        self.check()
    }

    /// Fails if the steps or the time have run out.
    pub fn check(&self) -> Result<(), Limit> {
        if self.is_late {
            Err(Limit::Time)
        } else if self.spent > self.allowed {
            Err(Limit::Steps)
        } else {
            Ok(())
        }
    }

    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}
