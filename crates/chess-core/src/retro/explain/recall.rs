//! Why a position fails: the reason that the solution has kept, if there is one.
//!
//! An explanation also asks about positions that the search never met, such as one coloring of a
//! branch that was cut as a whole. Those go to the rules.

use super::{Case, Kind};
use crate::Move;
use crate::retro::model::{MovePattern, Node, Problem, Reason, Solution};
use crate::retro::refute::{self, Context};
use crate::retro::solve::{ending, life, retractions};
use crate::retro::work::Halt;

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
    /// Whether its evidence tells what the search of a rule ran into.
    pub is_thorough: bool,
}

impl<'a> Recall<'a> {
    pub fn new(solution: &'a Solution, context: &'a Context<'a>) -> Recall<'a> {
        Recall { solution, context, last: &solution.query.last, round: 0, is_thorough: true }
    }

    /// The same for positions so many single moves earlier.
    pub fn earlier(self, moves: usize) -> Recall<'a> {
        Recall { last: self.last.get(moves..).unwrap_or_default(), ..self }
    }

    /// The same for positions of whose last moves nothing is given.
    pub fn unbound(self) -> Recall<'a> {
        Recall { last: &[], ..self }
    }

    /// Whether a position may have been dropped for a missed mate, and be legal.
    pub fn has_mate(&self) -> bool {
        self.solution.query.stipulation.is_some()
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
            // A node does not know which castling rights are lost, so the problem is asked too.
            let reason = refute::count(&coloring.with_turn(turn)).err().or_else(|| {
                if self.has_mate() { self.refuted(&node) } else { self.dropped(&node) }
            });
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
        let fitting = retractions(&life::narrowed(node, self.context), self.last);
        fitting.map(|(last, before)| (last.mv, before)).collect()
    }

    /// The reason that the search kept, or else the one that the least effort gives.
    pub fn refuted(&self, node: &Node) -> Option<Reason> {
        let holds = |reason: &&Reason| match reason {
            Reason::LastMoves { .. } => !self.last.is_empty(),
            Reason::DeadBefore { .. } => self.last == self.solution.query.last,
            _ => true,
        };
        let kept = self.solution.hard_won.get(&node.key()).filter(holds).cloned();
        match kept {
            // Last moves are sifted by tempo alone, so there may be a plainer reason.
            Some(Reason::Tempo { .. }) => Recall { round: 0, ..*self }.by_the_rules(node).or(kept),
            _ => kept.or_else(|| self.by_the_rules(node)),
        }
    }

    fn by_the_rules(&self, node: &Node) -> Option<Reason> {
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
        /// Only a guard against lines that run in a circle.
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
        let fails = |(mv, before)| self.earlier(1).dropped_within(&before, moves - 1).map(|_| mv);
        let last_moves: Vec<Move> =
            self.retractions(node).into_iter().map(fails).collect::<Option<_>>()?;
        let (mover, positions) = (node.mover(), last_moves.len());
        Some(match self.last {
            [] => Reason::Retraction { mover, last_moves },
            _ => Reason::LastMoves { mover, fitting: self.last.len(), positions },
        })
    }
}
