//! An answer in all the forms that the command line asks for.

use std::time::Duration;

use chess_core::retro::{Options, Query};
use piece_colors::output::svg::Figure;
use piece_colors::output::text::{self, Paint};
use piece_colors::output::{brief, json, latex, pgn};
use piece_colors::{Answer, Letters};

/// The form of the printed answers.
#[derive(Clone, Copy)]
pub enum Printed {
    Text(Paint),
    Brief,
    Json,
}

/// What the SVG and the LaTeX show.
#[derive(Clone, Copy)]
pub enum Drawn {
    Problem,
    Solutions,
}

/// The forms that are asked for.
#[derive(Clone, Copy)]
pub struct Formats {
    pub letters: Letters,
    pub printed: Printed,
    pub drawn: Drawn,
    pub has_pgn: bool,
    pub has_svg: bool,
    pub has_latex: bool,
}

/// An answer, ready to be written.
pub struct Rendered {
    /// What parts it from an answer before it.
    pub gap: &'static str,
    pub printed: String,
    pub pgn: String,
    pub figure: Option<Figure>,
    pub latex: String,
    /// The LaTeX has other letters in place of some that were typed.
    pub is_respelled: bool,
    pub was_interrupted: bool,
}

impl Formats {
    pub fn shows_reasons(self) -> bool {
        self.has_latex || !matches!(self.printed, Printed::Brief)
    }

    pub fn render(self, answer: &Answer) -> Rendered {
        let (gap, printed) = match self.printed {
            Printed::Text(paint) => ("\n\n", text::answer(answer, self.letters, paint)),
            Printed::Brief => ("", brief::line(answer, self.letters) + "\n"),
            Printed::Json => ("", json::line(answer) + "\n"),
        };
        let pgn = if self.has_pgn { pgn::games(answer) } else { String::new() };
        let figure = self.has_svg.then(|| match self.drawn {
            Drawn::Problem => Figure::of_problem(answer, self.letters),
            Drawn::Solutions => Figure::new(answer, self.letters),
        });
        let latex = match self.drawn {
            _ if !self.has_latex => String::new(),
            Drawn::Problem => latex::posed(answer, self.letters),
            Drawn::Solutions => latex::solved(answer, self.letters),
        };
        let is_respelled = self.has_latex && latex::is_respelled(answer);
        Rendered {
            gap,
            printed,
            pgn,
            figure,
            latex,
            is_respelled,
            was_interrupted: answer.was_interrupted,
        }
    }
}

impl Rendered {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.printed.len()
            + self.pgn.len()
            + self.latex.len()
            + self.figure.as_ref().map_or(0, Figure::size)
    }
}

/// The part of the time limit that is kept for printing, in case the lists get as long as they may.
pub fn time_to_print(query: &Query, options: &Options) -> Duration {
    const SECONDS_A_MOVE: f64 = 2e-6;
    const MOVES_A_GAME: f64 = 200.0;
    const FACTS: f64 = 40.0;
    const FATES: f64 = 150.0;
    /// The engine's quotas of memory allow no longer lists.
    const MOST_SECONDS: f64 = 3.0;

    let max = options.max as f64;
    let colorings = if query.is_one_position() { 1.0 } else { max };
    let sequences = if options.last_moves > 0 || query.retracted().is_some() { max } else { 0.0 };
    let facts = f64::from(options.facts) * FACTS + f64::from(options.history) * FATES;
    let games = colorings * (1.0 + sequences + facts);
    let moves = games * (MOVES_A_GAME + 2.0 * options.last_moves as f64);
    // Finding an entry takes far longer than printing it.
    Duration::from_secs_f64(MOST_SECONDS.min(moves * SECONDS_A_MOVE)).min(options.time_limit / 8)
}
