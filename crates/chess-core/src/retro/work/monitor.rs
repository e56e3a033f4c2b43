//! Watching and stopping a search from another thread.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::clock::{Clock, SystemClock};
use crate::retro::model::Solution;

/// A window on a running search, its stop button and its clock.
#[derive(Debug)]
pub struct Monitor {
    clock: Box<dyn Clock>,
    observer: Option<Observer>,
    stopped: AtomicBool,
    phase: AtomicU8,
    colorings_left: AtomicUsize,
}

struct Observer(Box<dyn Fn(&Solution) + Send + Sync + UnwindSafe + RefUnwindSafe>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

/// What a search is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Going through the colorings.
    Coloring,
    /// Looking deeper for an argument against those that are left.
    Refuting,
    /// Looking for their games.
    Proving,
}

impl Default for Monitor {
    fn default() -> Monitor {
        Monitor::with_clock(SystemClock)
    }
}

impl Monitor {
    /// A monitor whose searches measure their time limits by `clock`.
    pub fn with_clock(clock: impl Clock + 'static) -> Monitor {
        let (stopped, phase, colorings_left) = Default::default();
        Monitor { clock: Box::new(clock), observer: None, stopped, phase, colorings_left }
    }

    /// Has each search show `observer`, between its stages, what it would return if its time ran out.
    #[must_use]
    pub fn with_observer(
        self,
        observer: impl Fn(&Solution) + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) -> Monitor {
        Monitor { observer: Some(Observer(Box::new(observer))), ..self }
    }

    /// The time on its clock.
    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Makes this search, and any later one, return what is known so far.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`Monitor::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// What the search is doing now.
    pub fn phase(&self) -> Phase {
        [Phase::Coloring, Phase::Refuting, Phase::Proving][usize::from(self.phase.load(Relaxed))]
    }

    /// How many of the colorings met so far are not refuted.
    pub fn colorings_left(&self) -> usize {
        self.colorings_left.load(Relaxed)
    }

    pub(crate) fn show(&self, solution: impl FnOnce() -> Solution) {
        if let Some(Observer(observer)) = &self.observer {
            observer(&solution());
        }
    }

    pub(crate) fn report(&self, phase: Phase, colorings_left: usize) {
        self.phase.store(phase as u8, Relaxed);
        self.colorings_left.store(colorings_left, Relaxed);
    }
}
