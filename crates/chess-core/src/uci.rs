//! Moves as engines write them: `g1f3`, `e7e8q`, and `e1g1` for castling.

use std::error::Error;
use std::fmt;

use crate::moves::Move;
use crate::piece::Role;
use crate::position::Position;
use crate::square::Square;

/// Why a text names no move of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// It is not written as a move.
    Syntax,
    /// No legal move fits it.
    Illegal,
    /// Several fit: it does not say which man moves, or what the pawn becomes.
    Ambiguous,
}

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ParseMoveError::Syntax => "this is not written as a move",
            ParseMoveError::Illegal => "no such move is legal here",
            ParseMoveError::Ambiguous => "several legal moves are written so",
        })
    }
}

impl Error for ParseMoveError {}

impl fmt::Display for Move {
    /// Writes the move as UCI does.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("{}{}", self.from(), self.to());
        text.extend(self.promoted().map(|role| role.letter().to_ascii_lowercase()));
        f.pad(&text)
    }
}

impl Position {
    /// Reads a legal move as UCI writes it, in either letter case. Castling may also be the king's
    /// move to his rook, as in `e1h1`.
    ///
    /// ```
    /// let position = chess_core::Position::initial();
    /// assert_eq!(position.san(position.parse_uci("g1f3").unwrap()), "Nf3");
    /// ```
    pub fn parse_uci(&self, text: &str) -> Result<Move, ParseMoveError> {
        let text = text.trim().to_ascii_lowercase();
        let (from, to, promoted) = split(&text).ok_or(ParseMoveError::Syntax)?;
        self.only_move(|mv| {
            joins(mv, from, to) && (mv.promoted() == promoted || promoted.is_none())
        })
    }

    /// The one legal move that `fits`.
    pub(crate) fn only_move(&self, fits: impl Fn(Move) -> bool) -> Result<Move, ParseMoveError> {
        let mut moves = self.legal_moves().into_iter().filter(|&mv| fits(mv));
        let first = moves.next().ok_or(ParseMoveError::Illegal)?;
        if moves.next().is_some() { Err(ParseMoveError::Ambiguous) } else { Ok(first) }
    }
}

/// Whether the two squares name the move. Castling ends where the king lands, or on his rook.
pub(crate) fn joins(mv: Move, from: Square, to: Square) -> bool {
    let goes_to_rook = matches!(mv, Move::Castle(it) if it.rook_from() == to);
    mv.from() == from && (mv.to() == to || goes_to_rook)
}

fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let promoted = match *text.get(4..)?.as_bytes() {
        [] => None,
        [letter] => Some(Role::from_letter(char::from(letter))?),
        _ => return None,
    };
    Some((text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?, promoted))
}
