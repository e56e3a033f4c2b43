//! What is given about the past of the men, in a form that can be carried backwards.

use std::num::NonZeroU8;

use super::{Fate, Fates};
use crate::{Color, Move, Role, SquareSet};

/// The most quiet single moves in a row that the rule of fifty moves allows.
pub(crate) const FIFTY_MOVES: u8 = 100;

/// Whether a move is neither a pawn's nor a capture.
#[inline]
pub(crate) fn is_quiet(mv: Move) -> bool {
    mv.role() != Role::Pawn && mv.captured().is_none()
}

/// Whether no run of quiet moves in a game is too long, and the last has at most so many.
pub(super) fn keeps_to_fifty_moves(moves: &[Move], last: u8) -> bool {
    let limits = [last].into_iter().chain(std::iter::repeat(FIFTY_MOVES));
    moves.rsplit(|&mv| !is_quiet(mv)).zip(limits).all(|(run, most)| run.len() <= most.into())
}

/// Conditions on the whole game before a position. Each mark belongs to the man on its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Givens {
    /// Men who never moved. Castling rights add to them: see `Node::rooted`.
    pub unmoved: SquareSet,
    /// Officers who were once pawns.
    pub promoted: SquareSet,
    /// Officers who were not.
    pub original: SquareSet,
    /// The exact number of promotions, those of men captured later included.
    pub promotions: Option<u8>,
    /// Under the rule of fifty moves: the last run of quiet moves is shorter than this, and no
    /// earlier one is over [`FIFTY_MOVES`].
    pub quiet_limit: Option<NonZeroU8>,
    pub fates: Fates,
}

/// The three marks as two bits for each man, in the order of their squares.
///
/// It holds any marks that a game can fit: one on a man, and 32 men. A man who is marked as both
/// promoted and original would come back as unmoved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PackedMarks(u64);

impl Givens {
    pub const NONE: Givens = Givens {
        unmoved: SquareSet::EMPTY,
        promoted: SquareSet::EMPTY,
        original: SquareSet::EMPTY,
        promotions: None,
        quiet_limit: None,
        fates: Fates::NONE,
    };

    /// The `quiet_limit` of a diagram, and of the position before a move that is not quiet.
    pub const FULL_LIMIT: Option<NonZeroU8> = NonZeroU8::new(FIFTY_MOVES + 1);

    /// All that an abstract state keeps of them.
    pub fn only_unmoved(&self) -> Givens {
        Givens { unmoved: self.unmoved, ..Givens::NONE }
    }

    /// How many quiet moves may still be taken back in a row, if they are counted.
    pub fn quiet_moves(&self) -> Option<u8> {
        self.quiet_limit.map(|limit| limit.get() - 1)
    }

    /// Whether a game with these moves, oldest first, fits them.
    pub fn fit(&self, moves: &[Move]) -> bool {
        let (mut unmoved, mut promoted) = (super::array::INITIAL.occupied(), SquareSet::EMPTY);
        for &mv in moves {
            let mut touched = SquareSet::of(mv.from()).with(mv.to()).with(mv.capture_square());
            if let Move::Castle(castling) = mv {
                touched |= castling.homes();
            }
            let is_promoted = mv.promoted().is_some() || promoted.contains(mv.from());
            (unmoved, promoted) = (unmoved - touched, promoted - touched);
            if is_promoted {
                promoted = promoted.with(mv.to());
            }
        }
        let promotions = moves.iter().filter(|mv| mv.promoted().is_some()).count();
        (self.unmoved - unmoved).is_empty()
            && (self.promoted - promoted).is_empty()
            && !self.original.intersects(promoted)
            && self.promotions.is_none_or(|count| usize::from(count) == promotions)
            && self.quiet_moves().is_none_or(|last| keeps_to_fifty_moves(moves, last))
            && (self.fates.is_empty() || self.fates.hold(&Fate::all_after(moves)))
    }

    /// Whether any man but those marked as promoted may be promoted, or may have been.
    pub fn allow_other_promotions(&self) -> bool {
        self.promotions.is_none_or(|count| usize::from(count) > self.promoted.len())
    }

    /// The givens before a move by a man who is not rooted, unless they forbid it.
    #[inline]
    pub fn before(mut self, mv: Move, mover: Color) -> Option<Givens> {
        if !self.fates.is_empty() {
            self.fates = self.fates.before(mv, mover)?;
        }
        if let Some(allowed) = self.quiet_moves() {
            self.quiet_limit =
                if is_quiet(mv) { Some(NonZeroU8::new(allowed)?) } else { Givens::FULL_LIMIT };
        }
        let to = mv.to();
        match mv {
            Move::Normal { role: Role::Pawn | Role::King, .. } | Move::EnPassant { .. } => {}
            Move::Normal { .. } => {
                self.promoted = marks_before(self.promoted, mv);
                self.original = marks_before(self.original, mv);
            }
            Move::Promotion { .. } => {
                let is_allowed = self.promoted.contains(to) || self.allow_other_promotions();
                if !is_allowed || self.original.contains(to) || self.promotions == Some(0) {
                    return None;
                }
                self.promoted = self.promoted.without(to);
                self.promotions = self.promotions.map(|count| count - 1);
            }
            Move::Castle(castling) => {
                if (self.promoted | self.unmoved).contains(castling.rook_to()) {
                    return None;
                }
                self.original = marks_before(self.original, mv);
            }
        }
        Some(self)
    }

    #[inline]
    pub(super) fn pack(&self, men: SquareSet) -> PackedMarks {
        if (self.unmoved | self.promoted | self.original).is_empty() {
            return PackedMarks(0);
        }
        debug_assert!(
            !self.promoted.intersects(self.original | self.unmoved),
            "givens that contradict each other are refuted before they are packed"
        );
        let (low, high) = (self.unmoved | self.promoted, self.unmoved | self.original);
        let bits = |man| u64::from(low.contains(man)) | u64::from(high.contains(man)) << 1;
        let marks = men.into_iter().zip((0..64).step_by(2)).map(|(man, shift)| bits(man) << shift);
        PackedMarks(marks.sum())
    }
}

impl PackedMarks {
    #[inline]
    pub fn unpack(self, men: SquareSet) -> Givens {
        let mut givens = Givens::NONE;
        let mut rest = self.0;
        for man in men {
            match rest & 3 {
                _ if rest == 0 => break,
                1 => givens.promoted = givens.promoted.with(man),
                2 => givens.original = givens.original.with(man),
                3 => givens.unmoved = givens.unmoved.with(man),
                _ => {}
            }
            rest >>= 2;
        }
        givens
    }
}

/// The squares of some marked men before a move. A rook who uncastles loses his mark: he gets a
/// castling right back, so he is original and never moves again.
pub(crate) fn marks_before(marks: SquareSet, mv: Move) -> SquareSet {
    match mv {
        Move::Castle(castling) => marks.without(castling.rook_to()),
        _ if marks.contains(mv.to()) => marks.without(mv.to()).with(mv.from()),
        _ => marks,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mark_survives_packing() {
        let [unmoved, promoted, original] =
            ["a1", "e1", "h8"].map(|it| SquareSet::of(it.parse().unwrap()));
        let men = SquareSet::rank(crate::Rank::First) | original;
        let givens = Givens { unmoved, promoted, original, ..Givens::NONE };
        assert_eq!(givens.pack(men).unpack(men), givens);
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "contradict each other")]
    fn a_man_who_is_both_promoted_and_original_is_not_packed() {
        let man = SquareSet::of("a1".parse().unwrap());
        Givens { promoted: man, original: man, ..Givens::NONE }.pack(man);
    }
}
