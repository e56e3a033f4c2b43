//! Retraction.
//!
//! A game that reaches a node passes, read backwards, from predecessor to predecessor until the
//! initial array, and no rule refutes a node on the way. So if the predecessors that no rule
//! refutes run out before the initial array is among them, there is no game.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Outcome;
use crate::retro::Reason;
use crate::retro::context::Context;
use crate::retro::node::Node;

pub(super) fn search(root: &Node, _round: u32, context: &Context) -> Outcome {
    let mut seen = FxHashSet::from_iter([root.key()]);
    let mut queue = VecDeque::from([(*root, 0)]);
    let mut deepest = 0;
    while let Some((node, depth)) = queue.pop_front() {
        if node.is_initial() || seen.len() > 2000 {
            return Outcome::Stands;
        }
        if context.is_over() {
            return Outcome::Unfinished;
        }
        deepest = depth;
        if super::count(&node.to_problem()).is_ok() {
            let new = node.predecessors().filter(|(_, before)| seen.insert(before.key()));
            queue.extend(new.map(|(_, before)| (before, depth + 1)));
        }
    }
    let (mover, last_moves) = (root.mover(), root.predecessors().map(|(mv, _)| mv).collect());
    Outcome::Refuted(Reason::Retraction {
        mover,
        last_moves,
        positions: seen.len() - 1,
        depth: deepest,
    })
}
