//! Retrograde analysis: can a position arise in a game, and in which colors?
//!
//! No method decides every position quickly, so each answer has three values. A coloring is
//! *refuted* by a sound argument, a [`Reason`]; *legal* by a [`Game`] that was replayed; or else
//! undecided. A search that runs out of time leaves it undecided.
//!
//! For one position whose colors are known, [`Position::legality`](crate::Position::legality) says
//! just that. [`solve()`] takes any question:
//!
//! ```
//! use chess_core::retro::{solve, Monitor, Options, Problem, Verdict};
//! use chess_core::SquareSet;
//!
//! // G. Husserl, Israel Ring Tourney 1966-71.
//! let diagram = "B1KRN3/PP6/2QK1R2/8/8/8/8/8".parse().unwrap();
//! let problem = Problem::new(diagram, SquareSet::ALL).unwrap();
//! let solution = solve(&problem, &Options::default(), &Monitor::default());
//! assert_eq!(solution.verdict(), Verdict::Unique);
//! assert_eq!(solution.colorings[0].board.to_string(), "B1kRN3/Pp6/2QK1R2/8/8/8/8/8");
//! ```
//!
//! A [`Query`] asks more: men may be missing, or hidden in a [`Rebus`], and any [`Given`]s about the
//! past or a mate combine.
//! [`Options`] adds last moves, [`Fact`]s and the [`RetroPlay`] to each coloring.
//!
//! [`explain()`] finds the deductions behind a solution, and a [`Narrator`] tells them in English.
//! [`vary()`] helps a composer to the versions of a problem that have exactly one solution.

// The layers, lowest first. Each imports only from those before it, and a test keeps it so.
mod model;

pub mod words;

mod work;

mod algo;

mod analysis;

mod dead;

mod refute;

mod prove;

mod solve;

mod explain;

mod legality;

pub use explain::{
    Argument, BlockedMan, Cage, Case, Cause, Chain, Conclusion, Consequence, Contrast, Cook,
    Decoding, Deviation, Evidence, ExactBalance, Exclusions, Explanation, Exposure, FailedMoves,
    FailedPlacements, Flaw, HistoryFailure, Inference, Link, MateTry, MoveCount, Narrator,
    NearMiss, Obstruction, PastMan, PastMove, PawnDeed, PawnRoute, PawnSplit, Premise, PromotedMen,
    Release, Remedy, Retractions, SplitFlaw, Step, Tally, Topic, Tries, Try, TryFlaw, Wait,
    contrast, cooks, explain, release,
};
pub use legality::{Deadness, Legality};
pub use model::{
    Change, Check, ClusterTest, Clusters, Coloring, Convention, Cut, Dead, Death, EnPassant, Fact,
    Fate, FateKind, Game, Given, Intention, LastMove, LastMoves, Mate, MissingMan, MovePattern,
    Obstacle, Part, Possibilities, Problem, ProblemError, Query, QueryError, Reason, Rebus,
    RebusError, Removal, RetroPlay, ShownMan, Solution, Soundness, Status, Stipulation, Variation,
    Variations, Verdict,
};
pub use refute::{Absence, CaptureBalance, Door, FileChange, Loss, PawnCapture, Shortfall};
#[doc(hidden)]
pub use refute::{is_refuted_by_counting, is_refuted_late};
pub use solve::{Options, answer, solve, vary};
#[doc(hidden)]
pub use work::{Census, Findings};
pub use work::{Clock, Monitor, Phase, StepClock};

/// Runs the examples of the README.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
