//! A terminal, pipe or device, whose reader may never read.
//!
//! A thread of its own does the writing, so that after Ctrl-C the run can leave it stuck and still
//! save its files.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::interrupt::{self, TICK};

/// How long a write may take after Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(800);

pub struct Stream {
    texts: Sender<String>,
    results: Receiver<io::Result<()>>,
}

impl Stream {
    pub fn new(mut writer: impl Write + Send + 'static) -> Stream {
        let ((texts, queue), (done, results)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || {
            queue.iter().try_for_each(|text| {
                done.send(writer.write_all(text.as_bytes()).and_then(|()| writer.flush()))
            })
        });
        Stream { texts, results }
    }

    /// Returns when the text is through. After an error the stream is of no more use.
    pub fn write(&mut self, text: String) -> io::Result<()> {
        self.texts.send(text).map_err(io::Error::other)?;
        loop {
            let is_last_wait = interrupt::is_requested();
            match self.results.recv_timeout(if is_last_wait { PATIENCE } else { TICK }) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if !is_last_wait => {}
                Err(_) => return Err(io::Error::new(ErrorKind::TimedOut, "it is not being read")),
            }
        }
    }
}
