//! A diagram as a FEN.

use chess_core::retro::words::Letters;
use chess_core::{Board, PlacementError};

use super::draft::QueryDraft;
use super::fault::FaultKind;
use super::{Fault, Fields};

/// Reads a placement and what follows it. Unless `--colored` is set, only the men count.
pub fn read(
    placement: &str,
    rest: &[&str],
    letters: Letters,
    colored: bool,
) -> Result<QueryDraft, Fault> {
    let board = board(placement.trim_end_matches(';'), letters)?;
    // Fields that mean nothing are still checked, lest a mistyped given be dropped in silence.
    let fields = Fields::read(rest)?;
    Ok(if colored { QueryDraft::colored(board, fields) } else { QueryDraft::uncolored(board) })
}

pub fn board(placement: &str, letters: Letters) -> Result<Board, Fault> {
    let to_english = |c: char| match letters.read(c) {
        Some(piece) => Ok(piece.letter()),
        None if c.is_ascii_alphabetic() => Err(PlacementError::Character(c)),
        None => Ok(c),
    };
    let english: Result<String, _> = placement.chars().map(to_english).collect();
    english.and_then(|text| text.parse()).map_err(|it| Fault::new(it).of_kind(FaultKind::Placement))
}
