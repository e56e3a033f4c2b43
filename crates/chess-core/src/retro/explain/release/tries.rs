//! The other moves along a release: where there is none, and which of them are real tries.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::PastMove;
use crate::retro::analysis::neighbours;
use crate::retro::explain::recall::Recall;
use crate::retro::explain::{Case, FEW, Kind};
use crate::retro::model::{Node, Reason};
use crate::retro::refute::Pruner;
use crate::retro::solve::{Backwards, caged, track};
use crate::retro::words::{Letters, moves, numbered};
use crate::retro::work::Halt;
use crate::{Color, Move, Role};

/// For all tests along one release: about a second.
const STEPS: u64 = 30_000_000;
const STEPS_FOR_A_RULE: u64 = 200_000;
/// So many moves that fail late are played out, each for at most so many single moves.
const MOST_PLAYED: usize = 12;
const LONGEST: usize = 40;
/// Of a longer dead end, only the length is told.
const MOST_WRITTEN: usize = 10;

/// A move in place of one of a release. It is refuted, whatever it uncaptures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deviation {
    /// How many moves of the release are taken back first.
    pub at: usize,
    /// The move.
    pub mv: Move,
    /// Why it fails.
    pub flaw: Flaw,
}

/// Why a [`Deviation`] fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// A rule refutes the position before it.
    Rule(Box<Case>),
    /// Every line before it dies. This one, newest first, follows the release where it can, until
    /// all moves that are left are refuted.
    DeadEnd(Vec<Move>),
}

/// Why a solver would try a move, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lure {
    /// The release has this uncapture by a pawn, but later.
    TooEarly,
    /// It is a pawn's step, for a side that has few other moves.
    Tempo,
    /// It stands in place of a forced move, and fails only further back.
    FailsLate,
    /// It takes back a pawn's capture beside a caged man.
    OtherExit,
}

/// Marks the moves of a `line` that the rules force, and returns its best tries. All other moves
/// in the `dead_ends` places are known to fail further back.
pub fn find(
    game: &Backwards,
    line: &mut [PastMove],
    dead_ends: Range<usize>,
    recall: Recall,
) -> Vec<Deviation> {
    let mut pruner = Pruner::new(STEPS, recall.context);
    let (mut tries, mut late) = (Vec::<(Lure, Deviation)>::new(), Vec::new());
    for (at, node) in game.nodes.iter().take(line.len()).enumerate() {
        let (rest, walls) = (&game.moves[at..line.len()], neighbours(caged(node)));
        let all = node.predecessors().sorted_by_key(|it| track(it.0)).collect_vec();
        let ways = all.chunk_by(|one, other| track(one.0) == track(other.0)).collect_vec();
        line[at].is_forced = true;
        for variants in ways.iter().filter(|it| track(it[0].0) != track(rest[0])) {
            let first = variants[0].0;
            let lure = match first {
                _ if first.role() != Role::Pawn => None,
                _ if tries.iter().any(|it| track(it.1.mv) == track(first)) => None,
                Move::Normal { captured: None, .. } => {
                    (ways.len() <= 2 * FEW).then_some(Lure::Tempo)
                }
                _ if variants.iter().any(|it| rest.contains(&it.0)) => Some(Lure::TooEarly),
                _ => walls.contains(first.to()).then_some(Lure::OtherExit),
            };
            if !line[at].is_forced && lure.is_none() && !dead_ends.contains(&at) {
                continue;
            }
            let refuted = variants.iter().map(|&(mv, before)| {
                let reason = test(&mut pruner, &before).ok_or(mv)?;
                Ok((mv, Case::new(before.to_problem(), reason)))
            });
            match refuted.collect::<Result<Vec<_>, Move>>() {
                Ok(all) => {
                    // The variant that comes nearest to the release stands for all.
                    let rank = |it: &(Move, Case)| (rest.contains(&it.0), Kind::of(&it.1.reason));
                    let best = all.into_iter().max_by_key(rank).zip(lure);
                    let best = best.filter(|it| rank(&it.0).1.is_about_the_past());
                    tries.extend(best.map(|((mv, case), lure)| {
                        (lure, Deviation { at, mv, flaw: Flaw::Rule(Box::new(case)) })
                    }));
                }
                Err(standing) => {
                    line[at].is_forced = false;
                    late.extend(dead_ends.contains(&at).then_some((at, standing)));
                }
            }
        }
    }
    // A solver would rather wait than uncapture or unpromote, and asks why that will not do.
    let is_theme = |mv: Move| !matches!(mv, Move::Normal { captured: None, .. });
    late.sort_by_key(|&(at, mv)| (is_theme(mv), !is_theme(game.moves[at]), mv.role()));
    for (at, mv) in late.into_iter().take(MOST_PLAYED) {
        let line =
            game.nodes[at].retract(mv).and_then(|it| play_out(it, &game.moves[at..], &mut pruner));
        let flaw = line.map(Flaw::DeadEnd);
        tries.extend(flaw.map(|flaw| (Lure::FailsLate, Deviation { at, mv, flaw })));
    }
    let mut tries = best(tries);
    for it in &mut tries {
        if let Flaw::Rule(case) = &mut it.flaw {
            recall.complete(case);
        }
    }
    tries
}

fn test(pruner: &mut Pruner, node: &Node) -> Option<Reason> {
    let Err(Halt::Refuted(reason)) = pruner.test_deeply(node, STEPS_FOR_A_RULE) else {
        return None;
    };
    Some(reason)
}

/// Takes back the moves of a `model` where they stand, and else any, until none stands.
fn play_out(mut node: Node, model: &[Move], pruner: &mut Pruner) -> Option<Vec<Move>> {
    let (mut rest, mut moves, mut seen) = (model.to_vec(), Vec::new(), vec![node]);
    while moves.len() < LONGEST {
        let place = |mv: Move| rest.iter().position(|&it| it == mv).unwrap_or(usize::MAX);
        let all = node.predecessors().sorted_by_key(|it| (seen.contains(&it.1), place(it.0)));
        let Some((mv, before)) = { all }.find(|it| test(pruner, &it.1).is_none()) else {
            return Some(moves);
        };
        if place(mv) < rest.len() {
            rest.remove(place(mv));
        }
        node = before;
        moves.push(mv);
        seen.push(node);
    }
    None
}

/// The one that gets furthest for each lure, and then the next, in the order of the release.
fn best(mut tries: Vec<(Lure, Deviation)>) -> Vec<Deviation> {
    const MOST: usize = 3;
    tries.sort_by_key(|(lure, it)| match &it.flaw {
        Flaw::Rule(_) if *lure == Lure::TooEarly => (*lure, Reverse((0, None))),
        Flaw::Rule(case) => (*lure, Reverse((0, Some(Kind::of(&case.reason))))),
        Flaw::DeadEnd(moves) => (*lure, Reverse((moves.len(), None))),
    });
    let lures = tries.chunk_by(|one, other| one.0 == other.0);
    let in_turn = lures.flat_map(|all| all.iter().unique_by(|it| track(it.1.mv)).enumerate());
    // Other exits tend to fail on a plain count, so one is enough.
    let in_turn = in_turn.filter(|(rank, it)| *rank == 0 || it.0 != Lure::OtherExit);
    let chosen = in_turn.sorted_by_key(|it| it.0).map(|it| it.1.1.clone()).take(MOST);
    chosen.sorted_by_key(|it| it.at).collect()
}

/// The try of a `mover`, and its flaw.
pub fn told(Deviation { at, mv, flaw }: &Deviation, mover: Color, letters: Letters) -> String {
    let name = numbered(*at, mover, &moves::written(*mv, letters), true);
    let line = match flaw {
        Flaw::Rule(case) => return format!("{name}? Then {}", case.in_brief(letters)),
        Flaw::DeadEnd(line) => line,
    };
    let side = if line.len() % 2 == 0 { !mover } else { mover };
    let movers = [!mover, mover].into_iter().cycle();
    let written = |(index, (&mv, mover)): (usize, (&Move, Color))| {
        numbered(at + 1 + index, mover, &moves::written(mv, letters), index == 0)
    };
    let when = match line.len() {
        0 => return format!("{name}? Then {side:?} has no legal move to take back."),
        1..=MOST_WRITTEN => {
            format!("after {}", line.iter().zip(movers).enumerate().map(written).join(" "))
        }
        count => format!("{count} single moves later"),
    };
    format!("{name}? Then every line dies: for example, {side:?} runs out of moves {when}.")
}
