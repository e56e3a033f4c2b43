//! The four castlings and the rights to them.

use std::iter::FromIterator;

use std::ops::{BitAnd, BitOr, Sub};

use crate::attacks;
use crate::board::Board;
use crate::piece::{Color, Role};
use crate::square::{File, Rank, Square};
use crate::square_set::SquareSet;

/// One side's castling on one wing.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Castling {
    WhiteShort,
    WhiteLong,
    BlackShort,
    BlackLong,
}

impl Castling {
    /// All four, in FEN order.
    pub const ALL: [Castling; 4] =
        [Castling::WhiteShort, Castling::WhiteLong, Castling::BlackShort, Castling::BlackLong];

    /// Who castles.
    pub const fn color(self) -> Color {
        Color::ALL[self as usize / 2]
    }

    /// Whether it is on the king's wing.
    pub const fn is_short(self) -> bool {
        matches!(self, Castling::WhiteShort | Castling::BlackShort)
    }

    /// Its letter in a FEN.
    pub const fn letter(self) -> char {
        b"KQkq"[self as usize] as char
    }

    /// Reads its letter in a FEN, or its rook's file as Shredder writes it: `H`, `A`, `h` or `a`.
    pub fn from_letter(letter: char) -> Option<Castling> {
        "KQkq".find(letter).or_else(|| "HAha".find(letter)).map(|index| Castling::ALL[index])
    }

    const fn square(self, short: File, long: File) -> Square {
        let file = if self.is_short() { short } else { long };
        Square::new(file, Rank::First.relative_to(self.color()))
    }

    /// Where the king starts.
    pub const fn king_from(self) -> Square {
        self.square(File::E, File::E)
    }

    /// Where the king lands.
    pub const fn king_to(self) -> Square {
        self.square(File::G, File::C)
    }

    /// Where the rook starts.
    pub const fn rook_from(self) -> Square {
        self.square(File::H, File::A)
    }

    /// Where the rook lands.
    pub const fn rook_to(self) -> Square {
        self.square(File::F, File::D)
    }

    /// The starting squares of the king and the rook.
    pub(crate) const fn homes(self) -> SquareSet {
        SquareSet::of(self.king_from()).with(self.rook_from())
    }

    pub(crate) fn has_men_at_home(self, board: &Board) -> bool {
        board.piece_at(self.king_from()) == Some(Role::King.of(self.color()))
            && board.piece_at(self.rook_from()) == Some(Role::Rook.of(self.color()))
    }

    /// Whether nothing stands between king and rook, and the king's three squares are safe.
    pub(crate) fn has_free_path(self, board: &Board) -> bool {
        let is_safe = |&square: &Square| board.attackers(square, !self.color()).is_empty();
        !attacks::between(self.king_from(), self.rook_from()).intersects(board.occupied())
            && [self.king_from(), self.rook_to(), self.king_to()].iter().all(is_safe)
    }
}

/// The castlings whose king and rook have not moved yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CastlingRights(u8);

impl CastlingRights {
    /// All are lost.
    pub const NONE: CastlingRights = CastlingRights(0);
    /// None is lost.
    pub const ALL: CastlingRights = CastlingRights(0b1111);

    /// Whether this right is held.
    pub const fn contains(self, castling: Castling) -> bool {
        (self.0 >> castling as u8) & 1 == 1
    }

    /// These rights and one more.
    #[must_use]
    pub const fn with(self, castling: Castling) -> CastlingRights {
        CastlingRights(self.0 | (1 << castling as u8))
    }

    /// The rights held, in FEN order.
    pub fn iter(self) -> impl Iterator<Item = Castling> {
        Castling::ALL.iter().copied().filter(move |&castling| self.contains(castling))
    }
}

impl BitOr for CastlingRights {
    type Output = CastlingRights;

    fn bitor(self, other: CastlingRights) -> CastlingRights {
        CastlingRights(self.0 | other.0)
    }
}

impl BitAnd for CastlingRights {
    type Output = CastlingRights;

    fn bitand(self, other: CastlingRights) -> CastlingRights {
        CastlingRights(self.0 & other.0)
    }
}

impl Sub for CastlingRights {
    type Output = CastlingRights;

    fn sub(self, other: CastlingRights) -> CastlingRights {
        CastlingRights(self.0 & !other.0)
    }
}

impl FromIterator<Castling> for CastlingRights {
    fn from_iter<I: IntoIterator<Item = Castling>>(rights: I) -> CastlingRights {
        rights.into_iter().fold(CastlingRights::NONE, CastlingRights::with)
    }
}
