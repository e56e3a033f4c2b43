//! The only place that reads the time.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A source of time, for where the system's will not do: in a browser, or in a test that must not
/// depend on the machine. A running search reads it about every thousand steps.
///
/// Give it to [`Monitor::with_clock`](super::Monitor::with_clock).
pub trait Clock: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The time since some fixed moment. It never runs backwards.
    fn now(&self) -> Duration;
}

#[derive(Debug)]
pub(super) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
