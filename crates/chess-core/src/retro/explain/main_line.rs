//! One line of retractions from a position that has no past, followed as far as it will go.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::recall::Recall;
use super::{Case, FEW, Kind, Try, routes};
use crate::Move;
use crate::retro::model::Node;
use crate::retro::refute::Screen;
use crate::retro::work::Halt;

/// How many lines are followed at once.
const WIDTH: usize = 24;
/// The single moves that a reader can be asked to take back.
const LONGEST: usize = 16;
const STEPS: u64 = 4_000_000;
const STEPS_FOR_A_RULE: u64 = 100_000;

/// The tries that a reader would want to see fail.
pub(super) fn find(root: &Node, recall: &Recall) -> Vec<Try> {
    as_in_the_solution(root, recall).map_or_else(|| longest(root, recall), |line| vec![line])
}

/// The retro-play of the solution, up to where it fails here. That shows what makes the difference.
fn as_in_the_solution(root: &Node, recall: &Recall) -> Option<Try> {
    const SHORTEST: usize = 3;
    let game = recall.solution.colorings.iter().exactly_one().ok()?.game.as_ref()?;
    let (mut node, mut moves) = (*root, Vec::new());
    let mut screen = Screen::new(STEPS, recall.context);
    for &mv in game.moves().iter().rev().take(LONGEST) {
        let Some((_, before)) = node.predecessors().find(|it| it.0 == mv) else { break };
        (node, moves) = (before, [&moves[..], &[mv]].concat());
        if let Err(Halt::Refuted(reason)) = screen.test(&node, STEPS_FOR_A_RULE) {
            let end = Case::new(node.to_problem(), reason);
            return (moves.len() >= SHORTEST).then(|| Try { moves, end, alike: Vec::new() });
        }
    }
    (moves.len() >= SHORTEST).then(|| stuck(&node, &moves, recall))?
}

/// The longest line that it finds, with no position twice; and before it a much shorter one that
/// fails for want of a past, as it shows why a plain tempo is of no use. None if lines go on and on.
fn longest(root: &Node, recall: &Recall) -> Vec<Try> {
    let mut screen = Screen::new(STEPS, recall.context);
    let mut seen = FxHashSet::from_iter([root.key()]);
    let (mut lines, mut ends) = (vec![(Vec::new(), *root)], Vec::new());
    for _ in 0..LONGEST {
        let longer = lines.iter().flat_map(|(moves, node): &(Vec<Move>, Node)| {
            node.predecessors().map(move |(mv, before)| ([&moves[..], &[mv]].concat(), before))
        });
        // A line lasts while the other side has moves, and reads best with few uncaptures.
        let longer = longer.sorted_by_cached_key(|(moves, node)| {
            let replies = node.predecessors().map(|(mv, _)| (mv.from(), mv.to())).unique();
            (Reverse(replies.take(3).count()), uncaptures(moves))
        });
        lines = Vec::new();
        for (moves, node) in longer.filter(|(_, node)| seen.insert(node.key())) {
            match screen.test_deeply(&node, STEPS_FOR_A_RULE) {
                Err(Halt::Refuted(reason)) => ends.push(Try {
                    moves,
                    alike: Vec::new(),
                    end: Case::new(node.to_problem(), reason),
                }),
                _ => lines.push((moves, node)),
            }
            if lines.len() == WIDTH || screen.effort.check().is_err() {
                break;
            }
        }
        if lines.is_empty() || screen.effort.check().is_err() {
            // Nobody would try a retraction that puts a man too many on the board.
            ends.retain(|it| Kind::of(&it.end.reason) != Kind::Material);
            let main = ends.iter().min_by_key(|it| (Reverse(interest(it)), uncaptures(&it.moves)));
            let short = ends.iter().find(|it| {
                uncaptures(&it.moves) == 0
                    && Kind::of(&it.end.reason) >= Kind::Origins
                    && main.is_some_and(|main| {
                        it.moves.len() + 4 <= main.moves.len() && it.end.reason != main.end.reason
                    })
            });
            let main = main.map(|it| exhausted(root, it, recall).unwrap_or_else(|| it.clone()));
            return short.cloned().into_iter().chain(main).collect();
        }
    }
    Vec::new()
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
    let recall = Recall { last: &[], ..*recall };
    (routes(node.predecessors().map(|(mv, _)| mv)) <= FEW).then_some(())?;
    let end = recall.follow(Case::new(node.to_problem(), recall.refuted(node)?), 1);
    let deepest = end.failed_moves().iter().map(|it| Kind::of(&it.case.reason)).max()?;
    (deepest < Kind::Retraction).then(|| Try { moves: moves.to_vec(), end, alike: Vec::new() })
}

/// Its length, less something for a last retraction that a reader would not have tried.
fn interest(Try { moves, end, .. }: &Try) -> (isize, Kind) {
    let kind = Kind::of(&end.reason);
    let is_check = kind.is_about_checks() || matches!(kind, Kind::NoLastMove(1..));
    let is_wild = is_check || uncaptures(&moves[moves.len() - 1..]) > 0;
    (moves.len() as isize - 2 * isize::from(is_wild), kind)
}

fn uncaptures(moves: &[Move]) -> usize {
    moves.iter().filter(|mv| mv.captured().is_some()).count()
}
