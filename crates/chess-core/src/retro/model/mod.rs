//! What is asked and what is answered, and positions as a search backwards knows them.

pub(crate) mod array;
mod change;
mod clusters;
mod coloring;
mod cut;
mod dead;
mod fate;
mod fates;
mod findings;
mod game;
mod given;
mod givens;
mod intention;
mod last_move;
mod node;
mod pattern;
mod problem;
mod query;
mod reason;
mod rebus;
#[cfg(test)]
mod round_trip;
mod solution;
mod stipulation;
#[cfg(test)]
pub(crate) mod test_nodes;
mod unmoves;
mod variation;

pub use change::{Change, ShownMan};
pub(crate) use clusters::is_cluster;
pub use clusters::{ClusterTest, Clusters, Removal};
pub use coloring::{Coloring, LastMoves};
pub use cut::Cut;
pub(crate) use dead::DeadRule;
pub use dead::{Dead, Death};
pub use fate::{Fate, FateKind};
pub(crate) use fates::Fates;
pub use findings::{Convention, Fact, Mate, Part, Possibilities, RetroPlay, Status};
pub use game::Game;
pub use given::Given;
pub(crate) use givens::{FIFTY_MOVES, Givens, is_quiet, marks_before};
pub use intention::Intention;
pub use last_move::{Check, LastMove};
pub(crate) use node::{Key, Node, PackedBoard, can_capture_en_passant};
pub use pattern::MovePattern;
pub use problem::{EnPassant, Problem, ProblemError};
pub use query::{MissingMan, Query, QueryError};
pub use reason::{Obstacle, Reason};
pub use rebus::{Rebus, RebusError};
pub use solution::{Solution, Verdict};
pub use stipulation::Stipulation;
pub(crate) use unmoves::{VICTIMS, arrivals, undo};
pub use variation::{Soundness, Variation, Variations};
