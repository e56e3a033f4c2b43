//! Moves of which only some parts are known.

use super::{Check, LastMove};
use crate::{File, Move, Rank, Role, Square};

/// What is known of a move. The default fits every move; set the parts that are known.
///
/// Castling is a move of the king that captures nothing, and a promotion is a move of a pawn.
///
/// ```
/// use chess_core::retro::MovePattern;
/// use chess_core::{Position, Role};
///
/// let mut by_a_knight = MovePattern::default();
/// by_a_knight.role = Some(Role::Knight);
/// let moves = Position::initial().legal_moves();
/// assert_eq!(moves.iter().filter(|&&mv| by_a_knight.fits(mv, None)).count(), 4);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MovePattern {
    /// The man who moves.
    pub role: Option<Role>,
    /// The square that he leaves.
    pub from: Option<Square>,
    /// The file of that square, as in `fxe6`.
    pub from_file: Option<File>,
    /// Its rank, as in `R1d2`.
    pub from_rank: Option<Rank>,
    /// The square that he lands on.
    pub to: Option<Square>,
    /// Whether he captures.
    pub is_capture: Option<bool>,
    /// Whom he captures.
    pub captured: Option<Role>,
    /// What he promotes to.
    pub promoted: Option<Role>,
    /// He captures en passant. If `false`, that is open.
    pub is_en_passant: bool,
    /// He castles: on the king's wing if `true`, else on the queen's.
    pub castles_short: Option<bool>,
    /// He gives check. [`Check::Plain`] fits a mate too.
    pub check: Option<Check>,
}

impl MovePattern {
    /// Whether it fits a move that gave `check`.
    pub fn fits(&self, mv: Move, check: Option<Check>) -> bool {
        self.fits_but_for_check(mv)
            && match self.check {
                None => true,
                Some(Check::Plain) => check.is_some(),
                Some(Check::Mate) => check == Some(Check::Mate),
            }
    }

    /// What both tell of one move, unless they differ on a part.
    pub fn and(self, other: MovePattern) -> Option<MovePattern> {
        fn both<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<Option<T>> {
            (one.is_none() || other.is_none() || one == other).then(|| one.or(other))
        }
        Some(MovePattern {
            role: both(self.role, other.role)?,
            from: both(self.from, other.from)?,
            from_file: both(self.from_file, other.from_file)?,
            from_rank: both(self.from_rank, other.from_rank)?,
            to: both(self.to, other.to)?,
            is_capture: both(self.is_capture, other.is_capture)?,
            captured: both(self.captured, other.captured)?,
            promoted: both(self.promoted, other.promoted)?,
            is_en_passant: self.is_en_passant || other.is_en_passant,
            castles_short: both(self.castles_short, other.castles_short)?,
            // Two checks differ only if one of them is a mate.
            check: both(self.check, other.check).unwrap_or(Some(Check::Mate)),
        })
    }

    pub(crate) fn fits_but_for_check(&self, mv: Move) -> bool {
        fn allows<T: PartialEq>(wanted: Option<T>, actual: Option<T>) -> bool {
            wanted.is_none() || wanted == actual
        }
        let wing = if let Move::Castle(castling) = mv { Some(castling.is_short()) } else { None };
        allows(self.role, Some(mv.role()))
            && allows(self.from, Some(mv.from()))
            && allows(self.from_file, Some(mv.from().file()))
            && allows(self.from_rank, Some(mv.from().rank()))
            && allows(self.to, Some(mv.to()))
            && allows(self.is_capture, Some(mv.captured().is_some()))
            && allows(self.captured, mv.captured())
            && allows(self.promoted, mv.promoted())
            && allows(self.castles_short, wing)
            && (!self.is_en_passant || matches!(mv, Move::EnPassant { .. }))
    }
}

impl From<Move> for MovePattern {
    /// The pattern that tells all of a move but its check.
    fn from(mv: Move) -> MovePattern {
        if let Move::Castle(castling) = mv {
            return MovePattern {
                castles_short: Some(castling.is_short()),
                ..MovePattern::default()
            };
        }
        MovePattern {
            role: Some(mv.role()),
            from: Some(mv.from()),
            to: Some(mv.to()),
            is_capture: Some(mv.captured().is_some()),
            captured: mv.captured(),
            promoted: mv.promoted(),
            is_en_passant: matches!(mv, Move::EnPassant { .. }),
            ..MovePattern::default()
        }
    }
}

impl From<LastMove> for MovePattern {
    /// The pattern that tells all of a move.
    fn from(LastMove { mv, check, .. }: LastMove) -> MovePattern {
        MovePattern { check, ..mv.into() }
    }
}
