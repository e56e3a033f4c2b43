//! What the programs for online judges share: bounded input, buffered answers and the exit status.
//!
//! A problem is a function that reads a [`Stream`] and answers on it. [`run`] makes a program of
//! it, and [`pipe`] runs it on any reader and writer.
//!
//! ```
//! use chess_core::judge::{self, Error, Stream};
//! use chess_core::Square;
//!
//! fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
//!     while let Some((line, token)) = stream.token()? {
//!         let name = String::from_utf8_lossy(token);
//!         let square: Square = name.parse().map_err(|cause| Error::at(line, cause))?;
//!         stream.answer(if square.is_light() { "light" } else { "dark" });
//!     }
//!     Ok(())
//! }
//!
//! let mut output = Vec::new();
//! let error = judge::pipe(solve, &mut &b"a1 h1\r\nj9"[..], &mut output).unwrap_err();
//! assert_eq!(output, b"dark\nlight\n");
//! assert_eq!(error.to_string(), "line 2: expected a square from a1 to h8");
//! ```

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str;

/// The most bytes in a line or a token.
const LIMIT: usize = 64 * 1024;

/// Why a program stops early.
#[derive(Debug)]
pub enum Error {
    /// A line's number, and what is wrong there.
    Case(u64, String),
    /// The input cannot be read.
    Read(io::Error),
    /// The answers cannot be written.
    Write(io::Error),
}

impl Error {
    /// The fault of a line.
    #[cold]
    pub fn at(line: u64, cause: impl Display) -> Error {
        Error::Case(line, cause.to_string())
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Case(line, cause) => write!(f, "line {line}: {cause}"),
            Error::Read(cause) => write!(f, "cannot read: {cause}"),
            Error::Write(cause) => write!(f, "cannot write: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// Quotes the start of a piece of input, so that a message stays one short line.
pub fn quote(text: &[u8]) -> String {
    let start: String = String::from_utf8_lossy(text).chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// Whether a byte is white space.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Reads a decimal number.
pub fn number(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// A piece of input, and the number of the line that it stands on.
pub type Numbered<'a> = (u64, &'a [u8]);

/// One input, read by lines or by tokens, and its answers. Memory stays constant.
///
/// A line ends with LF, CRLF or CR. The answers are sent before every wait for more input, so the
/// programs can be used at a terminal.
pub struct Stream<'a> {
    /// The answers that are not sent yet.
    pub answers: Vec<u8>,
    sink: &'a mut dyn Write,
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The part of the buffer that is still to be read is `start..end`.
    start: usize,
    end: usize,
    line: u64,
    exhausted: bool,
    after_cr: bool,
}

impl Stream<'_> {
    /// Adds a line to the answers.
    pub fn answer(&mut self, line: impl Display) {
        // A `Vec` takes every write.
        let _ = writeln!(self.answers, "{line}");
    }

    /// The input that has arrived and is not read yet, with LF for every line end. A fast path
    /// looks here, and calls [`Stream::skip`] on what it could use.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The number of the line that [`Stream::unread`] starts on.
    #[inline]
    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// Passes over some bytes of [`Stream::unread`], among which are `lines` line feeds.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    /// The next line, without its end. It may be blank. One of over 64 KiB is an error.
    pub fn line(&mut self) -> Result<Option<Numbered<'_>>, Error> {
        let length = self.measure("line", |byte| byte == b'\n')?;
        if self.unread().is_empty() {
            return Ok(None);
        }
        let (line, start) = (self.line, self.start);
        self.skip(self.unread().len().min(length + 1), 1);
        Ok(Some((line, &self.buffer[start..start + length])))
    }

    /// Drops the text of a line that was refused as too long. Returns `false` if it shows no end
    /// within some 16 MiB, like the output of a device.
    pub fn skip_line(&mut self) -> Result<bool, Error> {
        for _ in 0..256 {
            let found = self.unread().iter().position(|&byte| byte == b'\n');
            self.skip(found.unwrap_or(self.unread().len()), 0);
            if found.is_some() || self.exhausted {
                return Ok(true);
            }
            self.refill()?;
        }
        Ok(false)
    }

    /// The next run of bytes that are not white space. One of over 64 KiB is an error.
    pub fn token(&mut self) -> Result<Option<Numbered<'_>>, Error> {
        loop {
            let length = self.measure("token", is_space)?;
            if length > 0 {
                self.skip(length, 0);
                return Ok(Some((self.line, &self.buffer[self.start - length..self.start])));
            }
            match self.unread().first() {
                Some(&space) => self.skip(1, u64::from(space == b'\n')),
                None => return Ok(None),
            }
        }
    }

    /// Reads until a whole line or token has arrived, and returns its length.
    fn measure(&mut self, what: &str, is_end: impl Fn(u8) -> bool) -> Result<usize, Error> {
        loop {
            let found = self.unread().iter().position(|&byte| is_end(byte));
            let length = found.unwrap_or(self.end - self.start);
            if length > LIMIT {
                return Err(Error::at(self.line, format_args!("the {what} is longer than 64 KiB")));
            }
            if found.is_some() || self.exhausted {
                return Ok(length);
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.send()?;
        self.buffer.copy_within(self.start..self.end, 0);
        let kept = self.end - self.start;
        let length = self.source.read(&mut self.buffer[kept..]).map_err(Error::Read)?;
        self.exhausted = length == 0;
        self.start = 0;
        self.end = kept + length;

        // One quick pass shows that most input needs no tidying.
        let fresh = self.buffer[kept..self.end].iter();
        if fresh.fold(self.after_cr, |seen, &byte| seen | (byte == b'\r') | !byte.is_ascii()) {
            self.unify_line_ends(kept);
            blank_wide_spaces(&mut self.buffer[..self.end]);
        }
        Ok(())
    }

    /// Turns each CR and CRLF after `from` into LF.
    fn unify_line_ends(&mut self, from: usize) {
        let (buffer, mut after_cr) = (&mut self.buffer[..self.end], self.after_cr);
        let mut end = from;
        for at in from..buffer.len() {
            let byte = buffer[at];
            if !(after_cr && byte == b'\n') {
                buffer[end] = if byte == b'\r' { b'\n' } else { byte };
                end += 1;
            }
            after_cr = byte == b'\r';
        }
        self.end = end;
        self.after_cr = after_cr;
    }

    fn send(&mut self) -> Result<(), Error> {
        let sent = self.sink.write_all(&self.answers).and_then(|()| self.sink.flush());
        self.answers.clear();
        sent.map_err(Error::Write)
    }
}

/// Overwrites the spaces outside ASCII, which text copied from a web page has, with plain ones.
fn blank_wide_spaces(text: &mut [u8]) {
    if text.is_ascii() {
        return;
    }
    for at in 0..text.len() {
        let end = text.len().min(at + if text[at] < 0xe0 { 2 } else { 3 });
        let is_blank = |wide: &str| wide == "\u{feff}" || wide.trim().is_empty();
        if !text[at].is_ascii() && str::from_utf8(&text[at..end]).map_or(false, is_blank) {
            text[at..end].fill(b' ');
        }
    }
}

/// Answers all the cases of one input.
pub type Solver = fn(&mut Stream<'_>) -> Result<(), Error>;

/// Runs `solve` from `source` to `sink`. The answers found before an error are written too.
pub fn pipe(
    solve: impl FnOnce(&mut Stream<'_>) -> Result<(), Error>,
    source: &mut dyn Read,
    sink: &mut dyn Write,
) -> Result<(), Error> {
    let mut stream = Stream {
        answers: Vec::new(),
        sink,
        source,
        buffer: vec![0; 2 * LIMIT],
        start: 0,
        end: 0,
        line: 1,
        exhausted: false,
        after_cr: false,
    };
    let solved = solve(&mut stream);
    stream.send().and(solved)
}

/// Runs `solve` on each file, or on standard input, and reports the first error as `program`.
///
/// `decode` wraps each input, and may turn UTF-16 into UTF-8; `|input| input` takes it as it is.
pub fn run<R: Read>(
    program: &str,
    solve: Solver,
    files: &[PathBuf],
    decode: impl Fn(Box<dyn Read>) -> R,
) -> ExitCode {
    let standard_input = [PathBuf::from("-")];
    for path in if files.is_empty() { &standard_input } else { files } {
        let source = open(path).map_err(Error::Read);
        let message = match source.and_then(|it| pipe(solve, &mut decode(it), &mut io::stdout())) {
            Ok(()) => continue,
            Err(Error::Write(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error @ Error::Case(..)) if files.len() < 2 => error.to_string(),
            Err(error @ Error::Write(_)) => error.to_string(),
            Err(error) => format!("{}: {error}", path.display()),
        };
        // If standard error is closed too, the status still tells.
        let _ = writeln!(io::stderr(), "{program}: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
