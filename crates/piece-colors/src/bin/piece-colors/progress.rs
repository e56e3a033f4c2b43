//! The line on standard error that shows a long run to be alive.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use chess_core::retro::{Monitor, Phase};
use indicatif::ProgressBar;

/// Work that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(200);

/// The progress on one problem.
pub struct Progress<'a> {
    monitor: &'a Monitor,
    start: Instant,
}

impl<'a> Progress<'a> {
    pub fn new(monitor: &'a Monitor) -> Progress<'a> {
        Progress { monitor, start: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn of_search<T>(&self, work: impl FnOnce() -> T) -> T {
        self.show(work, || match self.monitor.phase() {
            Phase::Refuting => "refuting",
            Phase::Proving => "proving",
            Phase::Coloring => "coloring",
            _ => "searching",
        })
    }

    pub fn of_explanation<T>(&self, work: impl FnOnce() -> T) -> T {
        self.show(work, || "explaining")
    }

    fn show<T>(&self, work: impl FnOnce() -> T, phase: impl Fn() -> &'static str + Send) -> T {
        if !stderr().is_terminal() {
            return work();
        }
        let (working, finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let spinner = ProgressBar::new_spinner();
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    let (left, time) = (self.monitor.colorings_left(), self.start.elapsed());
                    let (phase, seconds) = (phase(), time.as_secs());
                    spinner.set_message(format!("{phase}, colorings left: {left}, {seconds} s"));
                    spinner.tick();
                }
                spinner.finish_and_clear();
            });
            let _working = working;
            work()
        })
    }
}
