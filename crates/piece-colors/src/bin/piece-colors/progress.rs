//! How far a problem has come, and the line on standard error that shows it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use chess_core::retro::{Monitor, Phase, StepClock};
use indicatif::{ProgressBar, ProgressFinish};

/// Work that ends sooner shows nothing.
const NOTICEABLE: Duration = Duration::from_millis(200);

/// The progress on one problem.
pub struct Progress {
    pub monitor: Monitor,
    start: OnceLock<Instant>,
    is_explaining: AtomicBool,
}

impl Progress {
    /// If it `counts_steps`, they take the place of the time.
    pub fn new(counts_steps: bool) -> Progress {
        let monitor = if counts_steps {
            Monitor::with_clock(StepClock::default())
        } else {
            Monitor::default()
        };
        Progress { monitor, start: OnceLock::new(), is_explaining: AtomicBool::new(false) }
    }

    pub fn begin(&self) {
        self.start.get_or_init(Instant::now);
    }

    pub fn begin_explaining(&self) {
        self.is_explaining.store(true, Relaxed);
    }

    fn elapsed(&self) -> Duration {
        self.start.get().map_or(Duration::ZERO, Instant::elapsed)
    }

    fn phase(&self) -> &'static str {
        match self.monitor.phase() {
            _ if self.is_explaining.load(Relaxed) => "explaining",
            Phase::Coloring => "coloring",
            Phase::Refuting => "refuting",
            Phase::Proving => "proving",
            Phase::Varying => "varying",
            _ => "searching",
        }
    }
}

/// A line that only a terminal gets, and that is wiped when this is dropped.
#[derive(Default)]
pub struct Spinner(Option<ProgressBar>);

impl Spinner {
    pub fn show(&mut self, progress: &Progress) {
        let (monitor, time) = (&progress.monitor, progress.elapsed());
        let (noun, left) = match monitor.phase() {
            Phase::Varying => ("versions", monitor.versions_left()),
            _ => ("colorings", monitor.colorings_left()),
        };
        if time >= NOTICEABLE {
            let new = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            let (bar, phase) = (self.0.get_or_insert_with(new), progress.phase());
            bar.set_message(format!("{phase}, {noun} left: {left}, {} s", time.as_secs()));
            bar.tick();
        }
    }
}
