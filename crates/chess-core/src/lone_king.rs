//! Mate in one against a king who has no men.
//!
//! He cannot interpose, so he is mated exactly when White attacks his whole zone: his square and
//! all around it, with rays passing through him. A man next to him is safe if it is attacked.
//!
//! The squares of the zone that are not attacked yet are its holes; his own is always one. A mate
//! must fill them all. Most men can do that only by attacking every hole from one square, which
//! leaves very few moves to try. The others are screens, who may uncover a line by leaving.

use std::error::Error;
use std::fmt;
use std::ops::ControlFlow;

use crate::attacks;
use crate::board::Board;
use crate::coverage::ByGait;
use crate::moves::Move;
use crate::piece::{Color, Piece, Role};
use crate::square::Square;
use crate::square_set::SquareSet;

/// White to move against the black king alone. White has no pawns and cannot castle, but may have
/// any number of officers, and needs no king.
///
/// ```
/// use chess_core::{LoneKing, Mates};
///
/// let board = "7K/1R6/8/8/k7/8/8/6R1".parse().unwrap();
/// let mates = LoneKing::new(&board).unwrap().mates();
/// assert!(matches!(mates, Mates::Only(mate) if mate.to().to_string() == "a1"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LoneKing {
    zone: SquareSet,
    white: ByGait,
    attacked: ByGait,
}

/// The moves that mate at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mates {
    /// There is none.
    None,
    /// There is this one and no other.
    Only(Move),
    /// There are two or more.
    Several,
}

/// Why a board is not a [`LoneKing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoneKingError {
    /// Black has no king, or another man too.
    NotAlone,
    /// White has a pawn on this square.
    Pawn(Square),
    /// White has several kings.
    WhiteKings,
    /// The man on this square attacks the black king already.
    Check(Square),
}

impl fmt::Display for LoneKingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            LoneKingError::NotAlone => f.write_str("Black must have a king and nothing else"),
            LoneKingError::Pawn(square) => {
                write!(f, "White may have no pawn, but has one on {square}")
            }
            LoneKingError::WhiteKings => f.write_str("White has more than one king"),
            LoneKingError::Check(from) => {
                write!(f, "the black king is already attacked from {from}")
            }
        }
    }
}

impl Error for LoneKingError {}

impl LoneKing {
    /// Validates a board.
    #[inline]
    pub fn new(board: &Board) -> Result<LoneKing, LoneKingError> {
        let is_alone = |&king: &Square| board.by_color(Color::Black) == SquareSet::of(king);
        let king = board.king(Color::Black).filter(is_alone).ok_or(LoneKingError::NotAlone)?;
        if let Some(square) = board.by_role(Role::Pawn).first() {
            return Err(LoneKingError::Pawn(square));
        }
        if board.by_piece(Piece::WhiteKing).into_iter().nth(1).is_some() {
            return Err(LoneKingError::WhiteKings);
        }
        let white = ByGait::men(board, board.by_color(Color::White));
        let attacked = white.attacks(white.union());
        if attacked.union().contains(king) {
            if let Some(from) = board.attackers(king, Color::White).first() {
                return Err(LoneKingError::Check(from));
            }
        }
        Ok(LoneKing { zone: attacks::king(king).with(king), white, attacked })
    }

    /// Seeks White's mates, and stops at the second.
    #[inline]
    pub fn mates(&self) -> Mates {
        let mut first = None;
        let search = self.for_each_candidate(|from, to| {
            if self.holes_after(from, SquareSet::of(to)).is_empty()
                && first.replace((from, to)).is_some()
            {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        match first {
            None => Mates::None,
            Some(_) if search.is_break() => Mates::Several,
            Some((from, to)) => {
                Mates::Only(Move::Normal { role: self.role(from), from, to, captured: None })
            }
        }
    }

    /// Visits some legal moves, each once, among which are all the mates.
    #[inline]
    fn for_each_candidate(
        &self,
        mut visit: impl FnMut(Square, Square) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (white, attacked, men) = (self.white, self.attacked, self.white.union());

        // For each officer, the empty squares from which he would attack every hole.
        let queens = white.straight & white.diagonal;
        let (rooks, bishops) = (white.straight - queens, white.diagonal - queens);
        let mut queen_posts =
            only_if(!queens.is_empty(), attacked.straight | attacked.diagonal) - men;
        let mut rook_posts = only_if(!rooks.is_empty(), attacked.straight) - men;
        let mut bishop_posts = only_if(!bishops.is_empty(), attacked.diagonal) - men;
        let mut knight_posts = attacked.jump - men;
        let mut screens = SquareSet::EMPTY;
        for hole in self.zone - attacked.union() {
            let (straight, diagonal) = (attacks::rook(hole, men), attacks::bishop(hole, men));
            queen_posts &= straight | diagonal;
            rook_posts &= straight;
            bishop_posts &= diagonal;
            knight_posts &= attacks::knight(hole);
            screens |= ((straight & attacked.straight) | (diagonal & attacked.diagonal)) & men;
        }

        for to in queen_posts | rook_posts | bishop_posts | knight_posts {
            let wanted = only_if(queen_posts.contains(to), queens)
                | only_if(rook_posts.contains(to), rooks)
                | only_if(bishop_posts.contains(to), bishops)
                | only_if(knight_posts.contains(to), white.jump);
            let in_reach = (attacks::rook(to, men) & white.straight)
                | (attacks::bishop(to, men) & white.diagonal)
                | (attacks::knight(to) & white.jump);
            for from in (wanted & in_reach) - screens {
                visit(from, to)?;
            }
        }
        for from in screens {
            for to in self.posts_of_screen(from) {
                visit(from, to)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Where a screen can go to attack all the holes that there are without him.
    #[inline]
    fn posts_of_screen(&self, from: Square) -> SquareSet {
        let piece = self.role(from).of(Color::White);
        let others = self.white.union().without(from);
        let mut posts = attacks::of(piece, from, others) - others;
        posts -= only_if(piece == Piece::WhiteKing, self.zone);
        for hole in self.holes_after(from, SquareSet::EMPTY) {
            posts &= attacks::of(piece, hole, others);
        }
        posts
    }

    /// The holes once the man on `from` stands on the square in `to`, or on none.
    #[inline(always)]
    fn holes_after(&self, from: Square, to: SquareSet) -> SquareSet {
        let moved = |men: SquareSet| men ^ only_if(men.contains(from), to.with(from));
        let white = ByGait {
            straight: moved(self.white.straight),
            diagonal: moved(self.white.diagonal),
            jump: moved(self.white.jump),
            step: moved(self.white.step),
        };
        self.zone - white.attacks(white.union()).union()
    }

    #[inline]
    fn role(&self, man: Square) -> Role {
        match (self.white.straight.contains(man), self.white.diagonal.contains(man)) {
            (true, true) => Role::Queen,
            (true, false) => Role::Rook,
            (false, true) => Role::Bishop,
            (false, false) if self.white.jump.contains(man) => Role::Knight,
            (false, false) => Role::King,
        }
    }
}

/// The squares or none, without a branch.
#[inline]
fn only_if(condition: bool, squares: SquareSet) -> SquareSet {
    SquareSet(squares.0 & u64::from(condition).wrapping_neg())
}
