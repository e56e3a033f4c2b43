//! Reads the lines of all sources, a little ahead of the answers.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use chess_core::judge::{self, Error, Stream};
use piece_colors::{Entry, Grammar, Request};

use crate::complaint::Notice;
use crate::source::Source;

const MOST_AHEAD: usize = 16;

/// A problem, or what is to be said about a line or a file.
pub type Task = Result<Problem, Notice>;

pub struct Problem {
    pub entry: Entry,
    /// How a message names its line.
    pub place: String,
}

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
        let name = source.name();
        let prefix = if is_one_of_several { format!("{name}: ") } else { String::new() };
        let mut is_blank = true;
        let read = source.open().map_err(Error::Read).and_then(|mut input| {
            let read = |lines: &mut Stream<'_>| {
                is_blank = self.read_lines(lines, &prefix)?;
                Ok(())
            };
            judge::pipe(read, &mut input, &mut io::sink())
        });
        match read {
            Err(error) => self.send(Err(Notice::Fault(format!("{name}: {error}")))),
            // A filter that is given nothing says nothing.
            Ok(()) if is_blank && !source.is_stream() => {
                self.send(Err(Notice::Remark(format!("{name}: there is no problem in it"))))
            }
            Ok(()) => Ok(()),
        }
    }

    /// Returns whether there were only comments and empty lines.
    fn read_lines(&self, lines: &mut Stream<'_>, prefix: &str) -> Result<bool, Error> {
        let mut is_blank = true;
        loop {
            match lines.line() {
                Ok(None) => return Ok(is_blank),
                Ok(Some((number, line))) => {
                    let entry = self.grammar.entry(&String::from_utf8_lossy(line)).transpose();
                    let Some(entry) = entry else {
                        continue;
                    };
                    is_blank = false;
                    let place = format!("{prefix}line {number}");
                    self.send(match entry.and_then(|entry| self.request.admit(entry)) {
                        Ok(entry) => Ok(Problem { entry, place }),
                        Err(fault) => Err(Notice::Fault(format!("{place}: {fault}"))),
                    })?;
                }
                Err(too_long @ Error::Case(..)) => {
                    is_blank = false;
                    self.send(Err(Notice::Fault(format!("{prefix}{too_long}"))))?;
                    if !lines.skip_line()? {
                        return Ok(is_blank);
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
