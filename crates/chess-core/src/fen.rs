//! A whole FEN, read and written.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::castling::{Castling, CastlingRights};
use crate::piece::Color;
use crate::placement::PlacementError;
use crate::position::{Position, PositionError};

/// Why a text is not the FEN of a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The first field is not a placement.
    Placement(PlacementError),
    /// The second field is not `w` or `b`.
    Turn,
    /// The third field is not `-`, or some of `KQkq` or `HAha`.
    Castling,
    /// The fourth field is not `-` or a square.
    EnPassant,
    /// The fifth or sixth field is not a number up to 65,535.
    Counter,
    /// There are more than six fields.
    ExtraField,
    /// The fields are well formed, but play cannot go on from them.
    Position(PositionError),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FenError::Placement(cause) => return cause.fmt(f),
            FenError::Turn => "expected w or b after the placement",
            FenError::Castling => "expected castling rights such as KQkq, or -, after the turn",
            FenError::EnPassant => "expected an en passant square, or -, after the castling rights",
            FenError::Counter => "expected a move counter from 0 to 65535",
            FenError::ExtraField => "the FEN has more than six fields",
            FenError::Position(cause) => return cause.fmt(f),
        })
    }
}

impl Error for FenError {}

impl FromStr for Position {
    type Err = FenError;

    /// Reads a FEN. Fields that are left out at its end are those of `w - - 0 1`, and castling
    /// rights may be written `HAha`.
    ///
    /// ```
    /// let position: chess_core::Position = "7k/8/6Q1/8/8/8/8/K7 b".parse().unwrap();
    /// assert!(position.is_stalemate());
    /// assert_eq!(position.to_string(), "7k/8/6Q1/8/8/8/8/K7 b - - 0 1");
    /// ```
    fn from_str(text: &str) -> Result<Position, FenError> {
        let mut fields = text.split_whitespace();
        let board = fields.next().unwrap_or_default().parse().map_err(FenError::Placement)?;
        let turn = match fields.next().unwrap_or("w") {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            _ => return Err(FenError::Turn),
        };
        let castling = castling(fields.next().unwrap_or("-")).ok_or(FenError::Castling)?;
        let en_passant = match fields.next().unwrap_or("-") {
            "-" => None,
            square => Some(square.parse().map_err(|_| FenError::EnPassant)?),
        };
        let mut counter = || fields.next().map_or(Ok(0), str::parse).map_err(|_| FenError::Counter);
        let (halfmove_clock, move_number): (u16, u16) = (counter()?, counter()?);
        if fields.next().is_some() {
            return Err(FenError::ExtraField);
        }
        let position = Position::new(board, turn, castling, en_passant);
        Ok(position.map_err(FenError::Position)?.with_counters(halfmove_clock, move_number.max(1)))
    }
}

fn castling(field: &str) -> Option<CastlingRights> {
    if field == "-" {
        return Some(CastlingRights::NONE);
    }
    field.chars().map(Castling::from_letter).collect()
}

impl fmt::Display for Position {
    /// Writes all six fields. Every double step leaves an en passant square, as the standard says.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = if self.turn() == Color::White { 'w' } else { 'b' };
        let rights: String = self.castling().iter().map(Castling::letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let en_passant = self.en_passant().map_or("-".to_string(), |square| square.to_string());
        let (clock, number) = (self.halfmove_clock(), self.move_number());
        write!(f, "{} {turn} {rights} {en_passant} {clock} {number}", self.board())
    }
}
