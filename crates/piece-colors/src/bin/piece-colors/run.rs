//! A whole run: the answers and the messages in the order of the lines, and the exit status.

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::arguments::Arguments;
use crate::batch::{self, Job};
use crate::complaint::complain;
use crate::outputs::Outputs;
use crate::progress::Spinner;
use crate::source::Source;
use crate::{interrupt, reader};

/// How often a wait looks up, for Ctrl-C and to show the progress.
const TICK: Duration = Duration::from_millis(50);

struct Run {
    outputs: Outputs,
    has_failed: bool,
}

pub fn answer_all(arguments: &Arguments, sources: Vec<Source>, outputs: Outputs) -> ExitCode {
    interrupt::listen();
    let tasks = reader::start(sources, arguments.grammar(), arguments.request());
    let jobs = batch::start(tasks, arguments.request(), arguments.formats());

    let mut run = Run { outputs, has_failed: false };
    let written = run.write_all(&jobs);
    match run.outputs.finish().and(written) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            run.fail(&format!("cannot write: {error}"));
        }
        _ => {}
    }
    if interrupt::is_requested() { interrupt::STATUS } else { run.has_failed.into() }.into()
}

impl Run {
    /// Only Ctrl-C and a failure to write end the run early.
    fn write_all(&mut self, jobs: &Receiver<Result<Job, String>>) -> io::Result<()> {
        while !interrupt::is_requested() {
            match jobs.recv_timeout(TICK) {
                Ok(Ok(job)) => self.write(&job)?,
                Ok(Err(complaint)) => self.fail(&complaint),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }

    fn write(&mut self, job: &Job) -> io::Result<()> {
        let mut spinner = Spinner::default();
        loop {
            match job.done.recv_timeout(TICK) {
                Ok((report, _lease)) => {
                    drop(spinner);
                    return interrupt::during(|| self.outputs.add(report));
                }
                Err(RecvTimeoutError::Timeout) if interrupt::is_requested() => {
                    job.progress.monitor.stop();
                }
                Err(RecvTimeoutError::Timeout) => spinner.show(&job.progress),
                Err(RecvTimeoutError::Disconnected) => {
                    self.fail("an internal error left a problem without an answer");
                    return Ok(());
                }
            }
        }
    }

    fn fail(&mut self, message: &str) {
        interrupt::during(|| complain(message));
        self.has_failed = true;
    }
}
