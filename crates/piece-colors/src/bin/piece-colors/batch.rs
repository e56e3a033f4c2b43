//! Answers several problems at once, and queues their reports in the order of the lines.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::arguments::Arguments;
use crate::complaint::Notice;
use crate::cores::{Cores, Lease};
use crate::interrupt::{self, TICK};
use crate::progress::Progress;
use crate::reader::Task;
use crate::report::Rendered;

/// How many reports may wait behind a hard problem.
const MOST_WAITING: usize = 256;
/// A report of more bytes keeps its core idle until it is written, which bounds the memory.
const LARGE: usize = 64 << 10;
/// A problem comes alone if no other follows within this time.
const COMPANY: Duration = Duration::from_millis(5);

/// A problem that has been started.
pub struct Job {
    pub place: String,
    pub progress: Arc<Progress>,
    pub done: Receiver<(Rendered, Option<Lease>)>,
}

/// Starts working through the tasks. Each becomes a job, or stays a notice. After Ctrl-C no job
/// is started, and the queue ends by telling what is left.
pub fn start(tasks: Receiver<Task>, asked: Arc<Arguments>) -> Receiver<Result<Job, Notice>> {
    let (jobs, queue) = mpsc::sync_channel(MOST_WAITING);
    thread::spawn(move || {
        let (mut cores, mut next, mut last_place) = (Cores::new(), None, None);
        loop {
            let task = match next.take().map_or_else(|| tasks.recv_timeout(TICK), Ok) {
                Ok(task) => Some(task),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            cores.wait();
            if interrupt::is_requested() {
                return jobs.send(Err(unanswered_after(last_place)));
            }
            let Some(task) = task else { continue };
            let comes_alone = || {
                next = tasks.recv_timeout(COMPANY).ok();
                // Two cores would read the count of steps in any order.
                next.is_none() && asked.steps.is_none()
            };
            jobs.send(task.map(|problem| {
                last_place = Some(problem.place.clone());
                let (progress, asked) =
                    (Arc::new(Progress::new(asked.steps.is_some())), asked.clone());
                let (sender, done) = mpsc::channel();
                let job = Job { place: problem.place.clone(), progress: progress.clone(), done };
                cores.start(comes_alone, move |lease| {
                    let report = Rendered::new(problem, &asked, &progress);
                    let kept = (report.size() > LARGE).then_some(lease);
                    // The run may have ended meanwhile.
                    let _ = sender.send((report, kept));
                });
                job
            }))?;
        }
    });
    queue
}

fn unanswered_after(place: Option<String>) -> Notice {
    let after = place.map(|place| format!(" after {place}")).unwrap_or_default();
    Notice::Remark(format!("interrupted: nothing{after} is answered"))
}
