//! One line in any accepted form, or what is wrong with it.

use chess_core::judge;
use chess_core::{Board, PlacementBatch, PlacementError};

pub fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|&byte| judge::is_space(byte))
}

/// Reads the count line.
pub fn count(text: &[u8]) -> Result<u64, String> {
    lone_number(text).ok_or_else(|| {
        spaced_board(text).map(String::from).unwrap_or_else(|| {
            format!("expected the number of boards or a board, found {}", judge::quote(text))
        })
    })
}

/// Reads the line of a board.
pub fn board(text: &[u8], batch: &mut PlacementBatch) -> Result<Board, String> {
    let mut fields = fields(text);
    let placement = fields.next().unwrap_or(text);
    let board = match batch.read(&[placement, b"\n"].concat()).and_then(|mut boards| boards.next())
    {
        Some(board) => board,
        None => parse(placement).map_err(|cause| slip(text).unwrap_or(cause.to_string()))?,
    };
    if fields.any(is_board) {
        return Err("two boards on one line".to_string());
    }
    Ok(board)
}

/// Why a line does not start with a placement, if the cause is not within its first field.
#[cold]
fn slip(text: &[u8]) -> Option<String> {
    if let Some(number) = lone_number(text) {
        return Some(format!("expected a board, found the number {number}"));
    }
    let first = fields(text).next()?;
    if first.contains(&b'/') || !fields(text).any(is_board) {
        return spaced_board(text).map(String::from);
    }
    let rule = match judge::number(first) {
        Some(_) => "a count needs a line of its own",
        None => "a line starts with its placement",
    };
    Some(format!("{} stands before the board: {rule}", judge::quote(first)))
}

/// What is wrong with a placement that white space has split into several fields.
#[cold]
fn spaced_board(text: &[u8]) -> Option<&'static str> {
    // No placement has more fields than characters.
    let fields: Vec<&[u8]> = fields(text).take(72).collect();
    let goes_on = fields.get(1)?.starts_with(b"/");
    if goes_on || (2..=fields.len()).any(|count| is_board(&fields[..count].concat())) {
        Some("the placement has white space in it, and may have none")
    } else if is_board(&fields.get(..8)?.join(&b'/')) {
        Some("the ranks are parted by white space, expected slashes")
    } else {
        None
    }
}

fn parse(field: &[u8]) -> Result<Board, PlacementError> {
    String::from_utf8_lossy(field).parse()
}

fn is_board(field: &[u8]) -> bool {
    field.contains(&b'/') && parse(field).is_ok()
}

fn lone_number(text: &[u8]) -> Option<u64> {
    let mut fields = fields(text);
    fields.next().and_then(judge::number).filter(|_| fields.next().is_none())
}

fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| judge::is_space(byte)).filter(|field| !field.is_empty())
}
