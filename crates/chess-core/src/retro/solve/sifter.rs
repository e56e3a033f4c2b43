//! The argument on tempo for many nodes of one retro-play, where each search helps the next.

use super::inquiry::Inquiry;
use crate::retro::model::Node;
use crate::retro::refute::{self, Lore};
use crate::retro::work::{Halt, Limit};

/// For one question in one round.
pub(super) struct Sifter {
    lore: Lore,
    round: u32,
    /// Whether a search ran out of steps, as those from the node's neighbours would too.
    is_stumped: bool,
}

impl Sifter {
    pub fn new(round: u32) -> Sifter {
        Sifter { lore: Lore::default(), round, is_stumped: false }
    }

    /// Whether a node stands.
    pub fn passes(&mut self, node: &Node, inquiry: &Inquiry) -> bool {
        if self.is_stumped {
            return true;
        }
        match refute::sift(node, self.round, &mut self.lore, inquiry.context) {
            Err(Halt::Refuted(reason)) => {
                inquiry.remember(node.key(), reason);
                return false;
            }
            Err(Halt::GaveUp(Limit::Steps | Limit::Time)) => self.is_stumped = true,
            Ok(()) | Err(Halt::GaveUp(Limit::Memory)) => {}
        }
        true
    }

    /// Whether a node that passed is one on which the other rules would spend much and add little:
    /// many men are shut in, and time is short.
    pub fn is_enough_for(&self, node: &Node) -> bool {
        !self.is_stumped && refute::is_jammed(node) && !refute::has_time_to_spare(node)
    }

    /// Whether to wait for a later round, before going on from a node that may yet be refuted.
    pub fn advises_waiting(&self) -> bool {
        /// By then a search has had a few seconds.
        const LAST_ROUND_TO_WAIT: u32 = 5;
        self.is_stumped && self.round <= LAST_ROUND_TO_WAIT
    }
}
