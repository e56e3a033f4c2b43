//! A whole run: the answers and the messages in the order of the lines, and the exit status.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;

use crate::arguments::Arguments;
use crate::batch::{self, Job};
use crate::complaint::Notice;
use crate::interrupt::{self, TICK};
use crate::outputs::Outputs;
use crate::progress::Spinner;
use crate::reader;
use crate::source::Source;

pub fn answer_all(arguments: Arguments, sources: Vec<Source>, mut outputs: Outputs) -> ExitCode {
    interrupt::listen();
    let tasks = reader::start(sources, arguments.grammar(), arguments.request());
    for job in batch::start(tasks, Arc::new(arguments)) {
        match job {
            Ok(job) => write(&job, &mut outputs),
            Err(notice) => outputs.tell(&notice),
        }
        if !outputs.want_more() {
            break;
        }
    }
    // For a moment each file has a temporary name, which must not stay behind.
    interrupt::set_next_fatal(false);
    let has_succeeded = outputs.finish();
    interrupt::obey();
    if has_succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn write(Job { place, progress, done }: &Job, outputs: &mut Outputs) {
    let mut spinner = Spinner::default();
    let finished = loop {
        let is_stopping = interrupt::is_requested();
        if is_stopping {
            progress.monitor.stop();
        }
        match done.recv_timeout(TICK) {
            Ok(finished) => break Some(finished),
            Err(RecvTimeoutError::Timeout) if is_stopping => interrupt::set_next_fatal(true),
            Err(RecvTimeoutError::Timeout) => spinner.show(progress),
            Err(RecvTimeoutError::Disconnected) => break None,
        }
    };
    drop(spinner);
    let Some((report, _lease)) = finished else {
        let message = format!("{place}: an internal error left the problem without an answer");
        return outputs.tell(&Notice::Fault(message));
    };
    outputs.add(report);
}
