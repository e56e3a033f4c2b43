//! Watching and stopping a search from another thread.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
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
    versions_left: AtomicUsize,
}

struct Observer {
    watch: Box<dyn Fn(&Solution) + Send + Sync + UnwindSafe + RefUnwindSafe>,
    /// When it may be shown the middle of a stage again.
    due: Mutex<Duration>,
}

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
    /// Going through the versions of the problem.
    Varying,
}

impl Default for Monitor {
    fn default() -> Monitor {
        Monitor::with_clock(SystemClock)
    }
}

impl Monitor {
    /// A monitor whose searches measure their time limits by `clock`.
    pub fn with_clock(clock: impl Clock + 'static) -> Monitor {
        let (stopped, phase, colorings_left, versions_left) = Default::default();
        Monitor {
            clock: Box::new(clock),
            observer: None,
            stopped,
            phase,
            colorings_left,
            versions_left,
        }
    }

    /// Has each search show `observer`, between its stages and now and then as games are found,
    /// what it would return if its time ran out.
    #[must_use]
    pub fn with_observer(
        self,
        observer: impl Fn(&Solution) + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) -> Monitor {
        let observer = Observer { watch: Box::new(observer), due: Mutex::default() };
        Monitor { observer: Some(observer), ..self }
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
        if self.versions_left() > 0 {
            return Phase::Varying;
        }
        [Phase::Coloring, Phase::Refuting, Phase::Proving][usize::from(self.phase.load(Relaxed))]
    }

    /// How many of the colorings met so far are not refuted.
    pub fn colorings_left(&self) -> usize {
        self.colorings_left.load(Relaxed)
    }

    /// How many versions wait for their turn in this pass of [`vary`](crate::retro::vary).
    pub fn versions_left(&self) -> usize {
        self.versions_left.load(Relaxed)
    }

    pub(crate) fn report_versions(&self, left: usize) {
        self.versions_left.store(left, Relaxed);
    }

    pub(crate) fn show(&self, solution: impl FnOnce() -> Solution) {
        if let Some(observer) = &self.observer {
            (observer.watch)(&solution());
        }
    }

    /// The same, so seldom that the search gets twenty times as long as the showing.
    pub(crate) fn show_if_due(&self, solution: impl FnOnce() -> Solution) {
        let Some(observer) = &self.observer else { return };
        let (start, mut due) =
            (self.now(), observer.due.lock().unwrap_or_else(PoisonError::into_inner));
        if start >= *due {
            self.show(solution);
            *due = start + 20 * self.now().saturating_sub(start);
        }
    }

    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    pub(crate) fn report(&self, phase: Phase, colorings_left: usize) {
        self.phase.store(phase as u8, Relaxed);
        self.colorings_left.store(colorings_left, Relaxed);
    }
}
