//! One question, "can a game reach this node?", and the work done on it so far.

use super::context::Context;
use super::game::Game;
use super::node::Node;
use super::prove;
use super::refute::{self, Outcome};

/// A node that is not refuted.
pub(super) struct Claim {
    pub node: Node,
    /// Whether more effort might still refute it.
    pub is_doubtful: bool,
}

impl Claim {
    /// Tries to refute a node with the effort of `round`, and returns it if it stands.
    pub fn test(node: Node, round: u32, context: &Context) -> Option<Claim> {
        match refute::refute(&node, round, context) {
            Outcome::Refuted(reason) => {
                if round > 0
                    && let Ok(mut hard_won) = context.hard_won.lock()
                {
                    hard_won.insert(node.key(), reason);
                }
                None
            }
            Outcome::Stands => Some(Claim { node, is_doubtful: false }),
            Outcome::Unfinished => Some(Claim { node, is_doubtful: true }),
        }
    }

    /// Tries again with more effort, if that can help.
    pub fn retest(self, round: u32, context: &Context) -> Option<Claim> {
        if self.is_doubtful { Claim::test(self.node, round, context) } else { Some(self) }
    }

    /// Looks for a game with the effort of `round`.
    pub fn prove(&self, round: u32, context: &Context) -> Option<Game> {
        prove::prove(&self.node, round, context)
    }
}
