//! What became of one man.

use super::array::INITIAL;
use crate::{Move, Square, SquareSet};

/// One statement on the past of a man.
///
/// ```
/// use chess_core::retro::{answer, Fate, FateKind, Given, Monitor, Options, Problem, Query, Verdict};
/// use chess_core::SquareSet;
///
/// // Leo Mano, 2000: where was the rook from a1 captured?
/// let board = "rn1qk2r/1pp1pp1p/2p5/4p3/8/PP4P1/b1PPPPP1/nN2KBN1".parse().unwrap();
/// let query = Query::from(Problem::new(board, SquareSet::EMPTY).unwrap());
/// let verdict = |square: &str| {
///     let (man, square) = ("a1".parse().unwrap(), square.parse().unwrap());
///     let query = query.clone().with(Given::Fate(Fate { kind: FateKind::Captured, man, square }));
///     answer(&query, &Options::default(), &Monitor::default()).verdict()
/// };
/// assert_eq!((verdict("b2"), verdict("c6")), (Verdict::Unique, Verdict::None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fate {
    /// What is said of him.
    pub kind: FateKind,
    /// His square in the diagram or, if he was captured, in the initial array.
    pub man: Square,
    /// Where it happened.
    pub square: Square,
}

/// What a [`Fate`] says of its man and its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FateKind {
    /// He started the game there.
    CameFrom,
    /// He promoted there.
    PromotedOn,
    /// He was captured there. En passant, that is the square on which he stood.
    Captured,
}

impl Fate {
    /// The square of the initial array that it names.
    pub fn origin(self) -> Option<Square> {
        match self.kind {
            FateKind::CameFrom => Some(self.square),
            FateKind::PromotedOn => None,
            FateKind::Captured => Some(self.man),
        }
    }

    /// The square of the diagram that it names.
    pub fn place(self) -> Option<Square> {
        (self.kind != FateKind::Captured).then_some(self.man)
    }

    /// Whether the two give one man two answers to a question, or one origin to two men.
    pub fn contradicts(self, other: Fate) -> bool {
        let shares_origin = self.origin().is_some() && self.origin() == other.origin();
        self != other && (shares_origin || (self.kind, self.man) == (other.kind, other.man))
    }

    /// All that holds after these moves from the initial array.
    pub(super) fn all_after(moves: &[Move]) -> Vec<Fate> {
        let mut fates = Vec::new();
        // For each square, the origin of the man on it, and where he promoted.
        let mut men: [Option<(Square, Option<Square>)>; 64] = [None; 64];
        INITIAL.occupied().into_iter().for_each(|it| men[it.index()] = Some((it, None)));
        for &mv in moves {
            if let Some((man, _)) = men[mv.capture_square().index()].take() {
                fates.push(Fate { kind: FateKind::Captured, man, square: mv.capture_square() });
            }
            let mover = men[mv.from().index()].take();
            let promotion = mv.promoted().map(|_| mv.to());
            men[mv.to().index()] = mover.map(|(origin, earlier)| (origin, earlier.or(promotion)));
            if let Move::Castle(castling) = mv {
                men.swap(castling.rook_from().index(), castling.rook_to().index());
            }
        }
        for (man, past) in SquareSet::ALL.into_iter().zip(men) {
            let Some((square, promotion)) = past else { continue };
            fates.push(Fate { kind: FateKind::CameFrom, man, square });
            fates.extend(promotion.map(|square| Fate { kind: FateKind::PromotedOn, man, square }));
        }
        fates
    }
}
