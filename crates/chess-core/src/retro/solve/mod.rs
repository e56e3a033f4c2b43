//! From a problem to its solution: which questions to ask, and how to share the time among them.

mod candidates;
mod claim;
mod inquiry;
mod last_moves;
mod options;
mod rounds;
mod survivor;
#[cfg(test)]
mod twins;

pub(crate) use candidates::{Branch, Branches};
pub use options::Options;
pub use rounds::solve;
