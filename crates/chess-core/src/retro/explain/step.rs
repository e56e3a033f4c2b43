//! The parts of an explanation.

use super::balance::{Consequence, ExactBalance};
use super::decoding::Decoding;
use super::premise::Premise;
use super::{Case, Exclusions, FailedMoves, Topic};
use crate::retro::model::{LastMove, Part, Problem, Status};
use crate::{Board, Color, Move, SquareSet};

/// A chain of deductions. Each holds in every game that reaches the diagram and fits the givens,
/// or that reaches its [coloring](Step::coloring).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What is explained.
    pub topic: Topic,
    /// In order: each may rest on those before it.
    pub steps: Vec<Step>,
    /// Whether the steps cover the topic. If not, the time ran out or a list is cut.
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
    /// The index of the one coloring that it is about. Only [`Topic::Answer`]
    /// has such steps.
    pub coloring: Option<usize>,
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
    /// The steps that follow rest on the premises that the argument names.
    Blamed,
    /// The premises that the argument names cannot all hold.
    Excluded,
    /// The last move is one of those that the argument keeps.
    LastMove,
    /// No coloring but the listed ones is legal and has the given mate. Others may be legal. An
    /// argument by cases or search is about those that have the mate.
    NoOtherMate,
    /// The letters of a rebus mean what the argument infers.
    Letters,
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
    /// All are one side's, and are given with every victim that does not plainly fail.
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
    Balance(Box<ExactBalance>),
    /// The pawns have no capture to spare, as an earlier step showed.
    Consequence(Consequence),
    /// No legal coloring that it allows has the given mate.
    NoMate,
    /// The query is refuted with these premises. None of them was shown to make no difference.
    #[non_exhaustive]
    Blame {
        /// The premises.
        premises: Vec<Premise>,
        /// [`Status::Legal`] if each right, man or other part of them was left out in turn, and a game
        /// was found that fits the rest. Else undecided.
        without: Status,
    },
    /// These premises are supposed, and refuted.
    #[non_exhaustive]
    Against {
        /// The premises.
        premises: Vec<Premise>,
        /// One, or one for each turn.
        cases: Vec<Case>,
        /// Other officers of whom the same premise falls to the same kind of reason, or the
        /// other squares of a fate.
        alike: SquareSet,
    },
    /// All moves that can be taken back were tried.
    Retractions(Box<Retractions>),
    /// It forces further colors. These steps suppose it, and the last concludes that it is illegal.
    Chain(Vec<Step>),
    /// The placements of a rebus that say otherwise were all tried.
    Rebus(Box<Decoding>),
    /// All play of a helpmate or a retractor was tried.
    Tries(Tries),
    /// Some rights are refuted in the position that a retractor's solution reaches.
    #[non_exhaustive]
    Reached {
        /// The moves that it takes back, newest first.
        retracted: Vec<LastMove>,
        /// A step for each right.
        steps: Vec<Step>,
    },
}

/// The play that would solve one position's helpmate or retractor, were it not for the past.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tries {
    /// How many lines of retractions were gone through.
    pub retractions: u64,
    /// How many of them have a try. Without retractions, how many turns.
    pub count: usize,
    /// A few of the tries, the subtlest first.
    pub told: Vec<MateTry>,
}

/// Play that is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MateTry {
    /// The moves that it takes back, newest first.
    pub retracted: Vec<LastMove>,
    /// The rights that it would like, and its play with them.
    pub part: Part,
    /// Why it fails.
    pub flaw: TryFlaw,
}

/// Why a [`MateTry`] fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TryFlaw {
    /// No game reaches a position on its way back.
    #[non_exhaustive]
    Illegal {
        /// How many single moves before the diagram that is.
        depth: usize,
        /// The position and its refutation.
        case: Box<Case>,
    },
    /// The conventions give other rights. These steps show those that are refuted.
    Conventions(Vec<Step>),
}

/// The moves that one side can take back, in a position that the step [knows](Step::known).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retractions {
    /// The moves that were taken back to reach it, newest first. They stand for all their variants
    /// that differ only in what they uncapture.
    pub later: Vec<Move>,
    /// The side that has just moved there.
    pub mover: Color,
    /// Its men that give check.
    pub checkers: SquareSet,
    /// Why it has no other moves.
    pub exclusions: Exclusions,
    /// The moves that are not refuted.
    pub kept: Vec<Move>,
    /// All others that fit the givens.
    pub failed: Vec<FailedMoves>,
}

/// The colorings that fall to one kind of reason, or to one line of retractions. One that fails
/// in different ways for the two turns counts for the deeper reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many.
    pub colorings: u64,
    /// The one nearest to the solution.
    pub example: Case,
    /// If men are missing, the ways to add them that these colorings have: all, or the first twelve.
    pub added: Vec<Board>,
}

impl Explanation {
    /// The step that refutes an illegal cluster, or a placement or removal that is listed beside them.
    pub fn refutation(&self, board: &Board) -> Option<&Step> {
        self.steps
            .iter()
            .find(|it| it.conclusion == Conclusion::Illegal && it.known.board == *board)
    }
}

impl Step {
    pub(crate) fn new(known: &Problem, conclusion: Conclusion, argument: Argument) -> Step {
        Step { known: *known, conclusion, argument, coloring: None }
    }

    /// What is known, supposing that the men whom it colors all have the other color.
    pub fn opposite(&self) -> Problem {
        match self.conclusion {
            Conclusion::Colors(men) => super::opposite(&self.known, &men),
            _ => self.known,
        }
    }

    /// What is known after it.
    pub fn outcome(&self) -> Problem {
        match self.conclusion {
            Conclusion::Colors(men) => super::supposing(&self.known, &men),
            Conclusion::Turn(turn) => self.known.with_turn(turn),
            _ => self.known,
        }
    }
}
