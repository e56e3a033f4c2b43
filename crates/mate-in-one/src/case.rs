//! The input of "Mate en uno": the black king, a number, and that many white pieces.

use chess_core::judge::{self, Error, Stream};
use chess_core::{Board, Color, File, LoneKingError, Piece, Rank, Role, Square};

use crate::count::Count;
use crate::letters::{Letters, SPANISH};

/// The bit that makes an ASCII capital a small letter.
const LOWER_CASE: u8 = 0x20;

const BLACK_KING: &str = "the black king, such as Ra4 or Ka4";

/// A case as it was written, which may still break the rules of chess.
pub struct Case {
    /// The line that it starts on.
    line: u64,
    pub letters: &'static Letters,
    pub board: Board,
    count: Count,
}

impl Case {
    pub fn blank() -> Case {
        Case { line: 0, letters: &SPANISH, board: Board::EMPTY, count: Count::default() }
    }

    /// Overwrites this case with the next, which is much faster than moving a new board out.
    /// Returns false at the end of the input.
    #[inline]
    pub fn read(&mut self, stream: &mut Stream<'_>) -> Result<bool, Error> {
        Ok(self.read_tidy(stream).is_some() || self.read_tokens(stream)?)
    }

    /// The fast path, for a good case that has arrived whole and is spaced as the judge's are: one
    /// white-space byte before each token, and the white pieces on one line.
    #[inline]
    fn read_tidy(&mut self, stream: &mut Stream<'_>) -> Option<()> {
        let text = stream.unread();
        let head = text.get(..7)?;
        let (before, king, between, digits) = (head[0], &head[1..4], head[4], &head[5..]);
        if !(judge::is_space(before) && judge::is_space(between) && digits[0].is_ascii_digit()) {
            return None;
        }
        self.begin(king)?;

        // Whether the number has one digit or two is too hard to predict for a branch.
        let is_long = usize::from(digits[1].is_ascii_digit());
        let (first, second) = (usize::from(digits[0] % 16), usize::from(digits[1] % 16));
        let count = first + is_long * (9 * first + second);
        let (start, end) = (6 + is_long, 6 + is_long + 4 * count);
        // The last token may go on in input that has not arrived.
        text.get(end).filter(|&&byte| judge::is_space(byte))?;
        for spaced in text[start..end].chunks_exact(4) {
            let (piece, square) = self.white_piece(&spaced[1..])?;
            if spaced[0] != b' ' || self.board.piece_at(square).is_some() {
                return None;
            }
            self.board.put(square, piece);
        }

        let [first_break, second_break] = [before, between].map(|byte| u64::from(byte == b'\n'));
        self.line = stream.line_number() + first_break;
        let (line, count) = (self.line + second_break, count as u64);
        self.count = Count { line, says: count, taken: count, last: (line, text[end - 3]) };
        stream.skip(end, first_break + second_break);
        Some(())
    }

    /// Reads a case in any accepted form, or tells what is wrong with it.
    #[cold]
    fn read_tokens(&mut self, stream: &mut Stream<'_>) -> Result<bool, Error> {
        let (line, token) = match stream.token()? {
            Some(first) => first,
            None => return Ok(false),
        };
        if self.has_overrun(token) {
            return Err(self.count.too_high());
        }
        // If no case starts here, this is why.
        let spare = self.is_spare(line, token).then(|| (self.count, token.to_vec()));
        self.line = line;
        let head = self.begin(token).ok_or_else(|| unexpected(line, BLACK_KING, token));
        self.count = head
            .and_then(|()| read_count(stream, line))
            .map_err(|fault| spare.map_or(fault, |(count, token)| count.too_low(&token)))?;

        while self.count.taken < self.count.says {
            let Count { taken, says, .. } = self.count;
            let (at, token) = stream
                .token()?
                .ok_or_else(|| cut_short(line, &format!("{taken} of {says} white pieces")))?;
            let placed = self.place(at, token);
            if placed.is_err() && self.has_overrun(token) {
                return Err(self.count.too_high());
            }
            self.count.taken += 1;
            self.count.last = (at, token[0]);
            placed.map_err(|fault| self.wrong_count(stream).unwrap_or(fault))?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn place(&mut self, line: u64, token: &[u8]) -> Result<(), Error> {
        let (piece, square) =
            self.white_piece(token).ok_or_else(|| bad_piece(line, self.letters, token))?;
        match self.board.put(square, piece) {
            None => Ok(()),
            Some(_) => Err(Error::at(line, format_args!("two pieces stand on {square}"))),
        }
    }

    /// The error for a case that was read whole, but breaks a rule.
    #[cold]
    pub fn refusal(&self, stream: &mut Stream<'_>, cause: LoneKingError) -> Error {
        self.wrong_count(stream).unwrap_or_else(|| Error::at(self.line, cause))
    }

    /// After a fault in this case: its count, if the next token shows that to be the cause.
    fn wrong_count(&self, stream: &mut Stream<'_>) -> Option<Error> {
        // Somebody at a terminal is not kept waiting for a plain fault.
        if !self.may_overrun() && stream.unread().iter().all(|&byte| judge::is_space(byte)) {
            return None;
        }
        let (line, token) = stream.token().ok()??;
        if self.has_overrun(token) {
            return Some(self.count.too_high());
        }
        self.is_spare(line, token).then(|| self.count.too_low(token))
    }

    /// Whether `next` shows that the last token taken was the next case's king: it is his count.
    fn has_overrun(&self, next: &[u8]) -> bool {
        next.iter().all(u8::is_ascii_digit) && self.may_overrun()
    }

    fn may_overrun(&self) -> bool {
        self.count.may_overrun(self.board.by_piece(Piece::WhiteKing).len())
    }

    /// Whether a token after the last that was counted looks like one more white piece.
    fn is_spare(&self, line: u64, token: &[u8]) -> bool {
        let has_king = self.board.king(Color::White).is_some();
        let is_wanted = |(piece, _)| piece != Piece::WhiteKing || !has_king;
        (line, self.count.taken) == (self.count.line, self.count.says)
            && self.white_piece(token).map_or(false, is_wanted)
    }

    /// Starts afresh with the black king, whose letter tells the alphabet.
    #[inline]
    fn begin(&mut self, king: &[u8]) -> Option<()> {
        let (letter, square) = split_piece(king)?;
        self.letters = Letters::with_king(letter)?;
        self.board = Board::EMPTY;
        self.board.put(square, Piece::BlackKing);
        Some(())
    }

    #[inline]
    fn white_piece(&self, token: &[u8]) -> Option<(Piece, Square)> {
        let (letter, square) = split_piece(token)?;
        Some((self.letters.role(letter)?.of(Color::White), square))
    }
}

fn read_count(stream: &mut Stream<'_>, case_line: u64) -> Result<Count, Error> {
    let (line, token) = stream.token()?.ok_or_else(|| cut_short(case_line, "the black king"))?;
    let says = judge::number(token)
        .ok_or_else(|| unexpected(line, "the number of white pieces", token))?;
    Ok(Count { line, says, ..Count::default() })
}

/// Splits a token such as `Tb7` into its letter and its square.
#[inline]
fn split_piece(token: &[u8]) -> Option<(u8, Square)> {
    match *token {
        [letter, file, rank] => {
            let file = File::from_ascii(file | LOWER_CASE)?;
            Some((letter, Square::new(file, Rank::from_ascii(rank)?)))
        }
        _ => None,
    }
}

#[cold]
fn bad_piece(line: u64, letters: &Letters, token: &[u8]) -> Error {
    let (piece, list) = (judge::quote(token), letters.list());
    match split_piece(token) {
        Some((b'P' | b'p', _)) => {
            Error::at(line, format_args!("{piece} is a pawn, and White may have none"))
        }
        Some(_) => {
            let king = char::from(letters.letter(Role::King));
            let rule = format!("with the black king written {king}, the letters are {list}");
            Error::at(line, format_args!("{piece} has an unknown letter: {rule}"))
        }
        None => {
            let piece = format!("a white piece (one of {list}, then a square from a1 to h8)");
            unexpected(line, &piece, token)
        }
    }
}

#[cold]
fn unexpected(line: u64, expected: &str, token: &[u8]) -> Error {
    Error::at(line, format_args!("expected {expected}, found {}", judge::quote(token)))
}

#[cold]
fn cut_short(line: u64, last: &str) -> Error {
    Error::at(line, format_args!("the input ends inside this case, after {last}"))
}
