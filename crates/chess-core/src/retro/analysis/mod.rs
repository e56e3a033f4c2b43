//! What can be known about the past of one position. The refuter and the prover both read it.

mod abstraction;
mod facts;
mod history;
mod mobility;
mod origin_costs;
mod promoted;
mod signature;
mod terrain;

pub(crate) use abstraction::{
    AbstractMan, AbstractState, Action, FREEDOM, PackedState, Relaxation,
};
pub(crate) use facts::{Facts, shut_in};
pub(crate) use history::{
    FurthestFailure, History, Inventory, PROMOTED, PawnFate, Route, Routes, Victim, regions,
};
pub(crate) use mobility::{can_leave, close_checkers, has_free_man, has_room, neighbours, range};
pub(crate) use origin_costs::{OriginCosts, affordable, cheapest};
pub(crate) use promoted::{OfficerKind, Originals};
pub(crate) use signature::{RegionMap, Signatures};
pub(crate) use terrain::Terrain;
