//! The argument on tempo for many nodes of one retro-play, where each search helps the next.

use super::fifty_moves;
use super::inquiry::Inquiry;
use crate::retro::analysis::{AbstractState, FREEDOM};
use crate::retro::model::Node;
use crate::retro::refute::{self, TempoCache};
use crate::retro::work::{Halt, Limit};

/// For one question in one round.
pub(super) struct TempoFilter {
    cache: TempoCache,
    round: u32,
    /// Whether a search ran out of steps, as those from the node's neighbours would too.
    is_stumped: bool,
}

impl TempoFilter {
    pub fn new(round: u32) -> TempoFilter {
        TempoFilter { cache: TempoCache::default(), round, is_stumped: false }
    }

    /// Whether a node stands.
    pub fn passes(&mut self, node: &Node, inquiry: &Inquiry) -> bool {
        let (round, context) = (self.round, inquiry.context);
        let by_tempo = |node: &Node| {
            if self.is_stumped {
                return Ok(());
            }
            let finding = refute::by_tempo(node, round, &mut self.cache, context);
            self.is_stumped = matches!(finding, Err(Halt::GaveUp(Limit::Steps | Limit::Time)));
            finding
        };
        let Err(Halt::Refuted(reason)) = fifty_moves::test(node, round, context, by_tempo) else {
            return true;
        };
        inquiry.remember(node.key(), reason);
        false
    }

    /// Whether a node that passed is one on which the other rules would spend much and add little:
    /// many men are shut in, and time is short.
    pub fn is_enough_for(&self, node: &Node) -> bool {
        !self.is_stumped
            && refute::has_many_caged(node)
            && AbstractState::of(node).relax(FREEDOM).tight_sides() > 0
    }

    /// Whether to wait for a later round, before going on from a node that may yet be refuted.
    pub fn advises_waiting(&self) -> bool {
        /// By then a search has had a few seconds.
        const LAST_ROUND_TO_WAIT: u32 = 5;
        self.is_stumped && self.round <= LAST_ROUND_TO_WAIT
    }
}
