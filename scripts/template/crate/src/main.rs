//! The command line of `{{name}}`. A bundle has a bare `main` in place of this file.

mod solver;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use encoding_rs_io::DecodeReaderBytes;

#[derive(Parser)]
#[command(version, about, after_help = include_str!("help.txt"))]
struct Arguments {
    /// Files of cases; none or `-` is standard input
    files: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let files = Arguments::parse().files;
    chess_core::judge::run(env!("CARGO_BIN_NAME"), solver::solve, &files, DecodeReaderBytes::new)
}
