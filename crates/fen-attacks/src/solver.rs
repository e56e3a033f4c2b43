//! The input and output of "Notación Forsyth-Edwards": a count, then a board and an answer a line.

use chess_core::judge::{Error, Stream};
use chess_core::{Board, PlacementBatch};

use crate::{line, placements};

/// Answers every board of one input.
pub fn solve(stream: &mut Stream<'_>) -> Result<(), Error> {
    let mut tally = Tally { announced: None, boards: 0 };
    let mut fast = FastPath::default();
    // The first line may be the count.
    let mut single_lines = 1;
    loop {
        for _ in 0..single_lines {
            if !answer_line(stream, &mut tally, &mut fast.batch)? {
                return tally.finish();
            }
        }
        single_lines = answer_batch(stream, &mut tally, &mut fast);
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

/// Reads many lines at once, if all are good.
#[derive(Default)]
struct FastPath {
    batch: PlacementBatch,
    placements: Vec<u8>,
    /// Whether the last lines held more than placements, so that the next will too.
    expects_more: bool,
}

impl FastPath {
    /// The number of lines, and the answers to their boards.
    fn answer(&mut self, lines: &[u8]) -> Option<(u64, Vec<u64>)> {
        if !self.expects_more {
            if let Some(answers) = self.batch.count_free_squares(lines) {
                return Some((answers.len() as u64, answers));
            }
        }
        let count = placements::extract(lines, &mut self.placements);
        self.expects_more = self.placements.len() < lines.len();
        Some((count?, self.batch.count_free_squares(&self.placements)?))
    }
}

/// Answers the next few lines if all are good boards that the count allows. Returns how many lines
/// must be read one by one before it is worth another try.
fn answer_batch(stream: &mut Stream<'_>, tally: &mut Tally, fast: &mut FastPath) -> usize {
    let window = stream.unread().chunks(PlacementBatch::CAPACITY).next().unwrap_or_default();
    let lines = match window.iter().rposition(|&byte| byte == b'\n') {
        Some(last) => &window[..=last],
        None => return 1,
    };
    let allowed = tally.announced.map_or(u64::MAX, |(_, count)| count - tally.boards);
    let (line_count, counts) = match fast.answer(lines) {
        Some((line_count, counts)) if counts.len() as u64 <= allowed => (line_count, counts),
        _ => return lines.iter().filter(|&&byte| byte == b'\n').count(),
    };
    stream.skip(lines.len(), line_count);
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
        Some((_, text)) if line::is_blank(text) => return Ok(true),
        Some(next) => next,
        None => return Ok(false),
    };
    match tally.announced {
        None if tally.boards == 0 && !text.contains(&b'/') => {
            tally.announced =
                Some((line, line::count(text).map_err(|cause| Error::at(line, cause))?));
        }
        Some((_, count)) if tally.boards == count => {
            return Err(miscount(line, count, count + 1 + count_boards(stream)?));
        }
        _ => {
            let board = line::board(text, batch).map_err(|cause| Error::at(line, cause))?;
            tally.boards += 1;
            write_numbers(&[free_squares(board)], &mut stream.answers);
        }
    }
    Ok(true)
}

fn free_squares(board: Board) -> u64 {
    (!(board.occupied() | board.attacked())).len() as u64
}

fn count_boards(stream: &mut Stream<'_>) -> Result<u64, Error> {
    let mut boards = 0;
    while let Some((_, text)) = stream.line()? {
        boards += u64::from(!line::is_blank(text));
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
