//! The command line.

use std::io;
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use chess_core::retro::{StepClock, Topic};
use chess_core::{ParseSquareError, Square};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgGroup, Parser};
use piece_colors::input::MOST_LAST_MOVES;
use piece_colors::output::svg::Style;
use piece_colors::output::text::Paint;
use piece_colors::{Grammar, Letters, Request};

use crate::destination::{Format, names_standard_output};

#[derive(Parser)]
#[command(version, about, after_help = include_str!("help.txt"))]
#[command(group = ArgGroup::new("drawing").args(["svg", "latex"]).multiple(true))]
pub struct Arguments {
    /// Files with one problem a line, or a diagram itself; none or `-` is standard input
    #[arg(value_name = "FILE|DIAGRAM")]
    pub inputs: Vec<PathBuf>,

    /// Take a FEN at its word: letter case gives the colors; turn, castling and en passant are exact; the counters are ignored
    #[arg(long)]
    colored: bool,

    /// Read a diagram in any letters: each is one kind of man, and each case one side
    #[arg(long)]
    rebus: bool,

    /// The piece letters to read and write: KQRBNP (the default), RDTACP, KDTLSB or RDTFCP
    #[arg(long, value_name = "SET", ignore_case = true, value_parser = letters())]
    letters: Option<Letters>,

    /// Find the last N single moves
    #[arg(long, value_name = "N", value_parser = count(0..=MOST_LAST_MOVES as u64))]
    last_moves: Option<usize>,

    /// Take back moves for as long as only one is possible, and tell how a tight position is released
    #[arg(long)]
    retroplay: bool,

    /// Tell what is certain of the turn, castling, en passant and promoted men
    #[arg(long)]
    facts: bool,

    /// Tell where each man came from and promoted, and where each missing man was captured
    #[arg(long)]
    history: bool,

    /// Try every change of one man, and list the versions that have exactly one solution
    #[arg(long, conflicts_with = "no_proof")]
    vary: bool,

    /// Give the reasons for the answer
    #[arg(long)]
    explain: bool,

    /// Tell why the man on this square cannot have the other color
    #[arg(long, value_name = "SQUARE", conflicts_with = "explain", value_parser = square)]
    why: Option<Square>,

    /// Only refute; look for no proof game
    #[arg(long)]
    no_proof: bool,

    /// The time for each problem
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,

    /// Limit each problem by counted steps instead, some 25 million for a second, and give it one core; the answer is then the same on any machine
    #[arg(long, value_name = "N", conflicts_with = "time_limit")]
    pub steps: Option<u64>,

    /// Another number leads the search for games another way
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The most entries in a list, of colorings or of last moves; by default 20, and 3 are shown of a cut list of colorings
    #[arg(long, value_name = "N", value_parser = count(1..))]
    max: Option<usize>,

    /// Print one line a problem
    #[arg(long, conflicts_with_all = ["json", "explain", "why"])]
    pub brief: bool,

    /// Print one JSON object a problem
    #[arg(long)]
    pub json: bool,

    /// Write the proof games to a file, or to standard output for `-`
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,

    /// Draw each diagram beside its colorings, in a file or `-`
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Draw for print: in black and white, without coordinates
    #[arg(long, requires = "svg")]
    black_and_white: bool,

    /// Write each problem and its solution for the LaTeX package `diagram`, to a file or `-`
    #[arg(long, value_name = "FILE")]
    pub latex: Option<PathBuf>,

    /// Draw only the diagram and its question
    #[arg(long, requires = "drawing")]
    pub no_solution: bool,
}

impl Arguments {
    pub fn grammar(&self) -> Grammar {
        let mut grammar = Grammar::new(self.letters.unwrap_or_default(), self.colored);
        grammar.are_letters_chosen = self.letters.is_some();
        grammar.rebus = self.rebus;
        grammar
    }

    /// The files that are asked for.
    pub fn files(&self) -> impl Iterator<Item = (&Path, Format)> {
        let all =
            [(&self.pgn, Format::Pgn), (&self.svg, Format::Svg), (&self.latex, Format::Latex)];
        all.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format)))
    }

    pub fn style(&self) -> Style {
        if self.black_and_white { Style::Print } else { Style::Screen }
    }

    /// Whether one of them goes there, so that the answers make way.
    pub fn is_standard_output_taken(&self) -> bool {
        self.files().any(|(path, _)| names_standard_output(path))
    }

    /// That of the stream which gets the answers.
    pub fn paint(&self) -> Paint {
        let choice = if self.is_standard_output_taken() {
            AutoStream::choice(&io::stderr())
        } else {
            AutoStream::choice(&io::stdout())
        };
        if choice == ColorChoice::Never { Paint::Plain } else { Paint::Ansi }
    }

    pub fn request(&self) -> Request {
        let mut request = Request::default();
        request.options.time_limit = self.steps.map_or(self.time_limit, StepClock::time);
        request.options.seed = self.seed;
        request.options.max = self.max.unwrap_or(request.options.max);
        request.abridges = self.max.is_none();
        request.options.prove = !self.no_proof;
        request.options.last_moves = self.last_moves.unwrap_or(0);
        request.options.retroplay = self.retroplay;
        request.options.facts = self.facts;
        request.options.history = self.history;
        request.vary = self.vary;
        request.topic = self.why.map(Topic::Man).or(self.explain.then_some(Topic::Answer));
        request
    }
}

fn count(range: impl RangeBounds<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

fn letters() -> impl TypedValueParser<Value = Letters> {
    PossibleValuesParser::new(Letters::ALL.map(Letters::name)).try_map(|name| name.parse())
}

fn square(text: &str) -> Result<Square, ParseSquareError> {
    text.to_ascii_lowercase().parse()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 10 or 0.5"),
    }
}
