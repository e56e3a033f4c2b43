//! What can be known about the past of one position. The refuter and the prover both read it.

mod facts;
mod history;
mod mobility;
mod outline;
mod sketch;
mod terrain;

pub(crate) use facts::{Facts, Past, cheapest};
pub(crate) use history::{Fate, Impasse, Inventory, PROMOTED, Plan, Victim};
pub(crate) use mobility::{
    Checks, close_checkers, has_room, has_wanderer, is_free, neighbours, range,
};
pub(crate) use outline::{Likeness, Outlines};
pub(crate) use sketch::{Action, Leisure, Man, PackedSketch, Sketch};
pub(crate) use terrain::Terrain;
