//! Files, ranks and squares.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::piece::Color;

macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident, $first:expr, [$($variant:ident),*]) => {
        $(#[$doc])*
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            /// All eight, in ascending order.
            pub const ALL: [$name; 8] = [$($name::$variant),*];

            /// Its place in [`Self::ALL`].
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The one that lies `steps` further on, if that is on the board.
            #[inline]
            pub fn offset(self, steps: i8) -> Option<$name> {
                $name::ALL.get((self as isize + steps as isize) as usize).copied()
            }

            /// Reads the character that stands for it in a square's name.
            #[inline]
            pub fn from_ascii(byte: u8) -> Option<$name> {
                match byte.wrapping_sub($first) {
                    $(index if index == $name::$variant as u8 => Some($name::$variant),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                char::from($first + *self as u8).fmt(f)
            }
        }
    };
}

coordinate!(
    /// A column of the board, `a` to `h`.
    File, b'a', [A, B, C, D, E, F, G, H]
);
coordinate!(
    /// A row of the board, `1` to `8`.
    Rank, b'1', [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
);

impl Rank {
    /// This rank as `color` counts it: Black's second rank is the seventh.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Rank {
        match color {
            Color::White => self,
            Color::Black => Rank::ALL[7 - self.index()],
        }
    }
}

/// One of the 64 squares, ordered a1, b1, ..., h8.
///
/// ```
/// use chess_core::{File, Rank, Square};
///
/// let e4: Square = "e4".parse().unwrap();
/// assert_eq!(e4, Square::new(File::E, Rank::Fourth));
/// assert_eq!(e4.offset(1, 2).unwrap().to_string(), "f6");
/// assert_eq!(e4.offset(4, 0), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square where a file and a rank cross.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Square {
        Square(rank as u8 * 8 + file as u8)
    }

    /// The square with this index, modulo 64.
    #[inline]
    pub(crate) const fn wrapping(index: usize) -> Square {
        Square(index as u8 & 63)
    }

    /// 0 for a1, 1 for b1, up to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares tables a bounds check.
        (self.0 & 63) as usize
    }

    /// Its column.
    #[inline]
    pub const fn file(self) -> File {
        File::ALL[self.index() % 8]
    }

    /// Its row.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 8]
    }

    /// The square so many files to the right and ranks up, if that is on the board.
    #[inline]
    pub fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Some(Square::new(self.file().offset(files)?, self.rank().offset(ranks)?))
    }

    /// How many files and how many ranks apart two squares are.
    #[inline]
    pub fn distance(self, other: Square) -> (usize, usize) {
        let files = self.file().index().abs_diff(other.file().index());
        (files, self.rank().index().abs_diff(other.rank().index()))
    }

    /// Whether it has the color of h1.
    #[inline]
    pub const fn is_light(self) -> bool {
        (self.0 ^ (self.0 >> 3)) & 1 == 1
    }
}

/// The text was not a square's name, such as `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a square from a1 to h8")
    }
}

impl Error for ParseSquareError {}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Square, ParseSquareError> {
        match *name.as_bytes() {
            [file, rank] => File::from_ascii(file).zip(Rank::from_ascii(rank)),
            _ => None,
        }
        .map(|(file, rank)| Square::new(file, rank))
        .ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
