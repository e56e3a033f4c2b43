//! The placement field of a FEN, read and written.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::board::Board;
use crate::piece::Piece;
use crate::square::{File, Rank, Square};

/// Why a text is not the placement field of a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlacementError {
    /// This character is not a piece's letter, a digit from 1 to 8 or a slash.
    Character(char),
    /// This rank has this many files.
    Files(Rank, usize),
    /// There are this many ranks.
    Ranks(usize),
}

impl fmt::Display for PlacementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        match *self {
            PlacementError::Character(c) => {
                write!(f, "{c:?} is not a piece letter or a digit from 1 to 8")
            }
            PlacementError::Files(rank, n) => {
                write!(f, "rank {rank} has {n} file{}, expected 8", plural(n))
            }
            PlacementError::Ranks(n) => {
                write!(f, "the board has {n} rank{}, expected 8", plural(n))
            }
        }
    }
}

impl Error for PlacementError {}

// Reading takes no branch on the text. Each byte stores its cell under a cursor and then moves the
// cursor, both by table. The cursor's low byte is `8 * file + rank`; its high bits tally the slashes
// and the bad bytes. The text is right if the cursor ends where it should and every slash fell
// into a ninth file.
const NEXT_FILE: u64 = 8;
const NEXT_RANK: u64 = (1 << 16) - 8 * NEXT_FILE - 1;
const BAD_BYTE: u64 = 1 << 32;
const START: u64 = 7;
const FINISH: u64 = START + 64 * NEXT_FILE + 7 * NEXT_RANK;
const SLASH: u8 = 0xff;
/// 64 men and seven slashes.
const LONGEST: usize = 71;

struct Effects {
    cell: [u8; 256],
    advance: [u64; 256],
}

static EFFECTS: Effects = {
    let mut effects = Effects { cell: [0; 256], advance: [BAD_BYTE; 256] };
    effects.cell[b'/' as usize] = SLASH;
    effects.advance[b'/' as usize] = NEXT_RANK;
    let mut gap = 1;
    while gap <= 8 {
        effects.advance[b'0' as usize + gap] = gap as u64 * NEXT_FILE;
        gap += 1;
    }
    let mut index = 0;
    while index < Piece::ALL.len() {
        let piece = Piece::ALL[index];
        effects.cell[piece.letter() as usize] = piece.code();
        effects.advance[piece.letter() as usize] = NEXT_FILE;
        index += 1;
    }
    effects
};

impl Board {
    /// Reads a placement field from bytes, as `parse` does from a string. One slash at its end is
    /// ignored.
    #[inline(always)]
    pub fn from_ascii(text: &[u8]) -> Result<Board, PlacementError> {
        let text = text.strip_suffix(b"/").unwrap_or(text);
        let mut mailbox = [0; 256];
        let mut cursor = START;
        for &byte in text.iter().take(LONGEST + 1) {
            mailbox[usize::from(cursor as u8)] = EFFECTS.cell[usize::from(byte)];
            cursor += EFFECTS.advance[usize::from(byte)];
        }
        let file = |file: usize| {
            let mut cells = [0; 8];
            cells.copy_from_slice(&mailbox[8 * file..][..8]);
            u64::from_le_bytes(cells)
        };
        if cursor != FINISH || file(8) != u64::from_le_bytes([SLASH; 8]) << 8 {
            return Err(first_fault(text));
        }
        Ok(Board::from_codes([
            file(0),
            file(1),
            file(2),
            file(3),
            file(4),
            file(5),
            file(6),
            file(7),
        ]))
    }
}

/// Finds what is wrong with a text that is known not to be a placement.
#[cold]
fn first_fault(text: &[u8]) -> PlacementError {
    let text = String::from_utf8_lossy(text);
    for (row, &rank) in text.split('/').zip(Rank::ALL.iter().rev()) {
        let mut files = 0;
        for c in row.chars() {
            files += match c {
                '1'..='8' => c as usize - '0' as usize,
                _ if Piece::from_letter(c).is_some() => 1,
                _ => return PlacementError::Character(c),
            };
        }
        if files != 8 {
            return PlacementError::Files(rank, files);
        }
    }
    PlacementError::Ranks(text.split('/').count())
}

impl FromStr for Board {
    type Err = PlacementError;

    /// Reads a placement field. One slash at its end is ignored.
    fn from_str(text: &str) -> Result<Board, PlacementError> {
        Board::from_ascii(text.as_bytes())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &rank in Rank::ALL.iter().rev() {
            let mut gap = 0;
            for file in File::ALL {
                match self.piece_at(Square::new(file, rank)) {
                    None => gap += 1,
                    Some(piece) if gap == 0 => write!(f, "{}", piece.letter())?,
                    Some(piece) => {
                        write!(f, "{gap}{}", piece.letter())?;
                        gap = 0;
                    }
                }
            }
            if gap > 0 {
                write!(f, "{gap}")?;
            }
            if rank != Rank::First {
                f.write_str("/")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
