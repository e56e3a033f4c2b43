//! The other moves along a release: where there is none, and which of them are real tries.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::chain::Chain;
use super::past::{PastMove, is_special, man_on};
use super::point::ChainNarrator;
use super::waits::{Cause, Wait, refutation};
use crate::retro::analysis::neighbours;
use crate::retro::explain::recall::Recall;
use crate::retro::explain::{Case, Evidence, FEW, HistoryFailure, Kind};
use crate::retro::model::{EnPassant, Node};
use crate::retro::refute::Pruner;
use crate::retro::solve::{Backwards, caged, track};
use crate::retro::words::english;
use crate::retro::words::{Diagram, moves, numbered};
use crate::{Move, Role, SquareSet, attacks};

/// For all tests along one release: about a second.
const STEPS: u64 = 30_000_000;
/// So many moves that fail late are played out, each for at most so many single moves.
const MOST_PLAYED: usize = 12;
const LONGEST: usize = 40;
/// So many tries are looked into for a flaw that a reader can check.
const MOST_WEIGHED: usize = 6;
/// A release of up to so many single moves, with a short chain, leaves room for a third try.
const SHORT: usize = 24;
/// The greatest [`vagueness`].
const VAGUE: usize = 2;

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
    /// The same, but the release has this move too, once it has waited for a man whom it shuts off.
    TooEarly(Box<Case>, Wait),
    /// Every line before it dies. Here is one, which follows the release where it can.
    #[non_exhaustive]
    DeadEnd {
        /// Its moves, newest first, until all that are left are refuted.
        moves: Vec<Move>,
        /// The men who then give check.
        checkers: SquareSet,
        /// Whether those are all moves of the release, or forced, and end before it does because the
        /// side to retract has no legal move.
        runs_out: bool,
        /// The place of the first move of the release that the pawn of the try is in the way of.
        barred: Option<usize>,
    },
}

impl Flaw {
    /// The position before the try and the reason that refutes it, if a rule does.
    pub fn case(&self) -> Option<&Case> {
        match self {
            Flaw::Rule(case) | Flaw::TooEarly(case, _) => Some(case),
            Flaw::DeadEnd { .. } => None,
        }
    }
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
/// in the `dead_ends` places are known to fail further back. A try needs all moves before it
/// `written` out.
pub fn find(
    game: &Backwards,
    line: &mut [PastMove],
    dead_ends: Range<usize>,
    written: usize,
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
                _ if first.role() != Role::Pawn || at >= written => None,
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
        let end = end.map(|end| dead_end(line, written, (at, mv), end, &mut pruner));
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

/// Takes back the moves of a `model` where they stand, and else any, until none stands.
pub fn play_out(mut node: Node, model: &[Move], pruner: &mut Pruner) -> Option<(Vec<Move>, Node)> {
    let (mut rest, mut moves, mut seen) = (model.to_vec(), Vec::new(), vec![node]);
    while moves.len() < LONGEST {
        let place = |mv: Move| rest.iter().position(|&it| it == mv).unwrap_or(usize::MAX);
        let all = node.predecessors().sorted_by_key(|it| (seen.contains(&it.1), place(it.0)));
        // A reader takes back the double step before en passant at once, and looks for the flaw then.
        let is_forced = moves.is_empty() && matches!(node.en_passant, EnPassant::DoubleStep(_));
        let Some((mv, before)) =
            { all }.find(|it| is_forced || refutation(&it.1, pruner).is_none())
        else {
            return Some((moves, node));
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

/// A try in a `line` of which so many moves are `written` out, with what its play-out shows.
pub fn dead_end(
    line: &[PastMove],
    written: usize,
    (at, mv): (usize, Move),
    (moves, end): (Vec<Move>, Node),
    pruner: &mut Pruner,
) -> Deviation {
    // A move that fails only on what comes before it, or a mere shuttle, is still a move to a reader.
    let is_illegal = |(mv, before): (Move, Node)| {
        refutation(&before, pruner).is_some_and(|it| match Kind::of(&it) {
            kind if kind == Kind::NoLastMove(0) || kind >= Kind::Retraction => false,
            kind => !kind.is_about_the_past() || mv.role() == Role::Pawn || is_special(mv),
        })
    };
    let chosen = moves.get(usize::from(matches!(mv, Move::EnPassant { .. }))..).unwrap_or_default();
    let follows = at + moves.len() < line.len()
        && chosen.iter().all(|&mv| line[at..].iter().any(|it| it.last.mv == mv));
    let runs_out = (chosen.is_empty() || follows) && end.predecessors().all(is_illegal);
    let pawn = man_on(mv.to(), &line[..at]);
    let barred = (at + 1..written).take_while(|&on| line[on].man != pawn).find(|&on| {
        let own = line[on].last.mv;
        attacks::between(own.from(), own.to()).with(own.from()).contains(mv.from())
            && mv.role() == Role::Pawn
            && !moves.contains(&own)
    });
    let checkers = end.board.checkers(end.turn);
    Deviation { at, mv, flaw: Flaw::DeadEnd { moves, checkers, runs_out, barred } }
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

/// A try in place of a move of a `line`, and its flaw.
pub fn told(Deviation { at, mv, flaw }: &Deviation, diagram: Diagram, line: &[PastMove]) -> String {
    let (mover, narrator) = (line[*at].last.mover, ChainNarrator::new(diagram, line));
    let name = numbered(*at, mover, &moves::written(*mv, diagram.letters), true);
    let flaw = match flaw {
        Flaw::Rule(case) => format!("Then {}", case.in_brief(diagram.letters)),
        Flaw::TooEarly(case, _) if !matches!(case.evidence, Evidence::History { .. }) => {
            format!("Too early: {}", case.in_brief(diagram.letters))
        }
        Flaw::TooEarly(_, wait) => {
            let shut = match narrator.closed_file(*wait) {
                Some(file) => format!("the {file}-file closed"),
                None => format!("{} shut out", narrator.who(wait.man)),
            };
            format!("Too early: with {shut}, no route of the pawns works.")
        }
        Flaw::DeadEnd { moves, checkers, runs_out, barred } => {
            let side = if moves.len() % 2 == 0 { !mover } else { mover };
            let flaw = match english::square_list(*checkers, "and") {
                none if none.is_empty() => format!("{side:?} has no legal move to take back"),
                squares => format!("no legal move can have given the check from {squares}"),
            };
            match (&moves[..], barred) {
                ([], _) if *runs_out => format!("Then {flaw}."),
                (&[step], _) if *runs_out && matches!(mv, Move::EnPassant { .. }) => {
                    let step = numbered(at + 1, !mover, &moves::route(step, diagram.letters), true);
                    format!("Then {step} is forced, and {flaw}.")
                }
                (_, &Some(on)) => {
                    let (square, own) = (mv.from(), narrator.retraction(on));
                    format!("The pawn on {square} bars {own}, and every other line dies too.")
                }
                _ if *runs_out => {
                    let end = numbered(at + 1 + moves.len(), side, "", true);
                    let end = end.trim_end_matches('.');
                    format!("Every line dies: going on as above, {flaw} at {end}.")
                }
                _ => "Every line dies further back.".to_string(),
            }
        }
    };
    format!("{name}? {flaw}")
}
