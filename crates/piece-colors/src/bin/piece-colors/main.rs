//! Finds the colors of the men in a chess diagram.

mod arguments;
mod outputs;
mod progress;
mod run;
mod source;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::arguments::Arguments;
use crate::source::Source;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let sources = Source::list(&arguments.inputs);
    let refuse = |message| Arguments::command().error(ErrorKind::ArgumentConflict, message).exit();
    for path in arguments.pgn.iter().chain(&arguments.svg) {
        if sources.iter().any(|source| source.is_at(path)) {
            refuse(format!("{} is an input, and would be overwritten", path.display()));
        }
    }
    if arguments.pgn.is_some() && arguments.pgn == arguments.svg {
        refuse("--pgn and --svg name the same file".to_string());
    }
    run::answer_all(&arguments, &sources)
}
