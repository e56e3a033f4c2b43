//! Where a search may leave a line unexplored. The prover's does, and the refuter's cannot.

use fastrand::Rng;

use super::visits::Lead;
use crate::retro::analysis::Action;

/// Each method's default leaves nothing out.
pub(crate) trait Backtracking: Default {
    /// Whether nothing more is to be done from a visit.
    fn is_abandoned(&self, _visit: usize) -> bool {
        false
    }

    /// Learns that a lead was dropped, since the visit `holder` has all that it would find.
    fn note_dropped(&mut self, _lead: Lead, _holder: usize) {}

    /// By how much to put off an action from a visit in this group of the agenda, if at all.
    fn postponement(&self, _jam: usize, _action: Action, _rng: &mut Rng) -> Option<u16> {
        None
    }
}

/// A search with this ends only when it has seen every sketch.
#[derive(Default)]
pub(crate) struct Exhaustive;

impl Backtracking for Exhaustive {}
