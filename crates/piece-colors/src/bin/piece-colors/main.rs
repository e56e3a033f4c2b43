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
use crate::destination::{Destination, Format};
use crate::outputs::Outputs;
use crate::source::Source;

fn main() -> ExitCode {
    match Arguments::try_parse() {
        Ok(arguments) => start(&arguments).unwrap_or_else(|notice| give_up(&notice)),
        Err(error) if error.use_stderr() => refuse(&error),
        Err(help) => help.exit(),
    }
}

/// Whatever stands in the way of an output is told before any search.
fn start(arguments: &Arguments) -> Result<ExitCode, Notice> {
    let sources = Source::list(&arguments.inputs);
    let pgn = arguments.pgn.as_deref().map(|it| Destination::find(it, Format::Pgn)).transpose()?;
    let svg = arguments.svg.as_deref().map(|it| Destination::find(it, Format::Svg)).transpose()?;
    if let Some(clash) = clash::find(&sources, &Vec::from_iter(pgn.iter().chain(&svg))) {
        let error = Arguments::command().error(ErrorKind::ArgumentConflict, printable(&clash));
        return Ok(refuse(&error));
    }
    let outputs = Outputs::open(pgn, svg, arguments.is_standard_output_taken())?;
    Ok(run::answer_all(arguments, sources, outputs))
}
