//! Why the last moves can only be those that are listed.

use itertools::Itertools;

use super::reasons::{checks, dead, last_move, paragraph};
use super::recall::Recall;
use super::{Argument, Case, Conclusion, Exclusions, FEW, Retractions, Step};
use crate::retro::model::{Coloring, LastMove, Node, Problem, Reason, RetroPlay};
use crate::retro::solve::{life, track};
use crate::retro::words::english::sentence;
use crate::retro::words::{Diagram, Paragraph, moves};
use crate::{Color, Move, Role};

/// A longer account would go unread.
const MOST_STEPS: usize = 100;

/// Where the moves that stand come from.
#[derive(Clone, Copy)]
enum Listing<'a> {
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
        // A retractor's list leaves out legal moves.
        let lines = coloring.last_moves.iter().filter(|line| line.mate.is_none());
        let length = lines.map(|line| line.moves.len()).max();
        let source = match (play, length.filter(|_| recall.solution.complete)) {
            (Some(play), length) if length <= Some(play.moves.len() + 1) => Listing::Play(play),
            (_, Some(_)) => Listing::Lines(coloring),
            _ if tells_forced && node.is_check() => Listing::Forced(LONGEST_UNASKED),
            _ => continue,
        };
        Teller { source, turn, steps }.back(&[node], &[], *recall)?;
    }
    Some(())
}

struct Teller<'a> {
    source: Listing<'a>,
    turn: Color,
    steps: &'a mut Vec<Step>,
}

impl Teller<'_> {
    /// Tells the moves before `nodes`, which differ only in what the `later` moves uncapture.
    fn back(&mut self, nodes: &[Node], later: &[Move], recall: Recall) -> Option<()> {
        let Some(&node) = nodes.first() else { return Some(()) };
        let all = nodes.iter().flat_map(|node| recall.retractions(node)).collect_vec();
        let earlier = recall.earlier(1);
        let stands = |before: &Node| earlier.refuted(before).is_none();
        let mut kept = self.listed(later);
        if matches!(self.source, Listing::Forced(length) if later.len() < length) {
            kept = all.iter().filter(|(_, before)| stands(before)).map(|&(mv, _)| mv).collect();
            if !kept.iter().map(|&mv| track(mv)).all_equal() {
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
        let routes = kept.iter().map(|&mv| track(mv)).unique().count();
        if routes <= FEW || !retractions.failed.is_empty() {
            let argument = Argument::Retractions(Box::new(retractions));
            self.steps.push(Step::new(&node.to_problem(), Conclusion::LastMove, argument));
        }
        for mv in kept.into_iter().unique_by(|&mv| track(mv)) {
            let later = [later, &[mv]].concat();
            if matches!(self.source, Listing::Forced(_)) || !self.listed(&later).is_empty() {
                let before = standing.iter().filter(|it| track(it.0) == track(mv)).map(|it| it.1);
                self.back(&before.filter(stands).collect_vec(), &later, earlier)?;
            }
        }
        Some(())
    }

    /// The moves that the solution lists before the routes of the `later` ones.
    fn listed(&self, later: &[Move]) -> Vec<Move> {
        let depth = later.len();
        let moves: Vec<&LastMove> = match self.source {
            Listing::Lines(coloring) => {
                let lines = coloring.last_moves.iter().map(|line| &line.moves);
                let fits = |line: &&Vec<LastMove>| {
                    line.first().is_some_and(|last| last.mover != self.turn)
                        && line.iter().zip(later).all(|(own, &mv)| track(own.mv) == track(mv))
                };
                lines.filter(fits).filter_map(|line| line.get(depth)).collect()
            }
            Listing::Play(play) if depth == play.moves.len() => {
                play.fork.iter().flatten().collect()
            }
            Listing::Play(play) => play.moves.get(depth).into_iter().flatten().collect(),
            Listing::Forced(_) => Vec::new(),
        };
        moves.into_iter().map(|last| last.mv).collect()
    }
}

/// Which moves can be taken back. Unless the turn `is_settled`, the other side may have moved last.
pub(super) fn told(diagram: Diagram, it: &Retractions, is_settled: bool) -> Paragraph {
    let Retractions { later, mover, checkers, kept, failed, exclusions, .. } = it;
    let (opening, subject) = match later.last() {
        None if is_settled => (String::new(), format!("{mover:?}'s last move")),
        None => (format!("if {mover:?} moved last, "), "his move".to_string()),
        Some(&mv) => {
            (format!("before {}, ", moves::route(mv, diagram.letters)), format!("{mover:?}'s move"))
        }
    };
    let is_double_step = exclusions.double_step.is_some();
    let conditions =
        if is_double_step { String::new() } else { last_move::conditions(diagram, exclusions) };
    let (subject, listed) =
        (opening + &conditions + &subject, moves::listed(kept, "or", diagram.letters));
    let dismissal = last_move::dismissal(diagram, *mover, exclusions);
    let claim = match moves::groups(kept).len() {
        1 => format!("{subject} was {listed}"),
        ..=moves::MOST_MOVES => format!("{subject} can only be {listed}"),
        _ => format!("{subject} is one of {listed}"),
    };
    let check = checks::check_from(diagram, *checkers);
    let others = match (failed.is_empty(), checkers.is_empty()) {
        (true, _) if is_double_step => {
            "Only that double step allows the capture en passant.".to_string()
        }
        (true, true) => "No other move can be taken back.".to_string(),
        (true, false) => format!("No other move gives {check}."),
        (false, true) => "Any other retraction fails:".to_string(),
        (false, false) => format!("Any other way to give {check} fails:"),
    };
    let idea = idea(it).map_or(String::new(), |idea| format!("{idea}: "));
    let mut claim = sentence(&format!("{idea}{claim}"));
    if let Some(death) = &exclusions.death {
        let right = if is_double_step { "the capture en passant" } else { "the right to castle" };
        claim +=
            &format!(" Without {right}, the position is dead: {}.", dead::why_dead(diagram, death));
    }
    let text = if failed.is_empty() {
        format!("{claim} {others}{dismissal}")
    } else {
        format!("{claim}{dismissal} {others}")
    };
    Paragraph::new(text, paragraph::failures(failed, diagram.letters))
}

fn idea(Retractions { later, checkers, kept, failed, .. }: &Retractions) -> Option<String> {
    let mut reasons = failed.iter().map(|it| &it.case.reason);
    let is_stalemate = |reason: &Reason| matches!(reason, Reason::NoLastMove { checkers, .. } if checkers.is_empty());
    let is_pawn_step = |mv: &Move| mv.role() == Role::Pawn && mv.captured().is_none();
    moves::idea(kept, *checkers).or_else(|| {
        let idea = if reasons.any(is_stalemate) {
            "retro-stalemate threatens"
        } else {
            let is_taken = matches!(later.last(), Some(Move::EnPassant { .. }));
            (checkers.is_empty() && !is_taken && kept.iter().all(is_pawn_step))
                .then_some("tempo move")?
        };
        Some(idea.to_string())
    })
}
