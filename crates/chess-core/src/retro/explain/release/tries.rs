//! The other moves along a release: where there is none, and which of them are real tries.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::chain::Chain;
use super::flaw::{Deviation, Flaw, dead_end, play_out};
use super::past::{PastMove, is_special};
use super::waits::{Cause, Wait, refutation};
use crate::retro::analysis::neighbours;
use crate::retro::explain::recall::Recall;
use crate::retro::explain::{Case, Evidence, FEW, HistoryFailure, Kind};
use crate::retro::refute::Pruner;
use crate::retro::solve::{Backwards, caged, track};
use crate::{Move, Role};

/// For all tests along one release: about a second.
const STEPS: u64 = 30_000_000;
/// So many moves that fail late are played out.
const MOST_PLAYED: usize = 12;
/// So many tries are looked into for a flaw that a reader can check.
const MOST_WEIGHED: usize = 6;
/// A release of up to so many single moves, with a short chain, leaves room for a third try.
const SHORT: usize = 24;
/// The greatest [`vagueness`].
const VAGUE: usize = 2;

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
    chain: &Chain,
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
                let reason = refutation(&before, &mut pruner).ok_or(mv)?;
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
    late.sort_by_key(|&(at, mv)| (is_special(mv), !is_special(game.moves[at]), mv.role()));
    let waits = chain.all_links().filter(|it| it.is_thematic).map(|it| it.wait).collect_vec();
    for (at, mv) in late.into_iter().take(MOST_PLAYED) {
        let end =
            game.nodes[at].retract(mv).and_then(|it| play_out(it, &game.moves[at..], &mut pruner));
        let end = end.map(|end| dead_end(line, (at, mv), end, &mut pruner));
        tries.extend(end.map(|it| (Lure::FailsLate, it)));
    }
    let mut tries = best(tries);
    for Deviation { at, mv, flaw } in &mut tries {
        let Flaw::Rule(case) = flaw else { continue };
        recall.complete(case);
        let is_shut = |it: &&Wait| matches!(it.cause, Cause::Shut(_)) && it.on > *at;
        if let Some(&wait) = waits.iter().filter(is_shut).find(|it| game.moves[it.at] == *mv) {
            *flaw = Flaw::TooEarly(case.clone(), wait);
        }
    }
    let most = if line.len() <= SHORT && waits.len() < 3 { 3 } else { 2 };
    let rank = |it: &Deviation| match &it.flaw {
        Flaw::Rule(case) => vagueness(case),
        Flaw::DeadEnd { runs_out: false, barred: None, .. } => VAGUE,
        _ => 0,
    };
    let told = tries.into_iter().sorted_by_key(rank).enumerate();
    let told = told.filter(|(place, it)| *place < most && (*place < 2 || rank(it) < VAGUE));
    told.map(|it| it.1).sorted_by_key(|it| it.at).collect()
}

/// How much of a flaw a reader has to take on trust: nothing, the other routes of the pawns, or all.
fn vagueness(case: &Case) -> usize {
    match &case.evidence {
        Evidence::History {
            failure: HistoryFailure::Shortfalls { shortfalls, covers_all_ways },
            ..
        } => usize::from(!covers_all_ways || shortfalls.len() > 1),
        Evidence::History { .. } => VAGUE,
        _ => 0,
    }
}

/// The one that gets furthest for each lure, and then the next.
fn best(mut tries: Vec<(Lure, Deviation)>) -> Vec<Deviation> {
    tries.sort_by_key(|(lure, it)| match &it.flaw {
        Flaw::Rule(_) if *lure == Lure::TooEarly => (*lure, Reverse((0, None))),
        Flaw::Rule(case) | Flaw::TooEarly(case, _) => {
            (*lure, Reverse((0, Some(Kind::of(&case.reason)))))
        }
        Flaw::DeadEnd { moves, .. } => (*lure, Reverse((moves.len(), None))),
    });
    let lures = tries.chunk_by(|one, other| one.0 == other.0);
    let in_turn = lures.flat_map(|all| all.iter().unique_by(|it| it.1.mv.to()).enumerate());
    // Other exits tend to fail on a plain count, so one is enough.
    let in_turn = in_turn.filter(|(rank, it)| *rank == 0 || it.0 != Lure::OtherExit);
    in_turn.sorted_by_key(|it| it.0).map(|it| it.1.1.clone()).take(MOST_WEIGHED).collect()
}
