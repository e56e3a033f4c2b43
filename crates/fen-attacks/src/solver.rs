//! The input and output of "Notación Forsyth-Edwards": a count, then a board and an answer a line.

use chess_core::judge::{self, Error, Stream};
use chess_core::{Board, PlacementError};

/// Answers every board of one input.
pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    // The count line's number, and its value.
    let mut announced = None;
    let mut boards = 0;
    while let Some((line, text)) = stream.line()? {
        if is_blank(text) {
            continue;
        }
        match announced {
            None if boards == 0 && !text.contains(&b'/') => {
                announced = Some((line, count(text).map_err(|cause| Error::at(line, cause))?));
                continue;
            }
            Some((_, count)) if boards == count => {
                return Err(miscount(line, count, boards + 1 + count_boards(stream)?));
            }
            _ => boards += 1,
        }
        let free = match free_squares(text) {
            Ok(free) => free,
            Err(_) => free_squares_of_first_field(text).map_err(|cause| Error::at(line, cause))?,
        };
        write_number(free, &mut stream.answers);
    }
    match announced {
        Some((line, count)) if boards != count => Err(miscount(line, count, boards)),
        _ => Ok(()),
    }
}

#[inline(always)]
fn free_squares(placement: &[u8]) -> Result<u8, PlacementError> {
    let board = Board::from_ascii(placement)?;
    Ok((!(board.occupied() | board.attacked())).len() as u8)
}

/// Most lines are a bare placement, so only those that fail as one are split.
#[cold]
fn free_squares_of_first_field(text: &[u8]) -> Result<u8, String> {
    let mut fields = fields(text);
    let free = free_squares(fields.next().unwrap_or(text)).map_err(|cause| cause.to_string())?;
    if fields.any(|field| field.contains(&b'/') && Board::from_ascii(field).is_ok()) {
        return Err("two boards on one line".to_string());
    }
    Ok(free)
}

fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| judge::is_space(byte)).filter(|field| !field.is_empty())
}

fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|&byte| judge::is_space(byte))
}

fn count(text: &[u8]) -> Result<u64, String> {
    let mut fields = fields(text);
    fields.next().and_then(judge::number).filter(|_| fields.next().is_none()).ok_or_else(|| {
        format!("expected the number of boards or a board, found {}", judge::quote(text))
    })
}

fn count_boards(stream: &mut Stream<'_>) -> Result<u64, Error> {
    let mut boards = 0;
    while let Some((_, text)) = stream.line()? {
        boards += u64::from(!is_blank(text));
    }
    Ok(boards)
}

fn miscount(line: u64, count: u64, boards: u64) -> Error {
    let plural = if count == 1 { "" } else { "s" };
    Error::at(
        line,
        format_args!("the count says {count} board{plural}, but the input has {boards}"),
    )
}

/// Writes a number below 100 on a line, without a branch on its length.
#[inline]
fn write_number(number: u8, answers: &mut Vec<u8>) {
    let has_one_digit = usize::from(number < 10);
    let line = u32::from_le_bytes([b'0' + number / 10, b'0' + number % 10, b'\n', 0]);
    let end = answers.len() + 3 - has_one_digit;
    answers.extend_from_slice(&(line >> (8 * has_one_digit)).to_le_bytes());
    answers.truncate(end);
}
