//! Retraction.
//!
//! A game that reaches a node passes, read backwards, from predecessor to predecessor until the
//! initial array, and no rule refutes a node on the way. So if the predecessors that no rule
//! refutes run out before the initial array is among them, there is no game.
//!
//! The order of the search does not matter to that argument. It heads for a node with *room*, where
//! both sides can take back moves at will. There the predecessors will not run out, so it can stop.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::pruner::Pruner;
use super::tempo::has_many_caged;
use crate::retro::analysis::{AbstractState, FREEDOM, has_free_man, has_room};
use crate::retro::model::{Node, Reason};
use crate::retro::work::{Finding, Halt, Limit};
use crate::{Color, Role, attacks};

/// Keeps a search under 80 MB.
const MOST_NODES: usize = 450_000;
/// The argument on tempo gets through a larger graph sooner, if it heeds all that is given.
const NODES_BEFORE_TEMPO: usize = 30_000;

/// A node with room, or the initial array, that a search has got back to.
pub(super) struct Room {
    node: Node,
    /// What the pruner made of it: it passed, or a rule gave up.
    pub finding: Finding,
}

impl Room {
    /// Whether the argument on tempo can be spared at the `root`, where it would cost several times
    /// as much as all other rules. Room beside caged men may be an illusion, which only it dispels.
    pub fn is_convincing(&self, root: &Node) -> bool {
        /// With fewer men, two free men can uncapture in so many ways that the states do not run out.
        const MANY_MEN: usize = 22;
        let has_room = || AbstractState::of(&self.node).relax(FREEDOM).has_room();
        (self.finding.is_ok() && !has_many_caged(root))
            || (root.board.occupied().len() < MANY_MEN && has_room())
    }
}

/// Searches from a node that the pruner has let pass, giving each rule `steps` on each node. The
/// `trace` is shown each node that it tests, with the finding.
pub(super) fn search(
    root: &Node,
    pruner: &mut Pruner,
    steps: u64,
    mut trace: impl FnMut(&Node, &Finding),
) -> Finding<Room> {
    let suits_tempo = root.givens == root.givens.only_unmoved();
    let most_nodes = if suits_tempo { NODES_BEFORE_TEMPO } else { MOST_NODES };
    // More effort does not help here, but it does once the search on tempo has a later round.
    let limit = if pruner.is_hasty { Limit::Steps } else { Limit::Memory };
    let mut nodes = vec![root.key()];
    let mut seen = FxHashSet::from_iter([root.key()]);
    let mut queue = BinaryHeap::from([(0, 0u32, 0u32)]);
    while let Some((_, depth, index)) = queue.pop() {
        let node = nodes[index as usize].node();
        let finding = match depth {
            0 => Ok(()),
            // The doors are costly, and matter most where the search would stop.
            _ if has_room(&node) && is_eventful(root, &node) => pruner.test_deeply(&node, steps),
            _ => pruner.test_fully(&node, steps),
        };
        trace(&node, &finding);
        match finding {
            Err(Halt::Refuted(_)) => continue,
            Ok(()) if depth >= 2 && has_room(&node) => return Ok(Room { node, finding }),
            Err(Halt::GaveUp(_)) if has_room(&node) => return Ok(Room { node, finding }),
            _ if node.is_initial() => return Ok(Room { node, finding: Ok(()) }),
            _ if nodes.len() > most_nodes => return Err(limit.into()),
            _ => pruner.effort.check()?,
        }
        for (_, before) in node.predecessors() {
            if seen.insert(before.key()) {
                queue.push((promise(&before), depth + 1, nodes.len() as u32));
                nodes.push(before.key());
            }
        }
    }
    Err(Halt::Refuted(Reason::Retraction {
        mover: root.mover(),
        last_moves: root.predecessors().map(|(mv, _)| mv).collect(),
    }))
}

/// Whether a pawn's move or a capture lies between two nodes.
fn is_eventful(later: &Node, earlier: &Node) -> bool {
    let stock = |node: &Node| (node.board.by_role(Role::Pawn), node.board.occupied().len());
    stock(later) != stock(earlier)
}

/// A guess at how near a node is to having room: mobility counts, checks and uncaptures cost.
fn promise(node: &Node) -> i32 {
    /// A side with so many squares to go back to gains nothing by more.
    const ENOUGH_SQUARES: usize = 4;
    let (board, occupied) = (&node.board, node.board.occupied());
    let mobility = |color| {
        if has_free_man(node, color) {
            return 2 * ENOUGH_SQUARES as i32;
        }
        let men = board.men_on(board.by_color(color) - board.by_role(Role::Pawn));
        let squares =
            men.map(|(square, man)| (attacks::of(man, square, occupied) - occupied).len());
        squares.sum::<usize>().min(ENOUGH_SQUARES) as i32
    };
    2 * (mobility(Color::White) + mobility(Color::Black))
        - 3 * i32::from(node.is_check())
        - occupied.len() as i32
}
