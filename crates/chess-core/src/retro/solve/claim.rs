//! One question, "can a game reach this node?", and the work done on it so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::inquiry::Inquiry;
use super::{ending, life, lines};
use crate::retro::model::{Key, LastMove, Node, Reason};
use crate::retro::refute::{has_doors, is_open, without_retraction};
use crate::retro::work::{Halt, Limit};
use crate::{Color, Move, Role};

/// A node that is not refuted.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    key: Key,
    pub turn: Color,
    /// How many moves before the diagram it is. The given last moves beyond those bind it.
    depth: u32,
    /// The first round whose effort it has not met.
    next_round: u8,
    /// Whether more effort might still refute it.
    pub is_doubtful: bool,
}

impl Claim {
    /// Tries to refute a node with the least effort, and returns it if it stands.
    pub fn test(node: &Node, depth: usize, inquiry: &Inquiry) -> Option<Claim> {
        Claim { depth: depth as u32, ..Claim::untested(node) }.meet(node, 0, inquiry)
    }

    /// The same for the diagram, but the rules that take moves back wait for the next try.
    pub fn without_retraction(node: &Node, inquiry: &Inquiry) -> Option<Claim> {
        match without_retraction(&node.ignoring_fifty_moves(), inquiry.context) {
            Err(Halt::Refuted(reason)) if inquiry.is_worth_keeping(&reason) => {
                inquiry.remember(node.key(), reason);
                None
            }
            Err(Halt::Refuted(_)) => None,
            _ => Some(Claim::untested(node)),
        }
    }

    /// A claim on the diagram that has met no rule yet.
    pub fn untested(node: &Node) -> Claim {
        Claim { key: node.key(), turn: node.turn, depth: 0, next_round: 0, is_doubtful: true }
    }

    /// Tries again with the effort of `round`, if that can help.
    pub fn retest(self, round: u32, inquiry: &Inquiry) -> Option<Claim> {
        if self.is_doubtful && round >= self.next_round.into() && !inquiry.is_over() {
            self.meet(&self.node(), round, inquiry)
        } else {
            Some(self)
        }
    }

    fn meet(self, node: &Node, round: u32, inquiry: &Inquiry) -> Option<Claim> {
        let last = inquiry.last(self.depth as usize);
        let is_doubtful = match ending::refute(node, last, round, inquiry.context) {
            Err(Halt::Refuted(reason)) => {
                if matches!(
                    (&reason, self.depth),
                    (Reason::DeadBefore { .. }, _) | (Reason::Dead { .. }, 1..)
                ) {
                    inquiry.context.applies_dead_rule.store(true, Relaxed);
                }
                if round > 0 || inquiry.is_worth_keeping(&reason) {
                    inquiry.remember(self.key, reason);
                }
                return None;
            }
            Ok(()) | Err(Halt::GaveUp(Limit::Memory)) => false,
            Err(Halt::GaveUp(Limit::Steps | Limit::Time)) => true,
        };
        Some(Claim { is_doubtful, next_round: round as u8 + 1, ..self })
    }

    /// Notes that no game was found. If the first round spared it the doors, or took it to be alive,
    /// the next one will not.
    pub fn suspect(&mut self, inquiry: &Inquiry) {
        let node = self.node();
        let may_be_dead =
            || node.dead_rule.given.is_none() && !life::is_alive(&node, 0, inquiry.context);
        self.is_doubtful |= self.next_round == 1
            && (!has_doors(&node.ignoring_fifty_moves()) || !is_open(&node) || may_be_dead());
    }

    /// Looks for the moves of a game with the effort of `round`.
    pub fn prove(&self, round: u32, inquiry: &Inquiry) -> Option<Vec<Move>> {
        self.prove_until(&AtomicBool::new(false), round, inquiry)
    }

    /// The same, but it gives up once another thread finds it `needless`.
    pub fn prove_until(
        &self,
        needless: &AtomicBool,
        round: u32,
        inquiry: &Inquiry,
    ) -> Option<Vec<Move>> {
        let context = &inquiry.context.until(needless);
        if context.is_over() {
            return None;
        }
        ending::prove(&self.node(), inquiry.last(self.depth as usize), round, context)
    }

    pub fn node(&self) -> Node {
        self.key.node()
    }

    /// Whether a game starts here that cannot be made longer. Any other can open with a knight of
    /// each side going out and back, if so many quiet moves are allowed.
    pub fn is_start(&self, inquiry: &Inquiry) -> bool {
        const OUT_AND_BACK: u8 = 4;
        let node = self.node();
        let is_stuck =
            |color| (node.board.by_piece(Role::Knight.of(color)) - node.rooted()).is_empty();
        node.is_initial()
            && inquiry.last(self.depth as usize).is_empty()
            && (Color::ALL.into_iter().any(is_stuck)
                || node.givens.quiet_moves().is_some_and(|allowed| allowed < OUT_AND_BACK))
    }

    /// The last moves that fit the givens, each with the node before it.
    pub fn retractions(&self, inquiry: &Inquiry) -> impl Iterator<Item = (LastMove, Node)> + use<> {
        lines::retractions(
            &life::narrowed(&self.node(), inquiry.context),
            inquiry.last(self.depth as usize),
        )
    }
}
