//! What the programs for online judges share: bounded input, buffered answers and the exit status.
//!
//! This is plumbing for the binaries of this workspace, and no part of the stable interface.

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

/// Reads decimal digits. Anything else, and a number past `u64`, gives `None`.
#[inline]
pub fn number(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |sum, &digit| {
        sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    })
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
    exhausted: bool,
    line: u64,
    /// The last line end or space that was passed, to count CRLF once.
    last_space: u8,
}

impl Stream<'_> {
    /// The next line, without its end.
    #[inline]
    pub fn line(&mut self) -> Result<Option<Numbered<'_>>, Error> {
        if self.last_space == b'\r' && self.peek()? == Some(b'\n') {
            self.pass(b'\n');
        }
        let length = self.measure("line", find_line_end)?;
        let (line, start) = (self.line, self.start);
        self.start += length;
        self.last_space = 0;
        if self.start < self.end {
            self.pass(self.buffer[self.start]);
        } else if length == 0 {
            return Ok(None);
        }
        Ok(Some((line, &self.buffer[start..start + length])))
    }

    /// Drops the text of a line that was refused as too long. Returns `false` if it shows no end
    /// within some 16 MiB, like the output of a device.
    pub fn skip_line(&mut self) -> Result<bool, Error> {
        for _ in 0..256 {
            let found = find_line_end(&self.buffer[self.start..self.end]);
            self.start = found.map_or(self.end, |length| self.start + length);
            self.last_space = 0;
            if found.is_some() || self.exhausted {
                return Ok(true);
            }
            self.refill()?;
        }
        Ok(false)
    }

    /// The next run of bytes that are not white space.
    #[inline(always)]
    pub fn token(&mut self) -> Result<Option<Numbered<'_>>, Error> {
        loop {
            match self.peek()? {
                None => return Ok(None),
                Some(byte) if is_space(byte) => self.pass(byte),
                Some(_) => {
                    let length =
                        self.measure("token", |text| text.iter().position(|&b| is_space(b)))?;
                    // A read may have completed a wide space where the token seemed to begin.
                    if length > 0 {
                        self.start += length;
                        self.last_space = 0;
                        return Ok(Some((
                            self.line,
                            &self.buffer[self.start - length..self.start],
                        )));
                    }
                }
            }
        }
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, Error> {
        if self.start == self.end {
            self.refill()?;
        }
        Ok(self.buffer[..self.end].get(self.start).copied())
    }

    /// Steps over one byte of white space.
    #[inline]
    fn pass(&mut self, space: u8) {
        self.line += u64::from((space == b'\r') | ((space == b'\n') & (self.last_space != b'\r')));
        self.last_space = space;
        self.start += 1;
    }

    /// Reads until the buffer holds a whole line or token, and returns its length.
    #[inline(always)]
    fn measure(
        &mut self,
        what: &str,
        find_end: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<usize, Error> {
        loop {
            let unread = &self.buffer[self.start..self.end];
            let found = find_end(unread);
            let length = found.unwrap_or(unread.len());
            if length > LIMIT {
                return Err(Error::at(self.line, format_args!("the {what} is longer than 64 KiB")));
            }
            if found.is_some() || self.exhausted {
                return Ok(length);
            }
            self.refill()?;
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Error> {
        self.send()?;
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        if !self.exhausted {
            let length = self.source.read(&mut self.buffer[self.end..]).map_err(Error::Read)?;
            self.exhausted = length == 0;
            self.end += length;
            blank_wide_spaces(&mut self.buffer[..self.end]);
        }
        Ok(())
    }

    fn send(&mut self) -> Result<(), Error> {
        let sent = self.sink.write_all(&self.answers).and_then(|()| self.sink.flush());
        self.answers.clear();
        sent.map_err(Error::Write)
    }
}

/// Finds the first CR or LF, eight bytes at a time.
#[inline]
fn find_line_end(text: &[u8]) -> Option<usize> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let mut at = 0;
    while let Some(&[a, b, c, d, e, f, g, h]) = text.get(at..at + 8) {
        let word = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        // Bytes up to CR borrow, and so do no others before the first of them.
        let suspects = word.wrapping_sub(EACH_BYTE * 0x0e) & (EACH_BYTE * 0x80);
        if suspects != 0 {
            at += suspects.trailing_zeros() as usize / 8;
            break;
        }
        at += 8;
    }
    text[at..].iter().position(|&byte| byte == b'\n' || byte == b'\r').map(|rest| at + rest)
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
        exhausted: false,
        line: 1,
        last_space: 0,
    };
    let solved = solve(&mut stream);
    stream.send().and(solved)
}

/// Runs `solve` on each file, or on standard input, and reports the first error as `program`.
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
