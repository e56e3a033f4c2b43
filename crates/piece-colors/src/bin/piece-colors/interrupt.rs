//! Ctrl-C, and `kill`. The first lets the run write what it has; the second ends it at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often a wait looks up, for Ctrl-C and to show the progress.
pub const TICK: Duration = Duration::from_millis(50);

/// The signal that has come, or 0.
static SIGNAL: AtomicUsize = AtomicUsize::new(0);
static IS_NEXT_FATAL: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, &IS_NEXT_FATAL)
            .and_then(|_| flag::register_usize(signal, &SIGNAL, signal as usize))
            .expect("these signals can be caught");
    }
}

pub fn is_requested() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// Whether a further signal ends the program on the spot. The first does not set this itself,
/// since `timeout` sends each signal twice.
pub fn set_next_fatal(is_fatal: bool) {
    IS_NEXT_FATAL.store(is_fatal, SeqCst);
}

/// Ends the program by the signal, if one has come. After a mere exit status a shell's loop would
/// go on.
pub fn obey() {
    if is_requested() {
        low_level::emulate_default_handler(SIGNAL.load(SeqCst) as i32)
            .expect("the signal is known");
    }
}
