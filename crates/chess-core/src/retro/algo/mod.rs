//! General methods, sized for sixteen men and sixty-four squares.

pub(crate) mod assignment;
mod flood;
mod matching;

pub(crate) use flood::{flood, steps};
pub(crate) use matching::Matching;
