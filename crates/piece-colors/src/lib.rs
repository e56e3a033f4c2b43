//! The grammar and the output formats of `piece-colors`, around the retro engine of
//! `chess-core`. Nothing here touches a terminal, a file or a clock.
//!
//! A [`Grammar`] reads a line, an [`Answer`] works it through, and [`summary`] and [`output`]
//! lay the answer out. The words for deductions and findings come from the engine.
//!
//! ```
//! use std::time::Duration;
//!
//! use chess_core::retro::Monitor;
//! use piece_colors::{Answer, Grammar, Letters, Request, output, summary};
//!
//! let entry = Grammar::default().entry("Kg8h6 Qh8 Rg6 # G. Husserl").unwrap().unwrap();
//! let monitor = Monitor::default();
//! let mut answer = Answer::search(entry, Request::default(), &monitor);
//! answer.explain(Duration::ZERO, &monitor);
//!
//! assert_eq!(summary::verdict(&answer, Letters::En), "one coloring, proved");
//! assert_eq!(output::json::answer(&answer)["colorings"][0]["placement"], "6kQ/8/6RK/8/8/8/8/8");
//! ```

mod answer;
pub mod input;
pub mod notation;
pub mod output;
#[cfg(feature = "page")]
pub mod page;
pub mod summary;
mod terms;

pub use chess_core::retro::words::{Letters, UnknownLetters};

pub use crate::answer::{Answer, OtherReading, Request};
pub use crate::input::{Entry, Fault, Grammar};
