//! The mate in the position that a line of retractions reaches.
//!
//! The node there already knows what the retracted moves show: whoever uncastles has that right,
//! and a capture en passant follows a double step. Its other rights are on trial as in any mate.

use super::claim::Claim;
use super::codex::is_missed;
use super::inquiry::Inquiry;
use super::lines::Lines;
use super::mates::Attack;
use crate::retro::model::{LastMove, Node, Problem};
use crate::retro::refute;
use crate::{Castling, SquareSet};

/// Up to so many single moves, the forward play costs less than the rules.
const SHORT_PLAY: usize = 3;

/// The problem of the `node` that some `moves` lead back to from a `diagram`. A right that is given
/// as lost was lost before them too, unless one of them ends it.
pub(crate) fn position_reached(diagram: &Problem, moves: &[LastMove], node: &Node) -> Problem {
    let touched: SquareSet = moves.iter().flat_map(|it| [it.mv.from(), it.mv.to()]).collect();
    let stays_lost = |right: &Castling| !right.homes().intersects(touched);
    let mut problem = node.to_problem();
    problem.dead_rule.lost =
        problem.dead_rule.lost | diagram.lost_rights().iter().filter(stays_lost).collect();
    problem
}

/// Tests the line that a `walk` has just given, which ends in `node`, with the least effort. Returns
/// the claim and the mate there, unless it is refuted or misses the mate.
pub(super) fn test(
    diagram: &Problem,
    walk: &Lines,
    node: &Node,
    inquiry: &Inquiry,
) -> Option<(Claim, Attack)> {
    let (stipulation, depth) = (inquiry.query.stipulation?, walk.moves().len());
    let (problem, deadline) =
        (position_reached(diagram, walk.moves(), node), inquiry.context.deadline);
    refute::count(&problem).ok()?;
    if stipulation.single_moves() <= SHORT_PLAY
        && is_missed(&problem, node.turn, stipulation, deadline)
    {
        return None;
    }
    let start = Claim::test(node, depth, inquiry)?;
    let attack = Attack::new(&problem, node.turn, stipulation, &inquiry.earlier(depth))?;
    attack.outlook.as_ref()?;
    // Any game to the start goes on through the other nodes, unless one of them is dead.
    let mut on_the_way = walk.nodes().enumerate().skip(1);
    on_the_way
        .all(|(depth, node)| Claim::test(&node, depth, inquiry).is_some())
        .then_some((start, attack))
}
