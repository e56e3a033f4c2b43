//! Men, moves and the findings on a coloring in English, with a choice of piece [`Letters`].
//!
//! A [`Narrator`](crate::retro::Narrator) tells the steps of an explanation in the same terms.
//!
//! ```
//! use chess_core::retro::words::{self, Letters};
//! use chess_core::retro::{solve, Monitor, Options, Problem};
//! use chess_core::SquareSet;
//!
//! // G. Husserl, feenschach 1986.
//! let problem = Problem::new("6KQ/8/6RK/8/8/8/8/8".parse().unwrap(), SquareSet::ALL).unwrap();
//! let mut options = Options::default();
//! options.facts = true;
//! let solution = solve(&problem, &options, &Monitor::default());
//! let facts = words::facts(&solution.colorings[0], Letters::De);
//! assert_eq!(facts[..2], ["Black is to move.", "Dh8 is promoted."]);
//! ```

pub(crate) mod castling;
mod clusters;
mod diagram;
pub mod english;
mod facts;
mod given;
mod history;
mod last_moves;
mod letters;
mod mates;
pub(crate) mod moves;
mod paragraph;
mod passage;
mod rebus;
mod retroplay;
mod table;
mod variations;

use std::hash::Hash;

use indexmap::IndexMap;

pub(crate) use castling::may_castle;
pub use clusters::{other_placements, removal};
pub(crate) use diagram::{Diagram, by_color};
pub use facts::facts;
pub use given::given;
pub use history::history;
pub(crate) use history::man_from;
pub use last_moves::{MoveLine, last_move, last_moves};
pub use letters::{Letters, UnknownLetters};
pub use mates::{keys, mate, retraction};
pub(crate) use mates::{plays, retracted};
pub use paragraph::Paragraph;
pub(crate) use paragraph::Refutation;
pub use passage::Passage;
pub use rebus::{meaning, meanings};
pub use retroplay::{RetroPlayText, numbered, retroplay};
pub use table::Table;
pub use variations::{change, variation, variations};

/// The items with equal keys together, in the order in which they come.
pub(crate) fn groups<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>>::new();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values()
}
