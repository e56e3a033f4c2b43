//! Ctrl-C. The first lets the running search print what it knows; the second ends the program.

use std::process;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// What shells expect of a program that Ctrl-C has stopped.
pub const STATUS: u8 = 130;
/// A write that is still not through after this long has a reader who does not read.
const PATIENCE: Duration = Duration::from_millis(800);

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
/// Counts the starts and the ends of writes, so it is odd during one.
static WRITES: AtomicU64 = AtomicU64::new(0);

pub fn listen() {
    // Without the handler Ctrl-C still ends the program, only with less to show.
    let _ = ctrlc::set_handler(|| {
        if IS_REQUESTED.swap(true, Relaxed) {
            process::exit(STATUS.into());
        }
        thread::spawn(exit_if_stuck);
    });
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}

/// Runs a write that Ctrl-C may abandon.
pub fn during<T>(write: impl FnOnce() -> T) -> T {
    WRITES.fetch_add(1, Relaxed);
    let result = write();
    WRITES.fetch_add(1, Relaxed);
    result
}

fn exit_if_stuck() {
    loop {
        let before = WRITES.load(Relaxed);
        let is_writing = before % 2 == 1;
        thread::sleep(if is_writing { PATIENCE } else { PATIENCE / 16 });
        if is_writing && WRITES.load(Relaxed) == before {
            process::exit(STATUS.into());
        }
    }
}
