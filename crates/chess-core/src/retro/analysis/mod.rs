//! What can be known about the past of one position. The refuter and the prover both read it.

mod facts;
mod history;
mod mobility;
mod origin_costs;
mod outline;
mod promoted;
mod sketch;
mod terrain;

pub(crate) use facts::Facts;
pub(crate) use history::{Fate, FurthestFailure, History, Inventory, PROMOTED, Victim};
pub(crate) use mobility::{
    Checks, close_checkers, has_room, has_wanderer, is_free, neighbours, range,
};
pub(crate) use origin_costs::{OriginCosts, cheapest};
pub(crate) use outline::{Likeness, Outlines};
pub(crate) use promoted::{OfficerKind, Originals};
pub(crate) use sketch::{Action, Leisure, Man, PackedSketch, Sketch};
pub(crate) use terrain::Terrain;
