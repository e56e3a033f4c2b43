//! The main try in a position that has no past: a line of retractions that gets far before it fails.

use std::cmp::Reverse;

use itertools::Itertools;

use super::recall::Recall;
use super::{Case, FEW, Kind, Try, routes};
use crate::Move;
use crate::retro::model::Node;
use crate::retro::refute::{self, Pruner};
use crate::retro::work::Halt;

/// The single moves that a reader can be asked to take back.
const LONGEST: usize = 16;
/// A shorter line shows no more than the last moves do.
const SHORTEST: usize = 3;
/// The round whose effort the trace gets: some hundredths of a second.
const ROUND: u32 = 1;

/// The tries that a reader would want to see fail.
pub(super) fn find(root: &Node, recall: &Recall) -> Vec<Try> {
    as_in_the_solution(root, recall).map_or_else(|| longest(root, recall), |line| vec![line])
}

/// The retro-play of the solution, up to where it fails here. That shows what makes the difference.
fn as_in_the_solution(root: &Node, recall: &Recall) -> Option<Try> {
    /// For one rule on one node: a few milliseconds.
    const STEPS: u64 = 100_000;
    let game = recall.solution.colorings.iter().exactly_one().ok()?.game.as_ref()?;
    let (mut node, mut moves) = (*root, Vec::new());
    let mut pruner = Pruner::new(u64::MAX, recall.context);
    for &mv in game.moves().iter().rev().take(LONGEST) {
        let Some((_, before)) = node.predecessors().find(|it| it.0 == mv) else { break };
        (node, moves) = (before, [&moves[..], &[mv]].concat());
        if let Err(Halt::Refuted(reason)) = pruner.test(&node, STEPS) {
            let end = Case::new(node.to_problem(), reason);
            return (moves.len() >= SHORTEST).then(|| Try { moves, end, alike: Vec::new() });
        }
    }
    (moves.len() >= SHORTEST).then(|| stuck(&node, &moves, recall))?
}

/// The longest of the dead ends; and before it a much shorter one that fails for want of a past, as
/// it shows why a plain tempo is of no use.
fn longest(root: &Node, recall: &Recall) -> Vec<Try> {
    let mut ends = dead_ends(root, recall);
    // Nobody would try a retraction that puts a man too many on the board.
    ends.retain(|it| Kind::of(&it.end.reason) != Kind::Material);
    let main = ends.iter().min_by_key(|it| (Reverse(interest(it)), uncaptures(&it.moves)));
    let Some(main) = main else { return Vec::new() };
    let short = ends.iter().find(|it| {
        uncaptures(&it.moves) == 0
            && Kind::of(&it.end.reason).is_about_the_past()
            && it.moves.len() + 4 <= main.moves.len()
            && it.end.reason != main.end.reason
    });
    let main = exhausted(root, main, recall).unwrap_or_else(|| main.clone());
    short.cloned().into_iter().chain([main]).collect()
}

/// A shortest line to each node that the retraction rule's trace shows as refuted, shortest first.
/// None if its lines go on and on.
fn dead_ends(root: &Node, recall: &Recall) -> Vec<Try> {
    let mut trace = refute::trace_retraction(root, ROUND, recall.context);
    trace.remove(&root.key());
    let (mut lines, mut ends) = (vec![(Vec::new(), *root)], Vec::new());
    for _ in 0..LONGEST {
        for (later, node) in std::mem::take(&mut lines) {
            for (mv, before) in node.predecessors() {
                let moves = [&later[..], &[mv]].concat();
                match trace.remove(&before.key()) {
                    Some(Err(Halt::Refuted(reason))) => {
                        let end = Case::new(before.to_problem(), reason);
                        ends.push(Try { moves, end, alike: Vec::new() });
                    }
                    Some(_) => lines.push((moves, before)),
                    None => {}
                }
            }
        }
    }
    if lines.is_empty() { ends } else { Vec::new() }
}

/// A line without its last move, if that is one of a few that all fail at once. Then it shows how
/// the tempi run out.
fn exhausted(root: &Node, line: &Try, recall: &Recall) -> Option<Try> {
    let (_, moves) = line.moves.split_last().filter(|(_, moves)| !moves.is_empty())?;
    let node = moves.iter().try_fold(*root, |node, &mv| node.retract(mv))?;
    stuck(&node, moves, recall)
}

/// The line of these `moves`, if the `node` before them has few last moves and all fail at once.
fn stuck(node: &Node, moves: &[Move], recall: &Recall) -> Option<Try> {
    let recall = recall.unbound();
    (routes(node.predecessors().map(|(mv, _)| mv)) <= FEW).then_some(())?;
    let end = recall.follow(Case::new(node.to_problem(), recall.refuted(node)?), 1);
    let deepest = end.failed_moves().iter().map(|it| Kind::of(&it.case.reason)).max()?;
    (deepest < Kind::Retraction).then(|| Try { moves: moves.to_vec(), end, alike: Vec::new() })
}

/// Its length, less two moves if it is far-fetched; and then the depth of its reason.
fn interest(line: &Try) -> (isize, Kind) {
    (line.moves.len() as isize - 2 * isize::from(is_far_fetched(line)), Kind::of(&line.end.reason))
}

/// Whether a reader would not have tried its last retraction: an uncapture, or an illegal check.
fn is_far_fetched(Try { moves, end, .. }: &Try) -> bool {
    let kind = Kind::of(&end.reason);
    kind.is_about_checks()
        || matches!(kind, Kind::NoLastMove(1..))
        || uncaptures(&moves[moves.len() - 1..]) > 0
}

fn uncaptures(moves: &[Move]) -> usize {
    moves.iter().filter(|mv| mv.captured().is_some()).count()
}
