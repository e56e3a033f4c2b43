//! Finds again why the search dropped a position.

use itertools::Itertools;

use super::kind::Kind;
use super::step::Case;
use crate::retro::model::{Node, Problem, Reason, Solution};
use crate::retro::refute::{self, Context};
use crate::retro::work::Halt;

/// How many single moves of a forced line are told.
const LONGEST_LINE: usize = 4;

pub(super) struct Recall<'a> {
    pub solution: &'a Solution,
    pub context: Context<'a>,
}

impl Recall<'_> {
    /// Whether the solution lists this coloring, with a turn that it allows.
    pub fn is_listed(&self, coloring: &Problem) -> bool {
        self.solution.colorings.iter().any(|listed| {
            listed.board == coloring.board
                && (!listed.is_turn_settled || coloring.turns().any(|it| Some(it) == listed.turn))
        })
    }

    /// The cases of a coloring that is not listed: two if the turn makes a difference.
    /// Here and below, `None` means that the time ran out.
    pub fn coloring(&self, coloring: &Problem) -> Option<Vec<Case>> {
        let case = |turn| {
            let reason = self.dropped(&Node::new(coloring, turn), 0)?;
            Some(Case::new(coloring.with_turn(turn), reason))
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

    /// Adds to a retraction why each last move fails, and follows a line while it is forced.
    pub fn with_last_moves(&self, case: Case) -> Case {
        self.follow(case, LONGEST_LINE)
    }

    fn follow(&self, mut case: Case, length: usize) -> Case {
        let Reason::Retraction { mover, .. } = case.reason else { return case };
        let node = Node::new(&case.supposed, !mover);
        let earlier = node
            .predecessors()
            .map(|(mv, before)| Some((mv, Case::new(before.to_problem(), self.refuted(&before)?))));
        let Some(earlier) = earlier.collect::<Option<Vec<_>>>() else { return case };
        let kind = |(_, case): &(_, Case)| Kind::of(&case.reason);
        for (_, group) in &earlier.into_iter().sorted_by_key(kind).chunk_by(kind) {
            let (moves, mut cases): (Vec<_>, Vec<Case>) = group.unzip();
            let mut first = cases.swap_remove(0);
            if moves.len() == 1 && length > 1 {
                first = self.follow(first, length - 1);
            }
            case.last_moves.push((moves, first));
        }
        case
    }

    /// The reason that the search kept, or else the one that its least effort gives.
    fn refuted(&self, node: &Node) -> Option<Reason> {
        let again = || match refute::refute(node, 0, &self.context) {
            Err(Halt::Refuted(reason)) => Some(reason),
            Ok(()) | Err(Halt::GaveUp(_)) => None,
        };
        self.solution.hard_won.get(&node.key()).cloned().or_else(again)
    }

    /// A node that no rule refuted was dropped because none of its sequences of last moves stood.
    fn dropped(&self, node: &Node, depth: usize) -> Option<Reason> {
        const DEEPEST: usize = 64;
        if let Some(reason) = self.refuted(node) {
            return Some(reason);
        }
        if depth == DEEPEST || node.is_initial() || self.context.is_over() {
            return None;
        }
        let (mut last_moves, mut all_positions, mut longest) = (Vec::new(), 0, 0);
        for (mv, before) in node.predecessors() {
            if let Reason::Retraction { positions, depth, .. } = self.dropped(&before, depth + 1)? {
                all_positions += positions;
                longest = longest.max(depth);
            }
            last_moves.push(mv);
        }
        let positions = all_positions + last_moves.len();
        Some(Reason::Retraction { mover: node.mover(), last_moves, positions, depth: longest + 1 })
    }
}
