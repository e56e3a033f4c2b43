//! Where the problems come from: files, standard input, or the command line itself.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use chess_core::judge;
use encoding_rs_io::DecodeReaderBytes;
use piece_colors::input;
use same_file::Handle;

use crate::destination::regular;

#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    /// `-` is standard input.
    File(PathBuf),
    Typed(String),
}

impl Source {
    /// Sorts the operands. The words of a problem that was typed without quotes are joined again.
    pub fn list(operands: &[PathBuf]) -> Vec<Source> {
        let mut sources = Vec::new();
        for operand in operands {
            let text = operand.to_string_lossy();
            match sources.last_mut() {
                _ if operand.exists() => sources.push(Source::File(operand.clone())),
                Some(Source::Typed(line)) if input::continues_a_problem(line, &text) => {
                    *line = format!("{line} {text}");
                }
                _ if input::begins_a_problem(&text) => sources.push(Source::Typed(text.into())),
                _ => sources.push(Source::File(operand.clone())),
            }
        }
        if sources.is_empty() {
            sources.push(Source::File("-".into()));
        }
        sources
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Source::File(path) => Box::new(DecodeReaderBytes::new(judge::open(path)?)),
            Source::Typed(line) => Box::new(Cursor::new(line.clone())),
        })
    }

    /// Whether it is standard input, and no file stands behind that.
    pub fn is_stream(&self) -> bool {
        self.is_standard_input() && self.identity().is_none()
    }

    fn is_standard_input(&self) -> bool {
        matches!(self, Source::File(path) if path == Path::new("-"))
    }

    /// How a message names it.
    pub fn name(&self) -> String {
        match self {
            _ if self.is_standard_input() => "standard input".to_string(),
            Source::File(path) => path.display().to_string(),
            Source::Typed(line) => judge::quote(line.as_bytes()),
        }
    }

    /// Which file it is, if writing there could destroy it.
    pub fn identity(&self) -> Option<Handle> {
        match self {
            _ if self.is_standard_input() => regular(Handle::stdin()),
            // Opening a named pipe would wait for its writer.
            Source::File(path) if path.is_file() => Handle::from_path(path).ok(),
            Source::File(_) | Source::Typed(_) => None,
        }
    }
}
