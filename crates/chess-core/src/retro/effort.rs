//! Counted work.

use super::context::Context;

/// A search ran out of steps or of time. It has shown nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Exhausted;

/// An allowance of steps, which also looks at the clock now and then.
pub(super) struct Effort<'a> {
    context: &'a Context<'a>,
    spent: u64,
    allowed: u64,
}

impl<'a> Effort<'a> {
    pub fn new(allowed: u64, context: &'a Context<'a>) -> Effort<'a> {
        Effort { context, spent: 0, allowed }
    }

    /// A separate allowance under the same clock.
    pub fn share(&self, allowed: u64) -> Effort<'a> {
        Effort::new(allowed, self.context)
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        const STEPS_BETWEEN_CLOCK_READINGS: u64 = 1024;
        let readings = self.spent / STEPS_BETWEEN_CLOCK_READINGS;
        self.spent += steps;
        if self.spent / STEPS_BETWEEN_CLOCK_READINGS > readings && self.context.is_over() {
            self.allowed = 0;
        }
        if self.spent > self.allowed { Err(Exhausted) } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}
