//! Messages on standard error. They quote names of files, which must not steer the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

const WRONG_USAGE: u8 = 2;

/// Prints one line after the name of the program.
pub fn complain(message: impl Display) {
    print(&format!("{}: {message}", env!("CARGO_BIN_NAME")));
}

/// Prints what is wrong with the command line.
pub fn refuse(error: &clap::Error) -> ExitCode {
    error.to_string().lines().for_each(print);
    WRONG_USAGE.into()
}

/// Spells out the control characters.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

fn print(line: &str) {
    // If standard error is closed too, the status still tells.
    let _ = io::stderr().write_all((printable(line) + "\n").as_bytes());
}
