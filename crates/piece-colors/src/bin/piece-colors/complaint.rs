//! Messages on standard error. They quote names of files, which must not steer the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

const WRONG_USAGE: u8 = 2;

/// What a run has to tell besides its answers.
pub enum Notice {
    /// It makes the run fail.
    Fault(String),
    Remark(String),
}

impl Notice {
    pub fn cannot_write(name: impl Display, cause: &io::Error) -> Notice {
        Notice::Fault(format!("cannot write: {name}: {cause}"))
    }

    /// One line, after the name of the program.
    pub fn line(&self) -> String {
        let (Notice::Fault(message) | Notice::Remark(message)) = self;
        format!("{}: {}\n", env!("CARGO_BIN_NAME"), printable(message))
    }
}

/// Prints why the run cannot start.
pub fn give_up(notice: &Notice) -> ExitCode {
    print(&notice.line());
    ExitCode::FAILURE
}

/// Prints what is wrong with the command line.
pub fn refuse(error: &clap::Error) -> ExitCode {
    error.to_string().lines().for_each(|line| print(&(printable(line) + "\n")));
    WRONG_USAGE.into()
}

/// Spells out the control characters.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

fn print(line: &str) {
    // If standard error is closed too, the status still tells.
    let _ = io::stderr().write_all(line.as_bytes());
}
