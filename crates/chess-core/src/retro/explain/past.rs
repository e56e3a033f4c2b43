//! Why the last moves can only be those that are listed.

use itertools::Itertools;

use super::exclusions::Exclusions;
use super::recall::Recall;
use super::split::FEW;
use super::step::{Argument, Case, Conclusion, Retractions, Step};
use crate::retro::model::{
    Coloring, EnPassant, LastMove, MovePattern, Node, Problem, Reason, RetroPlay,
};
use crate::retro::solve::life;
use crate::{Color, Move, Role, Square};

/// A longer account would go unread.
const MOST_STEPS: usize = 100;

/// Where the moves that stand come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Lines(&'a Coloring),
    Play(&'a RetroPlay),
    /// Whatever the least effort does not refute, for so many moves and while it is forced.
    Forced(usize),
}

/// The steps about one coloring's last moves and retro-play, for each side that may be to move.
/// If neither is asked for and `tells_forced`, about the moves that a check forces.
pub(super) fn steps(
    known: &Problem,
    coloring: &Coloring,
    tells_forced: bool,
    recall: &Recall,
    steps: &mut Vec<Step>,
) -> Option<()> {
    const LONGEST_UNASKED: usize = 3;
    for turn in known.turns() {
        let node = Node::new(known, turn);
        let play = coloring.retroplay.iter().find(|play| play.turn == turn);
        let length = coloring.last_moves.iter().map(|line| line.moves.len()).max();
        let source = match (play, length.filter(|_| recall.solution.complete)) {
            (Some(play), length) if length <= Some(play.moves.len() + 1) => Source::Play(play),
            (_, Some(_)) => Source::Lines(coloring),
            _ if tells_forced && node.is_check() => Source::Forced(LONGEST_UNASKED),
            _ => continue,
        };
        Walk { source, turn, steps }.back(&[node], &[], *recall)?;
    }
    Some(())
}

struct Walk<'a> {
    source: Source<'a>,
    turn: Color,
    steps: &'a mut Vec<Step>,
}

/// A move, whatever it captures.
fn route(mv: Move) -> (Square, Square, Option<Role>) {
    (mv.from(), mv.to(), mv.promoted())
}

impl Walk<'_> {
    /// Tells the moves before `nodes`, which differ only in what the `later` moves uncapture.
    fn back(&mut self, nodes: &[Node], later: &[Move], recall: Recall) -> Option<()> {
        let Some(&node) = nodes.first() else { return Some(()) };
        let all = nodes.iter().flat_map(|node| recall.retractions(node)).collect_vec();
        let earlier = recall.earlier();
        let stands = |before: &Node| earlier.refuted(before).is_none();
        let mut kept = self.listed(later);
        if matches!(self.source, Source::Forced(length) if later.len() < length) {
            kept = all.iter().filter(|(_, before)| stands(before)).map(|&(mv, _)| mv).collect();
            if !kept.iter().map(|&mv| route(mv)).all_equal() {
                return Some(());
            }
        }
        if kept.is_empty() {
            return Some(());
        }
        (self.steps.len() < MOST_STEPS).then_some(())?;
        let mut exclusions =
            Exclusions::of(&life::narrowed(&node, recall.context), recall.last.first());
        if exclusions != Exclusions::of(&node, recall.last.first()) {
            exclusions.death = life::death(&node, recall.context);
        }
        // Another victim of the later move may have stood in the line.
        exclusions.checking.retain(|mv| all.iter().all(|(other, _)| other != mv));
        let (standing, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(mv, _)| kept.contains(mv));
        let failed = others.into_iter().unique_by(|&(mv, _)| mv).map(|(mv, before)| {
            Some((mv, Case::new(before.to_problem(), earlier.dropped(&before)?)))
        });
        let retractions = Retractions {
            later: later.to_vec(),
            mover: node.mover(),
            exclusions,
            checkers: node.board.checkers(node.turn),
            kept: kept.iter().copied().unique().collect(),
            failed: earlier.grouped(failed.collect::<Option<_>>()?, 1),
        };
        // Where many moves can be taken back and none fails, there is nothing to tell.
        let routes = kept.iter().map(|&mv| route(mv)).unique().count();
        if routes <= FEW || !retractions.failed.is_empty() {
            let argument = Argument::Retractions(Box::new(retractions));
            self.steps.push(Step::new(&node.to_problem(), Conclusion::LastMove, argument));
        }
        for mv in kept.into_iter().unique_by(|&mv| route(mv)) {
            let later = [later, &[mv]].concat();
            if matches!(self.source, Source::Forced(_)) || !self.listed(&later).is_empty() {
                let before = standing.iter().filter(|it| route(it.0) == route(mv)).map(|it| it.1);
                self.back(&before.filter(stands).collect_vec(), &later, earlier)?;
            }
        }
        Some(())
    }

    /// The moves that the solution lists before the routes of the `later` ones.
    fn listed(&self, later: &[Move]) -> Vec<Move> {
        let depth = later.len();
        let moves: Vec<&LastMove> = match self.source {
            Source::Lines(coloring) => {
                let lines = coloring.last_moves.iter().map(|line| &line.moves);
                let fits = |line: &&Vec<LastMove>| {
                    line.first().is_some_and(|last| last.mover != self.turn)
                        && line.iter().zip(later).all(|(own, &mv)| route(own.mv) == route(mv))
                };
                lines.filter(fits).filter_map(|line| line.get(depth)).collect()
            }
            Source::Play(play) if depth == play.moves.len() => play.fork.iter().flatten().collect(),
            Source::Play(play) => play.moves.get(depth).into_iter().flatten().collect(),
            Source::Forced(_) => Vec::new(),
        };
        moves.into_iter().map(|last| last.mv).collect()
    }
}

/// Fills in the exclusions of all cases of a step, where `last` is what is given of the last moves.
pub(super) fn exclude(step: &mut Step, last: &[MovePattern]) {
    match &mut step.argument {
        Argument::Rule(case) => fill(case, last),
        Argument::Cases(cases) | Argument::Against { cases, .. } => {
            cases.iter_mut().for_each(|case| fill(case, last));
        }
        Argument::Search(tallies) => tallies.iter_mut().for_each(|it| fill(&mut it.example, last)),
        Argument::Retractions(retractions) => {
            let earlier = last.get(retractions.later.len() + 1..).unwrap_or_default();
            retractions.failed.iter_mut().for_each(|(_, case)| fill(case, earlier));
        }
        _ => {}
    }
}

pub(super) fn fill(case: &mut Case, last: &[MovePattern]) {
    case.alike.iter_mut().chain(&mut case.reprieves).for_each(|case| fill(case, last));
    let (mover, last) = match case.reason {
        Reason::LastMoves { mover, .. } | Reason::DeadBefore { mover } => (mover, last),
        Reason::NoLastMove { mover, .. }
        | Reason::Retraction { mover, .. }
        | Reason::Tempo { mover, .. } => (mover, &[][..]),
        _ => return,
    };
    if case.supposed.unknown.is_empty()
        || matches!(case.supposed.en_passant, EnPassant::DoubleStep(_))
    {
        case.exclusions = Exclusions::of(&Node::new(&case.supposed, !mover), last.first());
    }
    let earlier = last.get(1..).unwrap_or_default();
    case.last_moves.iter_mut().for_each(|(_, case)| fill(case, earlier));
}
