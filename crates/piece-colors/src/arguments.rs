//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use chess_core::retro::Options;
use clap::Parser;
use clap::builder::RangedU64ValueParser;

use crate::input::Grammar;
use crate::letters::Letters;

#[derive(Parser)]
#[command(version, about)]
pub struct Arguments {
    /// Files with one problem a line; none is standard input
    pub inputs: Vec<PathBuf>,

    /// Take a FEN at its word: letter case gives the colors, and its other fields are exact
    #[arg(long)]
    colored: bool,

    /// The piece letters to read and write
    #[arg(long, value_name = "SET", default_value = "en", ignore_case = true)]
    pub letters: Letters,

    /// Find the last N single moves
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(..=1000))]
    last_moves: Option<usize>,

    /// Only refute; look for no proof game
    #[arg(long)]
    no_proof: bool,

    /// The time for each problem
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,

    /// The most entries in a list, of colorings or of last moves
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    max: usize,

    /// Print one JSON object a problem
    #[arg(long)]
    pub json: bool,
}

impl Arguments {
    pub fn grammar(&self) -> Grammar {
        Grammar { letters: self.letters, colored: self.colored }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time_limit;
        options.max = self.max;
        options.prove = !self.no_proof;
        options.last_moves = self.last_moves.unwrap_or(0);
        options
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 10 or 0.5"),
    }
}
