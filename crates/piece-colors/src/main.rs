//! Finds the colors of the men in a chess diagram.

mod arguments;
mod input;
mod json;
mod letters;

use std::process::ExitCode;
use std::sync::LazyLock;

use chess_core::judge::{self, Error, Stream};
use chess_core::retro::{Monitor, solve};
use clap::Parser;
use encoding_rs_io::DecodeReaderBytes;

use crate::arguments::Arguments;

static ARGUMENTS: LazyLock<Arguments> = LazyLock::new(Arguments::parse);

fn answer_all(stream: &mut Stream<'_>) -> Result<(), Error> {
    let options = ARGUMENTS.options();
    while let Some((line, text)) = stream.line()? {
        let entry = ARGUMENTS.grammar().entry(text).map_err(|fault| Error::at(line, fault))?;
        let Some(entry) = entry else { continue };
        let solution = solve(&entry.problem, &options, &Monitor::default());
        if ARGUMENTS.json {
            println!("{}", json::answer(&entry.problem, &solution, &options));
        } else {
            println!("{} {:?}", entry.title.unwrap_or_default(), solution.verdict());
            for coloring in &solution.colorings {
                println!("{}", ARGUMENTS.letters.placement(&coloring.board));
            }
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    judge::run(env!("CARGO_BIN_NAME"), answer_all, &ARGUMENTS.inputs, DecodeReaderBytes::new)
}
