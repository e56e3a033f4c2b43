//! An answer in all the forms that the command line asks for.

use piece_colors::output::svg::Figure;
use piece_colors::output::text::{self, Paint};
use piece_colors::output::{json, pgn};
use piece_colors::{Answer, Letters};

/// What standard output gets.
#[derive(Clone, Copy)]
pub enum Printed {
    Text(Letters, Paint),
    Json,
}

/// The forms that are asked for.
#[derive(Clone, Copy)]
pub struct Formats {
    pub printed: Printed,
    pub has_pgn: bool,
    pub has_svg: bool,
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
    pub fn report(self, answer: &Answer) -> Report {
        let (gap, printed) = match self.printed {
            Printed::Text(letters, paint) => ("\n\n", text::answer(answer, letters, paint)),
            Printed::Json => ("", json::line(answer) + "\n"),
        };
        let pgn = if self.has_pgn { pgn::games(answer) } else { String::new() };
        Report { gap, printed, pgn, figure: self.has_svg.then(|| Figure::new(answer)) }
    }
}

impl Report {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.printed.len() + self.pgn.len() + self.figure.as_ref().map_or(0, Figure::size)
    }
}
