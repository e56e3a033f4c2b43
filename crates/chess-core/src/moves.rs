//! Moves, and what they do to a board.

use crate::board::Board;
use crate::castling::Castling;
use crate::piece::{Color, Role};
use crate::square::{Rank, Square};

/// A move, with all that is needed to take it back.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A man goes to a square, and may capture there.
    Normal { role: Role, from: Square, to: Square, captured: Option<Role> },
    /// A pawn reaches the last rank.
    Promotion { from: Square, to: Square, captured: Option<Role>, promoted: Role },
    /// A pawn takes one that has just passed over `to`.
    EnPassant { from: Square, to: Square },
    /// King and rook move together.
    Castle(Castling),
}

impl Move {
    /// The man who moves; in castling, the king.
    pub const fn role(self) -> Role {
        match self {
            Move::Normal { role, .. } => role,
            Move::Promotion { .. } | Move::EnPassant { .. } => Role::Pawn,
            Move::Castle(_) => Role::King,
        }
    }

    /// The square that he leaves.
    pub const fn from(self) -> Square {
        match self {
            Move::Normal { from, .. }
            | Move::Promotion { from, .. }
            | Move::EnPassant { from, .. } => from,
            Move::Castle(castling) => castling.king_from(),
        }
    }

    /// The square that he lands on.
    pub const fn to(self) -> Square {
        match self {
            Move::Normal { to, .. } | Move::Promotion { to, .. } | Move::EnPassant { to, .. } => to,
            Move::Castle(castling) => castling.king_to(),
        }
    }

    /// The man who is taken.
    pub const fn captured(self) -> Option<Role> {
        match self {
            Move::Normal { captured, .. } | Move::Promotion { captured, .. } => captured,
            Move::EnPassant { .. } => Some(Role::Pawn),
            Move::Castle(_) => None,
        }
    }

    /// What the pawn becomes.
    pub const fn promoted(self) -> Option<Role> {
        match self {
            Move::Promotion { promoted, .. } => Some(promoted),
            _ => None,
        }
    }

    /// Where the captured man stood, if there is one.
    pub(crate) const fn capture_square(self) -> Square {
        match self {
            Move::EnPassant { from, to } => Square::new(to.file(), from.rank()),
            _ => self.to(),
        }
    }

    /// The square that a pawn's double step passes over.
    pub(crate) fn skipped_square(self) -> Option<Square> {
        let rank = match (self.role(), self.from().rank(), self.to().rank()) {
            (Role::Pawn, Rank::Second, Rank::Fourth) => Rank::Third,
            (Role::Pawn, Rank::Seventh, Rank::Fifth) => Rank::Sixth,
            _ => return None,
        };
        Some(Square::new(self.from().file(), rank))
    }

    /// Makes the move for `mover`, without asking whether it is legal.
    pub(crate) fn apply(self, board: &mut Board, mover: Color) {
        board.take(self.from());
        board.take(self.capture_square());
        board.put(self.to(), self.promoted().unwrap_or(self.role()).of(mover));
        if let Move::Castle(castling) = self {
            board.take(castling.rook_from());
            board.put(castling.rook_to(), Role::Rook.of(mover));
        }
    }
}
