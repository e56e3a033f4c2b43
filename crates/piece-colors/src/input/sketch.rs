//! A line read as far as it goes, for a board editor to follow.

use chess_core::retro::{EnPassant, Given, MissingMan};
use chess_core::{Board, CastlingRights, Color, SquareSet};

use super::headings::Alphabet;
use super::line::Line;
use super::{Grammar, givens};

/// What a line states, though it may lack a king or contradict itself.
pub(crate) struct Sketch {
    pub board: Board,
    pub unknown: SquareSet,
    /// Whether the diagram is a FEN with both capitals and small letters.
    pub has_both_cases: bool,
    pub turn: Option<Color>,
    pub castling: Option<CastlingRights>,
    pub en_passant: EnPassant,
    pub missing: Vec<MissingMan>,
    pub givens: Vec<Given>,
    /// The givens that could not be read, as they were typed.
    pub refused: Vec<String>,
    pub title: Option<String>,
}

impl Grammar {
    /// `None` if not even the diagram can be read.
    pub(crate) fn sketch(self, line: &str) -> Option<Sketch> {
        let line = Line::split(line).ok()?;
        let first = line.diagram.first()?;
        let has_both_cases = first.contains('/')
            && first.contains(char::is_uppercase)
            && first.contains(char::is_lowercase);
        let mut alphabet = Alphabet::new(self);
        let mut draft = self.diagram(&line, &mut alphabet).ok()?;
        let mut refused = Vec::new();
        for given in line.givens {
            let mut extended = draft.clone();
            match givens::read(&given, &mut extended, &alphabet) {
                Ok(()) => draft = extended,
                Err(_) => refused.push(given),
            }
        }
        let draft = draft.reading(draft.fields);
        let (board, unknown) = draft.men();
        Some(Sketch {
            board,
            unknown,
            has_both_cases,
            turn: draft.turn,
            castling: draft.castling,
            en_passant: draft.en_passant,
            missing: draft.missing,
            givens: draft.givens,
            refused,
            title: line.title,
        })
    }
}
