//! A whole run: each line of each source in turn, the messages, Ctrl-C and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chess_core::judge::{self, Error, Stream};
use chess_core::retro::Monitor;
use piece_colors::{Answer, Entry, Fault};

use crate::arguments::Arguments;
use crate::outputs::Outputs;
use crate::progress::Progress;
use crate::source::Source;

/// What shells expect of a program that Ctrl-C has stopped.
const INTERRUPTED: u8 = 130;

/// What the handler of Ctrl-C needs too.
struct Shared {
    monitor: Monitor,
    /// Locked while a problem is being answered.
    outputs: Mutex<Outputs>,
}

struct Run<'a> {
    arguments: &'a Arguments,
    shared: &'a Shared,
    has_failed: bool,
}

pub fn answer_all(arguments: &Arguments, sources: &[Source]) -> ExitCode {
    let outputs = match Outputs::new(arguments) {
        Ok(outputs) => Mutex::new(outputs),
        Err(error) => {
            complain(Error::Write(error));
            return ExitCode::FAILURE;
        }
    };
    let shared = Arc::new(Shared { monitor: Monitor::default(), outputs });
    let handler = Arc::clone(&shared);
    // Without the handler Ctrl-C still ends the program, only with less to show.
    let _ = ctrlc::set_handler(move || handler.interrupt());

    let mut run = Run { arguments, shared: &shared, has_failed: false };
    let answered = sources.iter().try_for_each(|it| run.answer_source(it, sources.len() > 1));
    match shared.outputs().finish().and(answered) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => run.fail(Error::Write(error)),
        _ => {}
    }
    if shared.monitor.is_stopped() { INTERRUPTED } else { run.has_failed.into() }.into()
}

impl Shared {
    fn outputs(&self) -> MutexGuard<'_, Outputs> {
        self.outputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets a running search print what it knows. With none running, or the second time, it exits.
    fn interrupt(&self) {
        let is_second = self.monitor.is_stopped();
        self.monitor.stop();
        match self.outputs.try_lock() {
            Ok(mut outputs) => {
                outputs.finish().unwrap_or_else(|error| complain(Error::Write(error)));
                process::exit(INTERRUPTED.into());
            }
            Err(_) if is_second => process::exit(INTERRUPTED.into()),
            Err(_) => {}
        }
    }
}

impl Run<'_> {
    /// Only a failure to write ends the run.
    fn answer_source(&mut self, source: &Source, is_one_of_several: bool) -> io::Result<()> {
        if self.shared.monitor.is_stopped() {
            return Ok(());
        }
        let place = if is_one_of_several { source.name() + ": " } else { String::new() };
        let result = source.open().map_err(Error::Read).and_then(|mut reader| {
            judge::pipe(|lines| self.answer_lines(lines, &place), &mut reader, &mut io::sink())
        });
        match result {
            Ok(()) => {}
            Err(Error::Write(error)) => return Err(error),
            Err(error) => self.fail(format_args!("{}: {error}", source.name())),
        }
        Ok(())
    }

    fn answer_lines(&mut self, lines: &mut Stream<'_>, place: &str) -> Result<(), Error> {
        while !self.shared.monitor.is_stopped() {
            match lines.line() {
                Ok(None) => break,
                Ok(Some((number, text))) => match self.entry(text) {
                    Ok(None) => {}
                    Ok(Some(entry)) => self.answer(entry).map_err(Error::Write)?,
                    Err(fault) => self.fail(format_args!("{place}{}", Error::at(number, fault))),
                },
                Err(too_long @ Error::Case(..)) => {
                    self.fail(format_args!("{place}{too_long}"));
                    if !lines.skip_line()? {
                        break;
                    }
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn entry(&self, line: &[u8]) -> Result<Option<Entry>, Fault> {
        let entry = self.arguments.grammar().entry(&String::from_utf8_lossy(line))?;
        entry.map(|entry| self.arguments.request().admit(entry)).transpose()
    }

    fn answer(&self, entry: Entry) -> io::Result<()> {
        let mut outputs = self.shared.outputs();
        let (request, monitor) = (self.arguments.request(), &self.shared.monitor);
        let progress = Progress::new(monitor);
        let mut answer = progress.of_search(|| Answer::search(entry, request, monitor));
        progress.of_explanation(|| answer.explain(progress.elapsed(), monitor));
        outputs.add(&answer)
    }

    fn fail(&mut self, message: impl Display) {
        complain(message);
        self.has_failed = true;
    }
}

fn complain(message: impl Display) {
    // If standard error is closed too, the status still tells.
    let _ = writeln!(io::stderr(), "{}: {message}", env!("CARGO_BIN_NAME"));
}
