//! From a query to its solution: which questions to ask, and how to share the time among them.
//!
//! Everything rests on the [`claim`] that a game reaches a node. A [`trial`] holds one claim for
//! each turn of a colored position. A [`survivor`] is the trial of a coloring, with the
//! [`question`]s asked about it, which are claims and trials again. A [`solver`] keeps the
//! survivors, and [`rounds`] shares the effort among all of them. The search for
//! [`clusters`] keeps the trials that are refuted instead.

mod candidates;
mod claim;
mod clusters;
mod codex;
mod cooks;
mod detour;
pub(crate) mod ending;
mod facts;
mod fifty_moves;
mod helpmates;
mod history;
mod inquiry;
mod known_games;
mod last_moves;
pub(crate) mod life;
mod lines;
mod lost_tempo;
mod mates;
mod options;
mod placements;
mod probe;
mod question;
mod quota;
mod release;
mod retractor;
mod retroplay;
pub(crate) mod rights;
mod rounds;
mod settle;
mod solver;
mod survivor;
mod tempo_filter;
mod trial;
mod trials;
#[cfg(test)]
mod twins;
mod versions;

pub(crate) use candidates::{Branch, Branches};
pub(crate) use codex::{best_case, is_missed};
pub(crate) use cooks::{another_game, with_short_release};
pub(crate) use lines::{retractions, track};
pub use options::Options;
pub(crate) use placements::{count_placements, placements};
pub(crate) use probe::{Need, is_refuted, probe_solution};
pub(crate) use release::{Backwards, Opening, caged};
pub(crate) use retractor::position_reached;
pub use rounds::{answer, solve};
pub use versions::vary;
