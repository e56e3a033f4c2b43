//! One output, which takes text until it fails.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind, Write};

use crate::complaint::Notice;
use crate::destination::{Destination, Route};
use crate::replacement::Replacement;
use crate::stream::Stream;

pub struct Target {
    name: String,
    /// A failure drops it, and with it the draft of a file.
    sink: Option<Sink>,
    is_empty: bool,
}

enum Sink {
    Stream(Stream),
    File(Replacement),
}

impl Target {
    pub fn stream(name: &str, writer: impl Write + Send + 'static) -> Target {
        Target { name: name.into(), sink: Some(Sink::Stream(Stream::new(writer))), is_empty: true }
    }

    pub fn open(destination: Destination) -> Result<Target, Notice> {
        let name = destination.name.display().to_string();
        let opened = match destination.route {
            Route::StandardOutput => Ok(Target::stream("standard output", io::stdout())),
            Route::Direct => {
                let file = OpenOptions::new().append(true).open(&destination.name);
                file.map(|file| Target::stream(&name, file))
            }
            Route::File(path) => {
                let may_replace = destination.format.may_replace(&path);
                let sink = Replacement::begin(path, may_replace).map(Sink::File);
                sink.map(|sink| Target { name: name.clone(), sink: Some(sink), is_empty: true })
            }
        };
        opened.map_err(|cause| Notice::cannot_write(name, &cause))
    }

    pub fn is_open(&self) -> bool {
        self.sink.is_some()
    }

    /// A reader who has gone is no fault.
    pub fn write(&mut self, text: String) -> Result<(), Notice> {
        self.is_empty &= text.is_empty();
        let written = match &mut self.sink {
            Some(Sink::Stream(stream)) => stream.write(text),
            Some(Sink::File(file)) => file.write(&text),
            None => Ok(()),
        };
        written.or_else(|cause| {
            self.sink = None;
            match cause.kind() {
                ErrorKind::BrokenPipe => Ok(()),
                _ => Err(Notice::cannot_write(&self.name, &cause)),
            }
        })
    }

    /// Puts a file in its place, or tells that there was nothing to write, and `why`.
    pub fn finish(self, why: &str) -> Result<(), Notice> {
        let Target { name, sink, is_empty } = self;
        if is_empty {
            let is_kept = matches!(sink, Some(Sink::File(file)) if file.has_predecessor());
            let kept = if is_kept { "; the old file stays" } else { "" };
            return Err(Notice::Remark(format!("{name}: nothing to write, as {why}{kept}")));
        }
        match sink {
            Some(Sink::File(file)) => file.commit().map_err(|it| Notice::cannot_write(name, &it)),
            Some(Sink::Stream(_)) | None => Ok(()),
        }
    }
}
