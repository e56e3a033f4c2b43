//! The only place that reads the time.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A source of time, for where the system's will not do: in a browser, or in a test that must not
/// depend on the machine. A running search reads it about every thousand steps.
///
/// Give it to [`Monitor::with_clock`](super::Monitor::with_clock).
pub trait Clock: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The time since some fixed moment. It never runs backwards.
    fn now(&self) -> Duration;
}

pub(super) const STEPS_BETWEEN_READINGS: u64 = 1024;

/// A clock that goes by counted work: each reading stands for the steps since the last one. A search
/// that runs on one thread then ends at the same point on any machine.
#[derive(Debug, Default)]
pub struct StepClock(AtomicU64);

impl StepClock {
    /// About what a step takes.
    const NANOSECONDS_A_STEP: u64 = 40;

    /// The time that it shows after so many steps.
    pub fn time(steps: u64) -> Duration {
        Duration::from_nanos(steps.saturating_mul(StepClock::NANOSECONDS_A_STEP))
    }

    /// The steps after which it shows this time.
    pub fn steps(time: Duration) -> u64 {
        time.as_nanos() as u64 / StepClock::NANOSECONDS_A_STEP
    }
}

impl Clock for StepClock {
    fn now(&self) -> Duration {
        StepClock::time(self.0.fetch_add(STEPS_BETWEEN_READINGS, Relaxed))
    }
}

#[derive(Debug)]
pub(super) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
