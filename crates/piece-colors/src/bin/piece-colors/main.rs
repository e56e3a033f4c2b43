//! Finds the colors of the men in a chess diagram.
//!
//! One thread reads the lines, the cores answer them, and the main thread writes the answers in the
//! order of the lines.

mod arguments;
mod batch;
mod complaint;
mod cores;
mod interrupt;
mod outputs;
mod progress;
mod reader;
mod report;
mod run;
mod source;
mod target;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::arguments::Arguments;
use crate::complaint::{complain, refuse};
use crate::outputs::Outputs;
use crate::source::Source;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return refuse(&error),
        Err(help) => help.exit(),
    };
    let sources = Source::list(&arguments.inputs);
    let outputs = match Outputs::open(&arguments) {
        Ok(outputs) => outputs,
        Err(error) => {
            complain(format_args!("cannot write: {error}"));
            return ExitCode::FAILURE;
        }
    };
    match outputs.clash(&sources) {
        Some(clash) => {
            outputs.abandon();
            refuse(&Arguments::command().error(ErrorKind::ArgumentConflict, clash))
        }
        None => run::answer_all(&arguments, sources, outputs),
    }
}
