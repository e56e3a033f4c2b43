//! A cage taken apart: the fewest men who make it, and why each way to open it fails.

use itertools::Itertools;

use super::cage_moves::CageMoves;
use super::{Cage, Case, Kind, Try, men_of, only};
use crate::retro::algo::fewest;
use crate::retro::analysis::Facts;
use crate::retro::model::{DeadRule, EnPassant, Givens, Node, Problem, Reason};
use crate::retro::refute::{self, Cages, Cluster, Context, Pruner};
use crate::retro::work::{Effort, Halt};
use crate::{Board, Color, Move, Piece, Square, SquareSet};

/// For one rule on one position: about a hundredth of a second.
const STEPS: u64 = 400_000;
/// The tries that a reader can be asked to follow.
const MOST_TRIES: usize = 4;
/// The single moves in one of them.
const LONGEST: usize = 8;

/// The fewest of these `men` and `walls` who make a cage, and a try for each exit that a rule refutes.
pub(super) fn find(
    node: &Node,
    (men, walls): (SquareSet, SquareSet),
    context: &Context,
) -> Option<(Cage, Vec<Try>)> {
    let cluster = |men: &[Square]| Cluster {
        board: only(node.board, men.iter().copied().collect()),
        held: node.held,
    };
    let unmoved = Cluster { board: node.board, held: node.held }.unmoved();
    let all = [unmoved - walls, walls, men].into_iter().flatten().collect_vec();
    let is_caged =
        |men: &[Square]| cage(&Node { board: cluster(men).board, ..*node }, context).is_some();
    let mut core = if is_caged(&all) {
        fewest(all, is_caged)
    } else {
        // It opens at a price, so only the men who change nothing can go.
        let freedom = |men: &[Square]| {
            let found = CageMoves::of(cluster(men))?;
            let exits = found.exits.iter().map(|(moves, _)| moves.clone()).collect_vec();
            Some((cluster(men).displaced(), found.ranges(), exits))
        };
        let whole = freedom(&all)?;
        fewest(all, |men| freedom(men).as_ref() == Some(&whole))
    };
    // The cage holds without them, but no move is told that goes through a man who never moved.
    let (cluster, smallest, lines) = loop {
        let found = CageMoves::of(cluster(&core))?;
        let smallest = found.cage();
        match (smallest.squares() & unmoved) - core.iter().copied().collect() {
            SquareSet::EMPTY => break (cluster(&core), smallest, found.exits),
            in_the_way => core.extend(in_the_way),
        }
    };
    let others = only(node.board, !cluster.board.occupied());
    let is_forced = lines.len() == 1;
    let tries = lines.into_iter().filter(|(moves, _)| moves.len() <= LONGEST).filter_map(
        |(moves, before)| {
            let end = dead_end(node, &others, *moves.last()?, before, context)?;
            Some(Try { moves, end, alike: Vec::new() })
        },
    );
    // An exit that only leads to another cage is worth following if it is the only one.
    let tries = tries.filter(|it| is_forced || Kind::of(&it.end.reason) < Kind::Cage);
    let mut told: Vec<Try> = Vec::new();
    for next in tries.sorted_by_key(|it| Kind::of(&it.end.reason)) {
        match told.iter_mut().find(|it| it.end.reason == next.end.reason) {
            Some(first) => first.alike.extend(next.moves.last()),
            None => told.push(next),
        }
    }
    told.truncate(MOST_TRIES);
    Some((smallest, told))
}

fn cage(node: &Node, context: &Context) -> Option<Reason> {
    match Cages::default().test(node, &mut Effort::new(STEPS, context.deadline)) {
        Err(Halt::Refuted(reason)) => Some(reason),
        _ => None,
    }
}

/// Why a cluster cannot have stood so before its `exit`, among the `others`, whoever was to move.
fn dead_end(
    node: &Node,
    others: &Board,
    exit: Move,
    cluster: Cluster,
    context: &Context,
) -> Option<Case> {
    let mover = cluster.board.piece_at(exit.from()).map_or(Color::White, Piece::color);
    let mut before = Node {
        board: men_of([others, &cluster.board]),
        turn: mover,
        held: cluster.held,
        en_passant: EnPassant::Unknown,
        givens: Givens::NONE,
        dead_rule: DeadRule::IGNORED,
    };
    let case = |node: Node, reason| Case::new(Problem { turn: None, ..node.to_problem() }, reason);
    let problem = Problem { turn: None, ..before.to_problem() };
    // These hold though men may be left off the board.
    let counted = refute::count(&problem).err().filter(|it| Kind::of(it) == Kind::Material);
    let routed = || Facts::deduce(&problem).err().filter(|it| Kind::of(it) == Kind::Origins);
    if let Some(reason) = counted.or_else(routed).or_else(|| cage(&before, context)) {
        return Some(case(before, reason));
    }
    (before.board.occupied().len() == node.board.occupied().len()).then_some(())?;
    if let Some(victim) = exit.captured() {
        before.board.put(exit.capture_square(), victim.of(!mover)).is_none().then_some(())?;
    }
    match Pruner::new(4 * STEPS, context).test_deeply(&before, STEPS) {
        Err(Halt::Refuted(reason)) if Kind::of(&reason).is_about_the_past() => {
            (Kind::of(&reason) != Kind::Parity).then(|| case(before, reason))
        }
        _ => None,
    }
}
