//! An answer in all the forms that the command line asks for.

use piece_colors::output::svg::Figure;
use piece_colors::output::text::{self, Paint};
use piece_colors::output::{brief, json, pgn};
use piece_colors::{Answer, Letters};

/// What standard output gets.
#[derive(Clone, Copy)]
pub enum Printed {
    Text(Paint),
    Brief,
    Json,
}

/// What a picture shows.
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
    pub has_pgn: bool,
    pub drawn: Option<Drawn>,
}

/// An answer, ready to be written.
pub struct Report {
    /// What parts it from an answer before it.
    pub gap: &'static str,
    pub printed: String,
    pub pgn: String,
    pub figure: Option<Figure>,
}

impl Formats {
    pub fn shows_reasons(self) -> bool {
        !matches!(self.printed, Printed::Brief)
    }

    pub fn report(self, answer: &Answer) -> Report {
        let (gap, printed) = match self.printed {
            Printed::Text(paint) => ("\n\n", text::answer(answer, self.letters, paint)),
            Printed::Brief => ("", brief::line(answer, self.letters) + "\n"),
            Printed::Json => ("", json::line(answer) + "\n"),
        };
        let pgn = if self.has_pgn { pgn::games(answer) } else { String::new() };
        let figure = self.drawn.map(|drawn| match drawn {
            Drawn::Problem => Figure::of_problem(answer, self.letters),
            Drawn::Solutions => Figure::new(answer, self.letters),
        });
        Report { gap, printed, pgn, figure }
    }
}

impl Report {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.printed.len() + self.pgn.len() + self.figure.as_ref().map_or(0, Figure::size)
    }
}
