//! Finds again why the search dropped a position.

use itertools::Itertools;

use super::kind::Kind;
use super::step::Case;
use crate::Move;
use crate::retro::model::{MovePattern, Node, Problem, Reason, Solution};
use crate::retro::refute::Context;
use crate::retro::solve::ending;
use crate::retro::work::Halt;

/// How many single moves of a forced line are told.
const LONGEST_LINE: usize = 4;

const MANY_MOVES: usize = 8;

/// The effort for a position that is known to be refuted, though no reason for it was kept.
pub(super) const LAST_ROUND: u32 = 2;

/// Its methods return `None` for a position that stands, or when the time has run out.
#[derive(Clone, Copy)]
pub(super) struct Recall<'a> {
    pub solution: &'a Solution,
    pub context: &'a Context<'a>,
    /// What is given of the last moves before the positions that it is asked about.
    pub last: &'a [MovePattern],
    /// The last round of effort that it gives to a position.
    pub round: u32,
}

impl<'a> Recall<'a> {
    pub fn new(solution: &'a Solution, context: &'a Context<'a>) -> Recall<'a> {
        Recall { solution, context, last: &solution.query.last, round: 0 }
    }

    /// The same for positions one move earlier.
    pub fn earlier(self) -> Recall<'a> {
        Recall { last: self.last.get(1..).unwrap_or_default(), ..self }
    }

    /// Whether a position may have been dropped for a missed mate, and be legal.
    pub fn has_mate(&self) -> bool {
        self.solution.query.mate_in.is_some()
    }

    /// Whether the solution lists this coloring, with a turn that it allows.
    pub fn is_listed(&self, coloring: &Problem) -> bool {
        self.solution.colorings.iter().any(|listed| {
            listed.board == coloring.board
                && (!listed.is_turn_settled || coloring.turns().any(|it| Some(it) == listed.turn))
        })
    }

    /// The cases of a coloring that is not listed: two if the turn makes a difference.
    pub fn coloring(&self, coloring: &Problem) -> Option<Vec<Case>> {
        let case = |turn| {
            let node = Node::new(coloring, turn);
            let reason = if self.has_mate() { self.refuted(&node) } else { self.dropped(&node) };
            Some(Case::new(coloring.with_turn(turn), reason?))
        };
        let mut cases: Vec<Case> = coloring.turns().map(case).collect::<Option<_>>()?;
        if let [one, other] = &cases[..] {
            if one.reason == other.reason {
                return Some(vec![Case::new(*coloring, one.reason.clone())]);
            }
            // It goes without saying that the side in check is to move.
            cases.retain(|case| Kind::of(&case.reason) != Kind::OppositeCheck);
        }
        Some(cases)
    }

    /// The last moves that fit the givens, each with the node before it.
    pub fn retractions(&self, node: &Node) -> Vec<(Move, Node)> {
        let pattern = self.last.first().copied().unwrap_or_default();
        let fitting = node.unmoves().into_iter().filter_map(|mv| node.take_back(mv, &pattern));
        fitting.map(|(last, before)| (last.mv, before)).collect()
    }

    /// Adds to a retraction why each last move fails, and follows a line while it is forced.
    pub fn with_last_moves(&self, case: Case) -> Case {
        self.follow(case, LONGEST_LINE)
    }

    fn follow(&self, mut case: Case, length: usize) -> Case {
        let (recall, mover) = match case.reason {
            _ if length == 0 => return case,
            Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. } => {
                (Recall { last: &[], ..*self }, mover)
            }
            Reason::LastMoves { mover, .. } => (*self, mover),
            _ => return case,
        };
        let earlier = recall.retractions(&Node::new(&case.supposed, !mover));
        // A race for tempi is told by its main line, and not by all the moves of the free men.
        let routes = earlier.iter().map(|(mv, _)| (mv.from(), mv.to())).unique().count();
        if routes > MANY_MOVES && Kind::of(&case.reason) == Kind::Tempo {
            return case;
        }
        let earlier = earlier.into_iter().map(|(mv, before)| {
            Some((mv, Case::new(before.to_problem(), recall.earlier().refuted(&before)?)))
        });
        if let Some(earlier) = earlier.collect() {
            case.last_moves = recall.earlier().grouped(earlier, length - 1);
        }
        case
    }

    /// Last moves by the way that they fail. Where a way has one route, its first move is followed
    /// for so many moves more.
    pub fn grouped(&self, failed: Vec<(Move, Case)>, length: usize) -> Vec<(Vec<Move>, Case)> {
        let own = |(_, case): &(Move, Case)| match Kind::of(&case.reason) {
            Kind::NoLastMove(1..) => Kind::ImpossibleCheck,
            kind => kind,
        };
        // An uncapture that fails more plainly than the quiet move needs no word of its own.
        let kind = |one: &(Move, Case)| {
            let is_quiet_twin = |(mv, _): &&(Move, Case)| {
                (mv.from(), mv.to(), mv.role(), mv.captured())
                    == (one.0.from(), one.0.to(), one.0.role(), None)
            };
            failed.iter().filter(is_quiet_twin).map(own).fold(own(one), Kind::max)
        };
        let sorted = failed
            .iter()
            .sorted_by_cached_key(|it| (kind(it), own(it) != kind(it), it.0.captured().is_some()));
        let mut groups = Vec::new();
        for (_, group) in &sorted.chunk_by(|it| kind(it)) {
            let (moves, mut cases): (Vec<Move>, Vec<Case>) = group.cloned().unzip();
            let is_forced = moves.iter().map(|mv| (mv.from(), mv.to())).all_equal();
            let first = self.follow(cases.swap_remove(0), if is_forced { length } else { 0 });
            groups.push((moves.into_iter().unique().collect(), first));
        }
        groups
    }

    /// The reason that the search kept, or else the one that the least effort gives.
    pub fn refuted(&self, node: &Node) -> Option<Reason> {
        let holds = |reason: &&Reason| !self.last.is_empty() || Kind::of(reason) != Kind::LastMoves;
        let kept = self.solution.hard_won.get(&node.key()).filter(holds).cloned();
        match kept {
            // Last moves are sifted by tempo alone, so there may be a plainer reason.
            Some(Reason::Tempo { .. }) => Recall { round: 0, ..*self }.again(node).or(kept),
            _ => kept.or_else(|| self.again(node)),
        }
    }

    fn again(&self, node: &Node) -> Option<Reason> {
        for round in 0..=self.round {
            match ending::refute(node, self.last, round, self.context) {
                Err(Halt::Refuted(reason)) => return Some(reason),
                Err(Halt::GaveUp(_)) => {}
                Ok(()) => break,
            }
        }
        None
    }

    /// A node that no rule refuted was dropped because none of its sequences of last moves stood.
    pub fn dropped(&self, node: &Node) -> Option<Reason> {
        const DEEPEST: usize = 64;
        self.dropped_within(node, DEEPEST)
    }

    fn dropped_within(&self, node: &Node, moves: usize) -> Option<Reason> {
        if let Some(reason) = self.refuted(node) {
            return Some(reason);
        }
        if moves == 0 || node.is_initial() || self.context.is_over() {
            return None;
        }
        let (mut last_moves, mut all_positions, mut longest) = (Vec::new(), 0, 0);
        for (mv, before) in self.retractions(node) {
            let reason = self.earlier().dropped_within(&before, moves - 1)?;
            if let Reason::Retraction { positions, depth, .. } = reason {
                all_positions += positions;
                longest = longest.max(depth);
            }
            last_moves.push(mv);
        }
        let (mover, positions) = (node.mover(), all_positions + last_moves.len());
        Some(match self.last {
            [] => Reason::Retraction { mover, last_moves, positions, depth: longest + 1 },
            _ => Reason::LastMoves { mover, fitting: self.last.len(), positions },
        })
    }
}
