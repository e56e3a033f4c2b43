//! General methods, sized for sixteen men and sixty-four squares.

pub(crate) mod assignment;
mod fewest;
mod flood;
mod lists;
mod matching;
mod portable;

pub(crate) use fewest::{fewest, fewest_from_the_end};
pub(crate) use flood::{flood, moves, pawn_attacks, steps};
pub(crate) use lists::{List, Lists};
pub(crate) use matching::{Matching, pair_greedily};
pub(crate) use portable::{Draw, fingerprint};
