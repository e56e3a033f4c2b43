//! The versions of a problem that have exactly one solution.

use super::{Change, Coloring, Cut, Query};
use crate::SquareSet;

/// What [`vary`](crate::retro::vary) finds out about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variations {
    /// That of the problem itself.
    pub soundness: Soundness,
    /// The sound versions, the most promising first: those with the intended or the same solution,
    /// then the lighter ones, those with more colors from retro analysis, and the smaller changes.
    pub sound: Vec<Variation>,
    /// How many versions there are.
    pub count: usize,
    /// The changes of those that are neither shown to be sound, nor not to be.
    pub undecided: Vec<Change>,
    /// The limit that left some undecided before they had their effort.
    pub cut: Option<Cut>,
    /// In a sound problem, each man without whom the solution is the same.
    pub idle: SquareSet,
    /// In a sound problem, the men whose color follows from the checks on the board, once the kings
    /// have theirs. The kings are among them if the checks allow no other way round.
    pub colored_by_check: SquareSet,
    /// Its other men of unknown color. A king is in neither set if the other king's color is given.
    pub colored_by_analysis: SquareSet,
}

/// How many solutions a problem has: colorings or placements, each with its last moves and its keys
/// if those are asked for. A helpmate counts its whole solutions, and a mate with parts has one each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    /// One has a game, and all others are refuted.
    Sound,
    /// Two have games.
    Cooked,
    /// All are refuted.
    NoSolution,
    /// None of these is shown.
    Undecided,
}

/// A sound version of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What makes it.
    pub change: Change,
    /// The same question about it.
    pub query: Query,
    /// Its solution. The games were replayed, but not shortened.
    pub coloring: Coloring,
    /// The index of the problem's own coloring that has this solution, but for the changed man.
    pub keeps: Option<usize>,
    /// Whether an [`Intention`](super::Intention) is given, and this solution fits it.
    pub is_intended: bool,
    /// As in [`Variations::colored_by_analysis`].
    pub colored_by_analysis: SquareSet,
}
