//! Colors, roles and the pieces that they make together.

use std::ops::{Index, IndexMut, Not};

/// A side. `!color` is the other one.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// The change of rank when one of its pawns takes a step.
    #[inline]
    pub const fn forward(self) -> i8 {
        match self {
            Color::White => 1,
            Color::Black => -1,
        }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

/// A value for each side, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColor<T>([T; 2]);

impl<T> ByColor<T> {
    /// Asks `value` for White's, then for Black's.
    #[inline]
    pub fn from_fn(value: impl FnMut(Color) -> T) -> ByColor<T> {
        ByColor(Color::ALL.map(value))
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline]
    fn index(&self, color: Color) -> &T {
        &self.0[color as usize]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}

/// What a man is, whoever owns him.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// All six, from pawn to king.
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// What a pawn may promote to.
    pub const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

    /// Its English capital letter.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// Reads an English letter of either case.
    pub fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.iter().copied().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The piece of this role that belongs to `color`.
    #[inline]
    pub const fn of(self, color: Color) -> Piece {
        Piece::ALL[self as usize * 2 + color as usize]
    }
}

/// A role with its color. `Option<Piece>` fits in one byte, which is a cell of the mailbox.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    /// All twelve, from the pawns to the kings.
    pub const ALL: [Piece; 12] = [
        Piece::WhitePawn,
        Piece::BlackPawn,
        Piece::WhiteKnight,
        Piece::BlackKnight,
        Piece::WhiteBishop,
        Piece::BlackBishop,
        Piece::WhiteRook,
        Piece::BlackRook,
        Piece::WhiteQueen,
        Piece::BlackQueen,
        Piece::WhiteKing,
        Piece::BlackKing,
    ];

    /// Whose it is.
    #[inline]
    pub const fn color(self) -> Color {
        if self as u8 % 2 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline]
    pub const fn role(self) -> Role {
        // This compiles to a shift, where indexing `Role::ALL` would be a load.
        match self as u8 / 2 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    /// Its FEN letter: a capital for White, a small one for Black.
    pub const fn letter(self) -> char {
        b"PpNnBbRrQqKk"[self as usize] as char
    }

    /// Four bits, never 0: the lowest for the color, and above it the role, counted from 1.
    pub(crate) const fn code(self) -> u8 {
        self as u8 + 2
    }

    #[inline]
    pub(crate) fn from_code(code: u8) -> Option<Piece> {
        const BY_CODE: [Option<Piece>; 16] = {
            let mut pieces = [None; 16];
            let mut index = 0;
            while index < Piece::ALL.len() {
                pieces[Piece::ALL[index].code() as usize] = Some(Piece::ALL[index]);
                index += 1;
            }
            pieces
        };
        BY_CODE[usize::from(code % 16)]
    }

    /// Reads a FEN letter.
    pub fn from_letter(letter: char) -> Option<Piece> {
        Piece::ALL.iter().copied().find(|piece| piece.letter() == letter)
    }
}
