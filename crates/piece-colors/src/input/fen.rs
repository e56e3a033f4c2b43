//! A diagram as a FEN.

use chess_core::retro::EnPassant;
use chess_core::{Board, Castling, CastlingRights, PlacementError, Rank, Square};

use super::givens::Givens;
use super::{Expected, Fault, Grammar, side};
use crate::letters::Letters;

/// Reads a placement and any fields after it. Unless `--colored` is set, only the men count.
pub fn read(placement: &str, fields: &[&str], grammar: Grammar) -> Result<Givens, Fault> {
    let board = board(placement, grammar.letters)?;
    let mut givens = Givens::colored(board);
    // Fields that mean nothing are still checked, lest a mistyped given be dropped in silence.
    for (index, &field) in fields.iter().enumerate() {
        match index {
            _ if field.contains('/') => return Err(Fault::TwoDiagrams),
            0 if field.len() == 1 && side(field).is_some() => givens.turn = side(field),
            0 => return Err(Expected::TurnField.found(field)),
            1 => {
                givens.castling = Some(castling(field).ok_or(Expected::CastlingField.found(field))?)
            }
            2 => {
                givens.en_passant =
                    en_passant(field).ok_or(Expected::EnPassantField.found(field))?
            }
            3 | 4 if field.bytes().all(|byte| byte.is_ascii_digit()) => {}
            3 | 4 => return Err(Expected::Counter.found(field)),
            _ => return Err(Expected::Given.found(field)),
        }
    }
    Ok(if grammar.colored { givens } else { Givens::uncolored(board) })
}

fn board(placement: &str, letters: Letters) -> Result<Board, Fault> {
    let to_english = |c: char| match letters.read(c) {
        Some(piece) => Ok(piece.letter()),
        None if c.is_ascii_alphabetic() => Err(PlacementError::Character(c)),
        None => Ok(c),
    };
    let english: Result<String, _> = placement.chars().map(to_english).collect();
    english.and_then(|text| text.parse()).map_err(Fault::Placement)
}

fn castling(field: &str) -> Option<CastlingRights> {
    if field == "-" {
        return Some(CastlingRights::NONE);
    }
    field.chars().map(|c| Castling::ALL.into_iter().find(|right| right.letter() == c)).collect()
}

fn en_passant(field: &str) -> Option<EnPassant> {
    if field == "-" {
        return Some(EnPassant::NoCapture);
    }
    let square: Square = field.to_ascii_lowercase().parse().ok()?;
    matches!(square.rank(), Rank::Third | Rank::Sixth).then_some(EnPassant::DoubleStep(square))
}
