//! The command line of `fen-attacks`. A bundle has a bare `main` in place of this file.

mod line;
mod placements;
mod solver;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use encoding_rs_io::DecodeReaderBytes;

#[derive(Parser)]
#[command(version, about, after_help = include_str!("help.txt"))]
struct Arguments {
    /// Files of boards, each with its own count line; none or `-` is standard input
    files: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let files = Arguments::parse().files;
    chess_core::judge::run(env!("CARGO_BIN_NAME"), solver::solve, &files, DecodeReaderBytes::new)
}
