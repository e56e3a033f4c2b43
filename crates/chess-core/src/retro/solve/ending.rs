//! The end of a game: given last moves, and the live position from which the last is made.
//!
//! A game that ends in them reaches, that many moves earlier, a node that some fitting line of
//! retractions leads to. So if all those nodes are refuted there is no game, and a game for any of
//! them is completed by its line. Neither the rules nor the prover need to know of last moves.
//!
//! Nor need they know of dead positions. Before a live one, every position is alive. Any other is
//! reached through its last moves, as if one were given, and each must start from a live position.

use rustc_hash::FxHashSet;

use super::lines::{Lines, Order, retractions};
use super::{fifty_moves, life};
use crate::Move;
use crate::retro::model::{Dead, LastMove, MovePattern, Node, Reason};
use crate::retro::prove;
use crate::retro::refute::{self, Context};
use crate::retro::work::{Effort, Finding, Halt, both};

/// All rules on a node and on the lines back from it that fit `last`, with the effort of `round`.
pub(crate) fn refute(node: &Node, last: &[MovePattern], round: u32, context: &Context) -> Finding {
    let rules = |node: &Node| {
        fifty_moves::test(node, round, context, |node| refute::refute(node, round, context))
    };
    let test = |variant: &Node| {
        let is_tested = variant.ignoring_death() == node.ignoring_death();
        both(if is_tested { Ok(()) } else { rules(variant) }, || {
            match approach(variant, last, round, context) {
                (_, last) if last.is_empty() => Ok(()),
                (end, last) => {
                    first_line(&end, &last, Order::QuietFirst(0), (round, round), context)?.finding
                }
            }
        })
    };
    both(rules(node), || {
        let node = if round == 0 { life::presumed_alive(node) } else { *node };
        life::refute(&node, round, context, test)
    })
}

/// The node to go back from, and the last moves to go back through.
fn approach(
    node: &Node,
    last: &[MovePattern],
    round: u32,
    context: &Context,
) -> (Node, Vec<MovePattern>) {
    match node.dead_rule.given {
        Some(Dead::No | Dead::Ignore) => (*node, last.to_vec()),
        None if life::is_alive(node, round, context) => (node.ignoring_death(), last.to_vec()),
        _ if last.is_empty() => (*node, vec![MovePattern::default()]),
        _ => (*node, last.to_vec()),
    }
}

/// The moves of a game that ends in `node` by moves that fit `last`.
pub(crate) fn prove(
    node: &Node,
    last: &[MovePattern],
    round: u32,
    context: &Context,
) -> Option<Vec<Move>> {
    let variants = life::variants(node, round, context).into_iter();
    variants.filter(|variant| variant.finding.is_ok()).find_map(|variant| {
        match approach(&variant.node, last, round, context) {
            (end, last) if last.is_empty() => prove_any_ending(&end, round, context),
            (end, last) => prove_by_a_line(&end, &last, round, context),
        }
    })
}

/// A corridor leads the way where quiet moves are counted.
fn prove_any_ending(node: &Node, round: u32, context: &Context) -> Option<Vec<Move>> {
    let opening = |node: &Node| prove::prove(&node.ignoring_fifty_moves(), round, context);
    let through_corridors = fifty_moves::way_back(node, round, context).and_then(|(way, start)| {
        Some(opening(&start)?.moves().iter().chain(way.iter().rev()).copied().collect())
    });
    through_corridors.or_else(|| Some(opening(node)?.moves().to_vec()))
}

fn prove_by_a_line(
    node: &Node,
    last: &[MovePattern],
    round: u32,
    context: &Context,
) -> Option<Vec<Move>> {
    // Any one line may be illegal or hard, so the later rounds spread their effort over several.
    let doublings = round.div_ceil(2).min(3);
    let mut tried = Vec::new();
    for index in 0..1 << doublings {
        let seed = u64::from(round) << 8 | index;
        let order = if index % 2 == 0 { Order::QuietFirst(seed) } else { Order::Random(seed) };
        let Ok(line) = first_line(node, last, order, (round, round / 2), context) else { continue };
        // A line that comes up again has few rivals, and gets their share.
        let repeats = tried.iter().filter(|&&key| key == line.start.key()).count() as u32;
        tried.push(line.start.key());
        if !(repeats + 1).is_power_of_two() {
            continue;
        }
        let effort = round - doublings + (repeats + 1).ilog2();
        if let Some(opening) = prove(&line.start, &[], effort, context) {
            let ending = line.moves.iter().rev().map(|last| last.mv);
            return Some(opening.into_iter().chain(ending).collect());
        }
    }
    None
}

/// A line that fits all given moves and is not refuted.
struct FittingLine {
    moves: Vec<LastMove>,
    start: Node,
    finding: Finding,
}

/// Walks with the effort of the first round, and tests the start of each line with the second's.
fn first_line(
    end: &Node,
    last: &[MovePattern],
    order: Order,
    (walk_round, test_round): (u32, u32),
    context: &Context,
) -> Finding<FittingLine> {
    const STEPS_TO_MEET: u64 = 100;
    const STEPS_TO_TEST: u64 = 2_000;
    /// About 30 MB.
    const MOST_SEEN: usize = 200_000;
    let mut effort = Effort::new(1_000_000 << walk_round, context.deadline);
    let (mut lines, mut seen) = (Lines::new(end, order), FxHashSet::default());
    let (mut fitting, mut positions, mut meets_death) = (0, 0, false);
    while let Some(node) = lines.next(last) {
        effort.spend(STEPS_TO_MEET)?;
        let depth = lines.moves().len();
        if seen.len() == MOST_SEEN {
            seen.clear();
        }
        if !seen.insert((node.key(), depth)) {
            continue;
        }
        positions += 1;
        let is_start = depth == last.len();
        if !is_start && retractions(&node, &last[depth..]).next().is_none() {
            fitting = fitting.max(depth);
            continue;
        }
        effort.spend(STEPS_TO_TEST)?;
        fitting = fitting.max(depth);
        let must_live = node.dead_rule.given == Some(Dead::No);
        match refute(&node, &[], if is_start || must_live { test_round } else { 0 }, context) {
            Err(Halt::Refuted(reason)) => meets_death |= matches!(reason, Reason::Dead { .. }),
            finding if is_start => {
                return Ok(FittingLine { moves: lines.moves().to_vec(), start: node, finding });
            }
            _ => lines.descend(&node, context),
        }
    }
    let mover = end.mover();
    Err(Halt::Refuted(match meets_death {
        true => Reason::DeadBefore { mover },
        false => Reason::LastMoves { mover, fitting, positions },
    }))
}
