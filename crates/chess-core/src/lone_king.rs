//! Mate in one against a king who has no men.
//!
//! He cannot interpose, so he is mated exactly when White attacks his square and all around it,
//! with rays passing through him. A man next to him is safe if it is attacked, that is, defended.

use std::error::Error;
use std::fmt;

use crate::attacks;
use crate::board::Board;
use crate::coverage;
use crate::moves::Move;
use crate::piece::{Color, Piece, Role};
use crate::square::Square;
use crate::square_set::SquareSet;

/// White to move against the black king alone. White has no pawns and cannot castle, but may have
/// any number of officers, and needs no king.
///
/// ```
/// use chess_core::LoneKing;
///
/// let board = "7K/1R6/8/8/k7/8/8/6R1".parse().unwrap();
/// let mates: Vec<_> = LoneKing::new(&board).unwrap().mates().collect();
/// assert_eq!(mates.len(), 1);
/// assert_eq!(mates[0].to().to_string(), "a1");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LoneKing<'a> {
    board: &'a Board,
    king: Square,
}

/// Why a board is not a [`LoneKing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoneKingError {
    /// Black has no king, or another man too.
    NotAlone,
    /// White has a pawn on this square.
    Pawn(Square),
    /// White has several kings.
    WhiteKings,
    /// The man on this square attacks the black king already.
    Check(Square),
}

impl fmt::Display for LoneKingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            LoneKingError::NotAlone => f.write_str("Black must have a king and nothing else"),
            LoneKingError::Pawn(square) => {
                write!(f, "White may have no pawn, but has one on {square}")
            }
            LoneKingError::WhiteKings => f.write_str("White has more than one king"),
            LoneKingError::Check(from) => {
                write!(f, "the black king is already attacked from {from}")
            }
        }
    }
}

impl Error for LoneKingError {}

impl<'a> LoneKing<'a> {
    /// Validates a board.
    #[inline]
    pub fn new(board: &'a Board) -> Result<LoneKing<'a>, LoneKingError> {
        let is_alone = |&king: &Square| board.by_color(Color::Black) == SquareSet::of(king);
        let king = board.king(Color::Black).filter(is_alone).ok_or(LoneKingError::NotAlone)?;
        if let Some(square) = board.by_role(Role::Pawn).first() {
            return Err(LoneKingError::Pawn(square));
        }
        if board.by_piece(Piece::WhiteKing).into_iter().nth(1).is_some() {
            return Err(LoneKingError::WhiteKings);
        }
        match board.attackers(king, Color::White).first() {
            Some(from) => Err(LoneKingError::Check(from)),
            None => Ok(LoneKing { board, king }),
        }
    }

    /// The moves that mate, in a fixed order. They are sought only as they are asked for.
    #[inline]
    pub fn mates(self) -> impl Iterator<Item = Move> + 'a {
        let (board, king) = (self.board, self.king);
        let white = board.by_color(Color::White);
        let zone = attacks::king(king).with(king);
        board.men_on(white).flat_map(move |(from, piece)| {
            let role = piece.role();
            let mut targets = attacks::of(piece, from, white) - white;
            if role == Role::King {
                targets -= zone;
            }
            targets
                .into_iter()
                .filter(move |&to| {
                    let step = SquareSet::of(from).with(to);
                    let men = |r: Role| {
                        (board.by_role(r) & white) ^ if r == role { step } else { SquareSet::EMPTY }
                    };
                    let empty = !(white ^ step);
                    (zone
                        - coverage::kings(men(Role::King))
                        - coverage::knights(men(Role::Knight))
                        - coverage::rooks(men(Role::Rook) | men(Role::Queen), empty)
                        - coverage::bishops(men(Role::Bishop) | men(Role::Queen), empty))
                    .is_empty()
                })
                .map(move |to| Move::Normal { role, from, to, captured: None })
        })
    }
}
