//! The answer to a problem.

use rustc_hash::FxHashMap;

use super::{Game, Key, Reason};
use crate::{Board, Color, Move, SquareSet};

/// The colorings that are not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Each placement once, in a fixed order.
    pub colorings: Vec<Coloring>,
    /// Whether everything not listed was refuted: no list, of colorings or of last moves, was cut.
    pub complete: bool,
    /// Whether every coloring not listed was refuted, though a list of last moves may be cut.
    pub lists_all_colorings: bool,
    /// The reasons that took long to find, so that an explanation need not find them again.
    pub(crate) hard_won: FxHashMap<Key, Reason>,
}

/// One way to color the men that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coloring {
    /// The men in these colors.
    pub board: Board,
    /// Who moves after the game; without a game, the side to move if only one remains.
    pub turn: Option<Color>,
    /// Whether the other side cannot be to move, because that is given or refuted.
    pub is_turn_settled: bool,
    /// The proof that it is legal. Without one it is undecided.
    pub game: Option<Game>,
    /// The ways in which the game may have ended, if they were asked for.
    pub last_moves: Vec<LastMoves>,
}

/// A sequence of last moves that is not refuted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMoves {
    /// Newest first.
    pub moves: Vec<LastMove>,
    /// A game that ends in these moves. Without one they are undecided.
    pub game: Option<Game>,
}

/// A move that was taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMove {
    /// The move.
    pub mv: Move,
    /// Who made it.
    pub mover: Color,
    /// What it did to the other king.
    pub check: Option<Check>,
}

/// An attack on a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// It can be answered.
    Plain,
    /// It cannot.
    Mate,
}

/// A solution in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every coloring is refuted.
    None,
    /// The solution is complete and has one coloring, proved or not.
    Unique,
    /// Two or more colorings are proved legal.
    Multiple,
    /// None of the above can be said.
    Open,
}

impl Solution {
    /// The men whose color differs among the colorings; all others are settled. `None` if the list
    /// is cut, since a coloring that is not listed may differ anywhere.
    pub fn unsettled(&self) -> Option<SquareSet> {
        let whites = self.colorings.iter().map(|coloring| coloring.board.by_color(Color::White));
        let (mut ever, mut always) = (SquareSet::EMPTY, SquareSet::ALL);
        for white in whites {
            ever |= white;
            always &= white;
        }
        self.lists_all_colorings.then_some(ever - always)
    }

    /// Sums it up.
    pub fn verdict(&self) -> Verdict {
        let proved = self.colorings.iter().filter(|coloring| coloring.game.is_some()).count();
        match (self.complete, self.colorings.len()) {
            (true, 0) => Verdict::None,
            (true, 1) => Verdict::Unique,
            _ if proved >= 2 => Verdict::Multiple,
            _ => Verdict::Open,
        }
    }
}
