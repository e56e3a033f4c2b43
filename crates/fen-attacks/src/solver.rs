//! The input and output of "Notación Forsyth-Edwards": a count, then a board and an answer a line.

use chess_core::judge::{self, Error, Stream};
use chess_core::{Board, PlacementBatch};

/// Answers every board of one input.
pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    let mut tally = Tally { announced: None, boards: 0 };
    let mut batch = PlacementBatch::default();
    // The first line may be the count.
    let mut single_lines = 1;
    loop {
        for _ in 0..single_lines {
            if !answer_line(stream, &mut tally, &mut batch)? {
                return tally.finish();
            }
        }
        single_lines = answer_batch(stream, &mut tally, &mut batch);
    }
}

/// The boards that were promised, and those that were read.
struct Tally {
    /// The count line's number, and its value.
    announced: Option<(u64, u64)>,
    boards: u64,
}

impl Tally {
    fn finish(&self) -> Result<(), Error> {
        match self.announced {
            Some((line, count)) if self.boards != count => Err(miscount(line, count, self.boards)),
            _ => Ok(()),
        }
    }
}

/// The fast path: answers the next few lines if all are bare placements that the count allows.
/// Returns how many lines must be read one by one before it is worth another try.
fn answer_batch(stream: &mut Stream<'_>, tally: &mut Tally, batch: &mut PlacementBatch) -> usize {
    let window = stream.unread().chunks(PlacementBatch::CAPACITY).next().unwrap_or_default();
    let lines = match window.iter().rposition(|&byte| byte == b'\n') {
        Some(last) => &window[..=last],
        None => return 1,
    };
    let allowed = tally.announced.map_or(u64::MAX, |(_, count)| count - tally.boards);
    let counts: Vec<u64> = match batch.read(lines) {
        Some(boards) if boards.len() as u64 <= allowed => boards.map(free_squares).collect(),
        _ => return lines.iter().filter(|&&byte| byte == b'\n').count(),
    };
    stream.skip(lines.len(), counts.len() as u64);
    tally.boards += counts.len() as u64;
    write_numbers(&counts, &mut stream.answers);
    0
}

/// Reads one line in any accepted form. Returns false at the end of the input.
fn answer_line(
    stream: &mut Stream<'_>,
    tally: &mut Tally,
    batch: &mut PlacementBatch,
) -> Result<bool, Error> {
    let (line, text) = match stream.line()? {
        Some((_, text)) if is_blank(text) => return Ok(true),
        Some(next) => next,
        None => return Ok(false),
    };
    match tally.announced {
        None if tally.boards == 0 && !text.contains(&b'/') => {
            tally.announced = Some((line, count(text).map_err(|cause| Error::at(line, cause))?));
        }
        Some((_, count)) if tally.boards == count => {
            return Err(miscount(line, count, count + 1 + count_boards(stream)?));
        }
        _ => {
            let board = board(text, batch).map_err(|cause| Error::at(line, cause))?;
            tally.boards += 1;
            write_numbers(&[free_squares(board)], &mut stream.answers);
        }
    }
    Ok(true)
}

#[inline(always)]
fn free_squares(board: Board) -> u64 {
    (!(board.occupied() | board.attacked())).len() as u64
}

fn board(text: &[u8], batch: &mut PlacementBatch) -> Result<Board, String> {
    let parse = |field| String::from_utf8_lossy(field).parse::<Board>();
    let mut fields = fields(text);
    let placement = fields.next().unwrap_or(text);
    let board = match batch.read(&[placement, b"\n"].concat()).and_then(|mut boards| boards.next())
    {
        Some(board) => board,
        None => parse(placement).map_err(|cause| cause.to_string())?,
    };
    if fields.any(|field| field.contains(&b'/') && parse(field).is_ok()) {
        return Err("two boards on one line".to_string());
    }
    Ok(board)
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

/// Writes numbers below 100, one a line, without a branch on their length.
fn write_numbers(numbers: &[u64], answers: &mut Vec<u8>) {
    let mut end = answers.len();
    answers.resize(end + 3 * numbers.len(), 0);
    for &number in numbers {
        let (tens, ones) = (number as u8 / 10, number as u8 % 10);
        answers[end] = b'0' + tens;
        end += usize::from(tens > 0);
        answers[end..end + 2].copy_from_slice(&[b'0' + ones, b'\n']);
        end += 2;
    }
    answers.truncate(end);
}
