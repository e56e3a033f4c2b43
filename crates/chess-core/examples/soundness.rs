//! Checks that no position of a played game is refuted, and counts the rules that ran.

#[path = "../tests/games/mod.rs"]
mod games;
#[path = "../tests/soundness/mod.rs"]
mod soundness;

use std::error::Error;
use std::process::ExitCode;

use soundness::{Source, TIGHT_GAMES};

const USAGE: &str = "\
usage: soundness SOURCE [POSITIONS [STEPS [SEED]]]
  SOURCE     played, cramped, tight, or a file of games to tight positions, in SAN, one a line;
             or late:FILE, to put every position of such games to a late round
  POSITIONS  how many to ask about (20000)
  STEPS      the budget of each question (4000000)
  SEED       which games, or which variations on the tight ones (0)";

fn main() -> ExitCode {
    match run() {
        Ok(is_sound) => ExitCode::from(u8::from(!is_sound)),
        Err(error) => {
            eprintln!("soundness: {error}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<bool, Box<dyn Error>> {
    let argument = |place| std::env::args().nth(place);
    let number = |place, default: u64| argument(place).map_or(Ok(default), |text| text.parse());
    let (positions, steps, seed) = (number(2, 20_000)?, number(3, 4_000_000)?, number(4, 0)?);
    let text;
    let source = match argument(1).ok_or("no source")?.as_str() {
        "played" => Source::Played,
        "cramped" => Source::Cramped,
        "tight" => Source::Tight(TIGHT_GAMES),
        file => {
            let path = file.strip_prefix("late:").unwrap_or(file);
            text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
            if path == file { Source::Tight(&text) } else { Source::Late(&text) }
        }
    };
    let report = soundness::run(source, positions.try_into()?, steps, seed);
    if report.scores.is_empty() {
        return Err("no position to ask about".into());
    }
    print!("{report}");
    Ok(report.failures.is_empty())
}
