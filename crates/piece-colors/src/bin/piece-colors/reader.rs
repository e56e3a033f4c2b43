//! Reads the lines of all sources, a little ahead of the answers.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use chess_core::judge::{self, Error, Stream};
use piece_colors::{Entry, Grammar, Request};

use crate::source::Source;

const MOST_AHEAD: usize = 16;

/// A problem, or the complaint about a line or a file.
pub type Task = Result<Entry, String>;

struct Reader {
    grammar: Grammar,
    request: Request,
    tasks: SyncSender<Task>,
}

/// Starts reading, on a thread that may wait for input as long as it likes.
pub fn start(sources: Vec<Source>, grammar: Grammar, request: Request) -> Receiver<Task> {
    let (tasks, receiver) = mpsc::sync_channel(MOST_AHEAD);
    let reader = Reader { grammar, request, tasks };
    thread::spawn(move || sources.iter().try_for_each(|it| reader.read(it, sources.len() > 1)));
    receiver
}

impl Reader {
    /// Fails only if nobody takes the tasks any more.
    fn read(&self, source: &Source, is_one_of_several: bool) -> Result<(), Error> {
        let place = if is_one_of_several { source.name() + ": " } else { String::new() };
        let read = source.open().map_err(Error::Read).and_then(|mut input| {
            judge::pipe(|lines| self.read_lines(lines, &place), &mut input, &mut io::sink())
        });
        read.or_else(|error| self.send(Err(format!("{}: {error}", source.name()))))
    }

    fn read_lines(&self, lines: &mut Stream<'_>, place: &str) -> Result<(), Error> {
        loop {
            match lines.line() {
                Ok(None) => return Ok(()),
                Ok(Some((number, line))) => {
                    let entry = self.grammar.entry(&String::from_utf8_lossy(line)).transpose();
                    let Some(entry) = entry else { continue };
                    let entry = entry.and_then(|entry| self.request.admit(entry));
                    self.send(entry.map_err(|it| format!("{place}{}", Error::at(number, it))))?;
                }
                Err(too_long @ Error::Case(..)) => {
                    self.send(Err(format!("{place}{too_long}")))?;
                    if !lines.skip_line()? {
                        return Ok(());
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn send(&self, task: Task) -> Result<(), Error> {
        self.tasks.send(task).map_err(|_| Error::Write(io::ErrorKind::BrokenPipe.into()))
    }
}
