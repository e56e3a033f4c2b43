//! The last moves of a position that has no past, sorted by the way that they fail.

use std::hash::Hash;
use std::mem::discriminant;

use itertools::Itertools;

use super::recall::Recall;
use super::{Case, Evidence, Exclusions, FailedMoves, Kind, routes};
use crate::retro::model::{Node, Reason};
use crate::retro::words;
use crate::{Color, Move, SquareSet};

/// How many single moves of a forced line are told.
const LONGEST_LINE: usize = 4;

/// A race for tempi with more last moves is told by its main line.
const MANY_MOVES: usize = 8;

/// With more causes of one kind, one example stands for all.
const MOST_CAUSES: usize = 4;

/// In a larger group, only the first move is worked out.
const MOST_ALIKE: usize = 18;

/// A move, and the position before it.
type Failure = (Move, Case);

impl Recall<'_> {
    /// Adds to a retraction why each last move fails, and follows a line while it is forced.
    pub fn with_last_moves(&self, case: Case) -> Case {
        self.follow(case, LONGEST_LINE)
    }

    pub fn with_all_last_moves(&self, cases: Vec<Case>) -> Vec<Case> {
        cases.into_iter().map(|case| self.with_last_moves(case)).collect()
    }

    /// The same for at most so many single moves.
    pub fn follow(&self, mut case: Case, length: usize) -> Case {
        let Some((recall, node)) = self.end_of(&case).filter(|_| length > 0) else { return case };
        let earlier = recall.retractions(&node);
        if routes(earlier.iter().map(|it| it.0)) > MANY_MOVES
            && Kind::of(&case.reason) == Kind::Tempo
        {
            return case;
        }
        let earlier = earlier.into_iter().map(|(mv, before)| {
            Some((mv, Case::new(before.to_problem(), recall.earlier(1).refuted(&before)?)))
        });
        if let Some(earlier) = earlier.collect() {
            let failed = recall.earlier(1).grouped(earlier, length - 1);
            case.evidence =
                Evidence::LastMoves { failed, exclusions: Exclusions::default(), narrowed: None };
        }
        case
    }

    /// Last moves by the way that they fail. A group with one cause is followed for so many moves
    /// more, or for one if others go on too.
    pub fn grouped(&self, mut failed: Vec<Failure>, length: usize) -> Vec<FailedMoves> {
        failed.sort_by_key(|(mv, case)| (kind(case), mv.captured().is_some(), checks(case)));
        let mut groups: Vec<(bool, Vec<&Failure>)> = Vec::new();
        for all in failed.chunk_by(|one, other| kind(&one.1) == kind(&other.1)) {
            let by_cause = words::groups(all, |it| self.cause(it)).collect_vec();
            match by_cause.len() {
                ..=MOST_CAUSES => groups.extend(by_cause.into_iter().map(|own| (true, own))),
                _ => groups.push((false, all.iter().collect())),
            }
        }
        let lines = groups.iter().filter(|(_, group)| kind(&group[0].1) >= Kind::Retraction);
        let length = if lines.count() > 1 { length.min(1) } else { length };
        let told = |(has_one_cause, group): (bool, Vec<&Failure>)| {
            let moves = group.iter().map(|it| it.0).collect_vec();
            let goes_on = has_one_cause || routes(moves.iter().copied()) == 1;
            let follow =
                |it: &&Failure| self.follow(it.1.clone(), if goes_on { length } else { 0 });
            let case = follow(&group[0]);
            let tells_each = has_one_cause && group.len() <= MOST_ALIKE && !needs_a_search(&case);
            let alike = group[1..].iter().filter(|_| tells_each).map(follow).collect();
            FailedMoves { moves, case, alike }
        };
        groups.into_iter().map(told).collect()
    }

    /// A cage that holds only because a king is in check, told by the few moves that give the check.
    pub fn through_the_check(&self, case: &Case) -> Option<Case> {
        let node = Node::new(&case.supposed, case.supposed.turn?);
        node.is_check().then_some(())?;
        let last_moves = node.predecessors().map(|(mv, _)| mv).collect_vec();
        (routes(last_moves.iter().copied()) <= 2).then_some(())?;
        let reason = Reason::Retraction { mover: node.mover(), last_moves };
        let told = self.follow(Case::new(case.supposed, reason), 1);
        let deepest = told.failed_moves().iter().map(|it| kind(&it.case)).max()?;
        let ends = |it: &FailedMoves| kind(&it.case) < Kind::Cage || checks(&it.case) == 0;
        (deepest < Kind::Retraction && told.failed_moves().iter().all(ends)).then_some(told)
    }

    /// The position of a case that fails on its last moves, with what is given of those.
    fn end_of(&self, case: &Case) -> Option<(Recall<'_>, Node)> {
        let (recall, mover) = match case.reason {
            Reason::Retraction { mover, .. } | Reason::Tempo { mover } => (self.unbound(), mover),
            Reason::LastMoves { mover, .. } | Reason::DeadBefore { mover } => (*self, mover),
            _ => return None,
        };
        Some((recall, Node::new(&case.supposed, !mover)))
    }

    /// What tells reasons of one kind apart: some squares, who is short of captures, or what is dead.
    fn cause(&self, failure @ (mv, case): &Failure) -> impl Eq + Hash + use<> {
        let debt = match case.reason {
            Reason::Captures { color, .. } => Some((color, mv.captured().is_some())),
            Reason::History { .. } | Reason::Doors { .. } => Some((None, mv.captured().is_some())),
            _ => None,
        };
        let death = match &case.reason {
            Reason::Dead { death, with_rights } => {
                Some((discriminant(death), with_rights.is_empty()))
            }
            _ => None,
        };
        (self.squares(failure), debt, death)
    }

    fn squares(&self, (mv, case): &Failure) -> SquareSet {
        match case.reason {
            Reason::ImpossibleCheck { checkers, .. } | Reason::NoLastMove { checkers, .. } => {
                checkers.without(mv.to())
            }
            Reason::Origins { men, .. } => men,
            Reason::Captures { out_of_reach, .. } => out_of_reach,
            Reason::Cage { men, .. } | Reason::CostlyCage { men, .. } => men.without(mv.to()),
            _ => {
                let earlier = self.end_of(case).map(|(recall, node)| recall.retractions(&node));
                earlier.into_iter().flatten().flat_map(|(mv, _)| [mv.from(), mv.to()]).collect()
            }
        }
    }
}

/// To a reader, all checks that no move gives are one kind.
fn kind(case: &Case) -> Kind {
    match Kind::of(&case.reason) {
        Kind::NoLastMove(1..) => Kind::ImpossibleCheck,
        kind => kind,
    }
}

fn checks(case: &Case) -> usize {
    Color::ALL.into_iter().map(|color| case.supposed.board.checkers(color).len()).sum()
}

/// Whether it takes a search to find its words.
fn needs_a_search(case: &Case) -> bool {
    match Kind::of(&case.reason) {
        Kind::History(_) | Kind::Sharing | Kind::Doors | Kind::Parity => true,
        kind => kind >= Kind::Retraction && case.failed_moves().is_empty(),
    }
}
