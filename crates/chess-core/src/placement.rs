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

impl FromStr for Board {
    type Err = PlacementError;

    /// Reads a placement field. One slash at its end is ignored.
    fn from_str(text: &str) -> Result<Board, PlacementError> {
        let rows = text.strip_suffix('/').unwrap_or(text).split('/');
        let mut board = Board::EMPTY;
        for (row, &rank) in rows.clone().zip(Rank::ALL.iter().rev()) {
            let mut files = 0;
            for c in row.chars() {
                if let '1'..='8' = c {
                    files += c as usize - '0' as usize;
                    continue;
                }
                let piece = Piece::from_letter(c).ok_or(PlacementError::Character(c))?;
                if let Some(&file) = File::ALL.get(files) {
                    board.put(Square::new(file, rank), piece);
                }
                files += 1;
            }
            if files != 8 {
                return Err(PlacementError::Files(rank, files));
            }
        }
        match rows.count() {
            8 => Ok(board),
            ranks => Err(PlacementError::Ranks(ranks)),
        }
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
