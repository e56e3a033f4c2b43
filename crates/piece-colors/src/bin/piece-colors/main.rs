//! Finds the colors of the men in a chess diagram.
//!
//! One thread reads the lines, the cores answer them, and the main thread hands the answers to the
//! outputs in the order of the lines.

mod arguments;
mod batch;
mod clash;
mod complaint;
mod cores;
mod destination;
mod interrupt;
mod outputs;
mod progress;
mod reader;
mod replacement;
mod report;
mod run;
mod source;
mod stream;
mod target;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::arguments::Arguments;
use crate::complaint::{Notice, give_up, printable, refuse};
use crate::destination::Destination;
use crate::outputs::Outputs;
use crate::source::Source;

fn main() -> ExitCode {
    match Arguments::try_parse() {
        Ok(arguments) => start(arguments).unwrap_or_else(|notice| give_up(&notice)),
        Err(error) if error.use_stderr() => refuse(&error),
        Err(help) => help.exit(),
    }
}

/// Whatever stands in the way of an output is told before any search.
fn start(arguments: Arguments) -> Result<ExitCode, Notice> {
    let sources = Source::list(&arguments.inputs);
    let files = arguments.files().map(|(name, format)| Destination::find(name, format));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    if let Some(clash) = clash::find(&sources, &files) {
        let error = Arguments::command().error(ErrorKind::ArgumentConflict, printable(&clash));
        return Ok(refuse(&error));
    }
    let outputs = Outputs::open(files, &arguments)?;
    Ok(run::answer_all(arguments, sources, outputs))
}
