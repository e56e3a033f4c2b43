//! Lends the cores to problems: all of them to a problem that comes alone, else one to each.
//!
//! Problems never share a pool. A thread that waited for part of one problem would take up
//! another, and could not come back before the first one's time is over.

use std::cell::OnceCell;
use std::sync::mpsc::{self, Receiver, Sender};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// As much as a main thread has.
const STACK: usize = 8 << 20;

/// The cores, as many as `RAYON_NUM_THREADS` allows.
pub struct Cores {
    all: ThreadPool,
    /// Each is started when it is first needed.
    singles: Vec<OnceCell<ThreadPool>>,
    idle: Vec<usize>,
    returns: Sender<usize>,
    returned: Receiver<usize>,
}

/// Some cores, which are idle again when this is dropped.
pub struct Lease {
    cores: Vec<usize>,
    returns: Sender<usize>,
}

impl Cores {
    pub fn new() -> Cores {
        let (all, (returns, returned)) = (pool(ThreadPoolBuilder::new()), mpsc::channel());
        let idle: Vec<usize> = (0..all.current_num_threads()).collect();
        let singles = idle.iter().map(|_| OnceCell::new()).collect();
        Cores { all, singles, idle, returns, returned }
    }

    /// Waits until a core is idle.
    pub fn wait(&mut self) {
        if self.idle.is_empty() {
            self.idle.extend(self.returned.recv());
        }
        self.idle.extend(self.returned.try_iter());
    }

    /// Waits for a core and starts the work there. If all are idle, it is asked whether the work
    /// `comes_alone`, and then gets them all.
    pub fn start(
        &mut self,
        comes_alone: impl FnOnce() -> bool,
        work: impl FnOnce(Lease) + Send + 'static,
    ) {
        self.wait();
        let count = self.singles.len();
        let takes_all = self.idle.len() == count && (count == 1 || comes_alone());
        let cores = self.idle.split_off(if takes_all { 0 } else { self.idle.len() - 1 });
        let pool = if takes_all {
            &self.all
        } else {
            self.singles[cores[0]].get_or_init(|| pool(ThreadPoolBuilder::new().num_threads(1)))
        };
        let lease = Lease { cores, returns: self.returns.clone() };
        pool.spawn(move || work(lease));
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        for &core in &self.cores {
            // After the last problem nobody waits for a core.
            let _ = self.returns.send(core);
        }
    }
}

fn pool(builder: ThreadPoolBuilder) -> ThreadPool {
    // A panic has printed its message, and costs one answer instead of the whole batch.
    builder.stack_size(STACK).panic_handler(drop).build().expect("a thread can be started")
}
