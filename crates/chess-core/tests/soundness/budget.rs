//! A limit in steps, which a loaded machine does not change.

use chess_core::retro::{Monitor, Options, StepClock};

/// Runs a search for at most so many `steps`, and tells whether it ended by itself. Call it within
/// [`on_one_thread`].
pub fn within<T>(
    steps: u64,
    mut options: Options,
    search: impl FnOnce(&Options, &Monitor) -> T,
) -> (T, bool) {
    let monitor = Monitor::with_clock(StepClock::default());
    options.time_limit = StepClock::time(steps);
    (search(&options, &monitor), monitor.now() < options.time_limit)
}

/// Keeps the searches of `work` on its own thread, so that they read the clock in a fixed order and
/// a census sees them all.
pub fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}
