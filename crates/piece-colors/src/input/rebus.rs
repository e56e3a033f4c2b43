//! A diagram as a rebus.

use chess_core::retro::Rebus;
use chess_core::{Board, Color, Role};

use super::draft::QueryDraft;
use super::{Fault, Fields};

/// A line whose first rank cannot be taken for a keyword, though it may spell one: `fen5/`, `for5/`.
pub fn guarded(line: &str) -> String {
    let first_rank = line.trim_start().split_once('/').map(|(rank, _)| rank);
    let is_bare =
        first_rank.is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphanumeric));
    if is_bare { format!("fen {line}") } else { line.to_string() }
}

/// Reads a placement and what follows it. With `--colored`, the capitals are White's.
pub fn read(placement: &str, rest: &[&str], colored: bool) -> Result<QueryDraft, Fault> {
    if !placement.contains('/') {
        return Err(Fault::expected("a rebus with a / between its ranks", placement));
    }
    let rebus: Rebus = placement.trim_end_matches(';').parse().map_err(Fault::Rebus)?;
    let fields = Fields::read(rest)?;
    // Knights stand in for the letters, so that any given may name their squares.
    let mut board = Board::EMPTY;
    for &(square, letter) in rebus.men() {
        let color = if letter.is_uppercase() { Color::White } else { Color::Black };
        board.put(square, Role::Knight.of(color));
    }
    let mut draft =
        if colored { QueryDraft::colored(board, fields) } else { QueryDraft::uncolored(board) };
    draft.rebus = Some(rebus);
    Ok(draft)
}
