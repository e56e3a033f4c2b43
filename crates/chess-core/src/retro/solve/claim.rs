//! One question, "can a game reach this node?", and the work done on it so far.

use super::inquiry::Inquiry;
use crate::retro::model::{Game, Node};
use crate::retro::prove;
use crate::retro::refute;
use crate::retro::work::{Halt, Limit};

/// A node that is not refuted.
pub(super) struct Claim {
    pub node: Node,
    /// Whether more effort might still refute it.
    pub is_doubtful: bool,
}

impl Claim {
    /// Tries to refute a node with the effort of `round`, and returns it if it stands.
    pub fn test(node: Node, round: u32, inquiry: &Inquiry) -> Option<Claim> {
        match refute::refute(&node, round, &inquiry.context) {
            Err(Halt::Refuted(reason)) => {
                if round > 0
                    && let Ok(mut hard_won) = inquiry.hard_won.lock()
                {
                    hard_won.insert(node.key(), reason);
                }
                None
            }
            Ok(()) | Err(Halt::GaveUp(Limit::Memory)) => Some(Claim { node, is_doubtful: false }),
            Err(Halt::GaveUp(Limit::Steps | Limit::Time)) => {
                Some(Claim { node, is_doubtful: true })
            }
        }
    }

    /// Tries again with more effort, if that can help.
    pub fn retest(self, round: u32, inquiry: &Inquiry) -> Option<Claim> {
        if self.is_doubtful { Claim::test(self.node, round, inquiry) } else { Some(self) }
    }

    /// Looks for a game with the effort of `round`.
    pub fn prove(&self, round: u32, inquiry: &Inquiry) -> Option<Game> {
        prove::prove(&self.node, round, &inquiry.context)
    }
}
