//! A diagram as a FEN.

use chess_core::retro::EnPassant;
use chess_core::{Board, Castling, CastlingRights, PlacementError, Rank, Square};

use super::draft::Draft;
use super::{Expected, Fault, Grammar, epd, side};
use crate::letters::Letters;

/// Reads a placement and what follows it. Unless `--colored` is set, only the men count.
pub fn read(placement: &str, rest: &[&str], grammar: Grammar) -> Result<Draft, Fault> {
    let board = board(placement.trim_end_matches(';'), grammar.letters)?;
    let mut draft = Draft::colored(board);
    // Fields that mean nothing are still checked, lest a mistyped given be dropped in silence.
    for (index, word) in rest.iter().enumerate() {
        let field = word.trim_end_matches(';');
        let fault = |expected: Expected| expected.found(field);
        match index {
            _ if field.contains('/') => return Err(Fault::TwoDiagrams),
            0 if field.len() == 1 && side(field).is_some() => draft.turn = side(field),
            0 => return Err(fault(Expected::TurnField)),
            1 => draft.castling = Some(castling(field).ok_or(fault(Expected::CastlingField))?),
            2 => draft.en_passant = en_passant(field).ok_or(fault(Expected::EnPassantField))?,
            3 | 4 if field.bytes().all(|byte| byte.is_ascii_digit()) => {}
            _ => {
                epd::check(&rest[index..])?;
                break;
            }
        }
    }
    Ok(if grammar.colored { draft } else { Draft::uncolored(board) })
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
    if field == "-" { Some(CastlingRights::NONE) } else { rights(field) }
}

/// Reads `KQkq`, or the files of the rooks as Shredder writes them: `HAha`.
pub fn rights(letters: &str) -> Option<CastlingRights> {
    let right = |letter| {
        let mut spellings = Castling::ALL.into_iter().zip("HAha".chars());
        spellings.find(|&(right, file)| letter == right.letter() || letter == file).map(|it| it.0)
    };
    letters.chars().map(right).collect::<Option<_>>().filter(|_| !letters.is_empty())
}

fn en_passant(field: &str) -> Option<EnPassant> {
    if field == "-" {
        return Some(EnPassant::NoCapture);
    }
    let square: Square = field.to_ascii_lowercase().parse().ok()?;
    matches!(square.rank(), Rank::Third | Rank::Sixth).then_some(EnPassant::DoubleStep(square))
}
