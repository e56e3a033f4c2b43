//! Retraction.
//!
//! A game that reaches a node passes, read backwards, from predecessor to predecessor until the
//! initial array, and no rule refutes a node on the way. So if the predecessors that no rule
//! refutes run out before the initial array is among them, there is no game.
//!
//! The order of the search does not matter to that argument. It heads for room, because once both
//! sides can take back moves at will the predecessors will not run out, and it can stop.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::cage::is_free;
use super::{Outcome, Screen, Screening};
use crate::retro::Reason;
use crate::retro::node::Node;
use crate::{Color, Role, attacks};

/// Keeps a search under 200 MB.
const MOST_NODES: usize = 1_500_000;

/// Searches from a node that the screen has let pass, giving each rule `steps` on each node.
pub(super) fn search(root: &Node, screen: &mut Screen, steps: u64) -> Outcome {
    let mut nodes = vec![root.key()];
    let mut seen = FxHashSet::from_iter([root.key()]);
    let mut queue = BinaryHeap::from([(0, 0u32, 0u32)]);
    let mut deepest = 0;
    while let Some((_, depth, index)) = queue.pop() {
        let node = nodes[index as usize].node();
        deepest = deepest.max(depth as usize);
        let screening =
            if depth == 0 { Ok(Screening::Passed) } else { screen.test_fully(&node, steps) };
        match screening {
            Err(_) => return Outcome::Unfinished,
            Ok(Screening::Refuted(_)) => continue,
            Ok(Screening::Passed) if depth >= 2 && has_room(&node) => return Outcome::Stands,
            Ok(Screening::Unfinished) if has_room(&node) => return Outcome::Unfinished,
            Ok(_) if node.is_initial() || nodes.len() > MOST_NODES => return Outcome::Stands,
            Ok(_) => {}
        }
        for (_, before) in node.predecessors() {
            if seen.insert(before.key()) {
                queue.push((promise(&before), depth + 1, nodes.len() as u32));
                nodes.push(before.key());
            }
        }
    }
    Outcome::Refuted(Reason::Retraction {
        mover: root.mover(),
        last_moves: root.predecessors().map(|(mv, _)| mv).collect(),
        positions: nodes.len() - 1,
        depth: deepest,
    })
}

/// Whether nobody is in check and each side has a man who can wander.
fn has_room(node: &Node) -> bool {
    !node.is_check() && Color::ALL.into_iter().all(|color| has_wanderer(node, color))
}

/// A man who shields the other king cannot wander: taking him back would uncover a check.
fn has_wanderer(node: &Node, color: Color) -> bool {
    let board = &node.board;
    let is_shield = |man| {
        let uncovered = |king| board.attackers_through(king, color, board.occupied().without(man));
        board
            .king(!color)
            .is_some_and(|king| !(uncovered(king) - board.checkers(!color)).is_empty())
    };
    let men = board.by_color(color) - board.by_role(Role::Pawn);
    men.into_iter().any(|man| is_free(board, node.held, man) && !is_shield(man))
}

/// A guess at how near a node is to having room: mobility counts, checks and uncaptures cost.
fn promise(node: &Node) -> i32 {
    const ENOUGH_SQUARES: usize = 4;
    let (board, occupied) = (&node.board, node.board.occupied());
    let mobility = |color| {
        if has_wanderer(node, color) {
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
