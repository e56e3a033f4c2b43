//! The input of "Mate en uno": the black king, a number, and that many white pieces.

use chess_core::judge::{self, Error, Stream};
use chess_core::{Board, Color, File, Piece, Rank, Role, Square};

use crate::letters::Letters;

/// A case as it was written, which may still break the rules of chess.
pub struct Case {
    /// The line that it starts on.
    pub line: u64,
    pub letters: &'static Letters,
    pub board: Board,
}

impl Case {
    /// Reads the next case, if the input has one.
    #[inline]
    pub fn read(stream: &mut Stream<'_>) -> Result<Option<Case>, Error> {
        let (line, token) = match stream.token()? {
            Some(first) => first,
            None => return Ok(None),
        };
        let (letters, king) = split_piece(token)
            .and_then(|(letter, square)| Some((Letters::with_king(letter)?, square)))
            .ok_or_else(|| unexpected(line, "the black king, such as Ra4 or Ka4", token))?;
        let mut board = Board::EMPTY;
        board.put(king, Piece::BlackKing);

        let (at, token) = stream.token()?.ok_or_else(|| cut_short(line, "the black king"))?;
        let count = judge::number(token)
            .ok_or_else(|| unexpected(at, "the number of white pieces", token))?;
        for read in 0..count {
            let (at, token) = stream
                .token()?
                .ok_or_else(|| cut_short(line, &format!("{read} of {count} white pieces")))?;
            let (role, square) = split_piece(token)
                .and_then(|(letter, square)| Some((letters.role(letter)?, square)))
                .ok_or_else(|| bad_piece(at, letters, token))?;
            if board.put(square, role.of(Color::White)).is_some() {
                return Err(Error::at(at, format_args!("two pieces stand on {square}")));
            }
        }
        Ok(Some(Case { line, letters, board }))
    }
}

/// Splits a token such as `Tb7` into its letter and its square.
#[inline]
fn split_piece(token: &[u8]) -> Option<(u8, Square)> {
    match *token {
        [letter, file, rank] => {
            let file = File::from_ascii(file.to_ascii_lowercase())?;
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
