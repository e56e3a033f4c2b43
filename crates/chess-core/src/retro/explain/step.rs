//! The parts of an explanation.

use super::details::{Budget, Details, Thrift};
use crate::retro::model::{Problem, Reason};
use crate::{Board, Color, Move, SquareSet};

/// A chain of deductions. Each holds in every game that reaches the diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// In order: each may rest on those before it.
    pub steps: Vec<Step>,
    /// Whether the steps cover the topic. If not, the time ran out or the list of colorings is cut.
    pub is_finished: bool,
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The givens, with all that earlier steps conclude.
    pub known: Problem,
    /// What follows.
    pub conclusion: Conclusion,
    /// Why its opposite fails.
    pub argument: Argument,
}

/// What a step shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// The men on this board have these colors.
    Colors(Board),
    /// This side is to move.
    Turn(Color),
    /// No coloring but the listed ones is legal.
    OnlyListed,
    /// No game reaches the diagram.
    Illegal,
    /// Pawns took every missing man that they can have taken.
    CapturesSpent,
}

/// Why the opposite of a conclusion fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument {
    /// Each side has one king.
    OtherKing,
    /// No move leaves these men giving check together, and those of unknown color check one king
    /// or the other. If the step colors men other than the kings, the clash is with each of them.
    Checks(SquareSet),
    /// One rule refutes it. If the step colors several men other than the kings, the case is about
    /// one of them, and the same rule refutes the other color of each of the rest.
    Rule(Box<Case>),
    /// It splits into these few cases.
    Cases(Vec<Case>),
    /// Every coloring that it allows was tried. Each is counted once, simplest reasons first.
    Search(Vec<Tally>),
    /// These men give check whatever the colors are, and only these moves can have left them so.
    /// All are one side's, and are given with every victim that does not show at a glance to fail.
    #[non_exhaustive]
    LastCheck {
        /// The men who give check.
        checkers: SquareSet,
        /// The side that moved.
        mover: Color,
        /// The moves.
        moves: Vec<Move>,
    },
    /// Fewer captures do not get the pawns where they have to be.
    Budget(Box<Budget>),
    /// The pawns have no capture to spare, as an earlier step showed.
    Thrift(Thrift),
}

/// A supposition and its refutation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// What is known, with the supposed colors and turn.
    pub supposed: Problem,
    /// Why it cannot be, whatever is still unknown.
    pub reason: Reason,
    /// For a [`Reason::Retraction`], all last moves by the way that they fail; or else empty.
    /// Each case is the position before the first move of its group.
    pub last_moves: Vec<(Vec<Move>, Case)>,
    /// The men and counts that the reason turns on.
    pub details: Details,
}

/// The colorings that fall to one kind of reason. One that fails in different ways for the two
/// turns counts for the deeper reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many.
    pub colorings: u64,
    /// The one nearest to the solution.
    pub example: Case,
}

impl Case {
    pub(super) fn new(supposed: Problem, reason: Reason) -> Case {
        Case { supposed, reason, last_moves: Vec::new(), details: Details::default() }
    }
}

impl Step {
    pub(super) fn new(known: &Problem, conclusion: Conclusion, argument: Argument) -> Step {
        Step { known: *known, conclusion, argument }
    }

    /// What is known, supposing that the men whom it colors all have the other color.
    pub fn opposite(&self) -> Problem {
        match self.conclusion {
            Conclusion::Colors(men) => super::opposite(&self.known, &men),
            _ => self.known,
        }
    }

    /// What is known after it.
    pub(super) fn outcome(&self) -> Problem {
        match self.conclusion {
            Conclusion::Colors(men) => super::supposing(&self.known, &men),
            Conclusion::Turn(turn) => self.known.with_turn(turn),
            _ => self.known,
        }
    }
}
