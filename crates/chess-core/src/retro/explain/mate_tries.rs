//! The tries of a helpmate or a retractor: play that would solve it, were it not for the past.

use std::cmp::Reverse;

use itertools::Itertools;

use super::excluded::Excluder;
use super::recall::Recall;
use super::{Argument, Case, Conclusion, Kind, MateTry, Step, Tries, TryFlaw};
use crate::retro::model::{Coloring, LastMove, Mate, Node, Part, Problem, Stipulation};
use crate::retro::solve::{best_case, life, position_reached, retractions, rights, track};

/// More would go unread.
const MOST_TOLD: usize = 8;
/// Those told are chosen from so many.
const MOST_TESTED: usize = 200;

/// The steps on one position, which is `listed` unless it has no solution: the rights after each
/// retraction that solves it, and the tries. `None` if the time ran out.
pub(super) fn steps(
    known: &Problem,
    listed: Option<&Coloring>,
    recall: &Recall,
) -> Option<Vec<Step>> {
    let query = &recall.solution.query;
    let (stipulation, length) = (query.stipulation?, query.retracted().unwrap_or(0));
    let (line, steps, found) = Default::default();
    let mut search = TrySearch { known, listed, recall, stipulation, length, line, steps, found };
    for turn in known.turns() {
        search.back(&Node::new(known, turn))?;
    }
    let mut tries = search.found;
    // The subtlest first, and one of those that differ only in what they uncapture.
    let kind = |it: &MateTry| match &it.flaw {
        TryFlaw::Illegal { case, .. } => Some(Reverse(Kind::of(&case.reason))),
        TryFlaw::Conventions(_) => None,
    };
    let way = |it: &MateTry| {
        (it.retracted.iter().map(|it| track(it.mv)).collect_vec(), it.part.keys.clone())
    };
    let told = tries.told.into_iter().sorted_by_key(kind).unique_by(way).take(MOST_TOLD);
    let follow = |mut it: MateTry| {
        if let TryFlaw::Illegal { depth, case } = &mut it.flaw {
            **case = recall.earlier(*depth).with_last_moves((**case).clone());
        }
        it
    };
    tries.told = told.map(follow).collect();
    search.steps.push(Step::new(known, Conclusion::NoOtherMate, Argument::Tries(tries)));
    Some(search.steps)
}

struct TrySearch<'a> {
    known: &'a Problem,
    listed: Option<&'a Coloring>,
    recall: &'a Recall<'a>,
    stipulation: Stipulation,
    length: usize,
    /// The moves that are taken back, each with the node before it.
    line: Vec<(LastMove, Node)>,
    steps: Vec<Step>,
    found: Tries,
}

impl TrySearch<'_> {
    fn back(&mut self, node: &Node) -> Option<()> {
        (!self.recall.context.is_over()).then_some(())?;
        if self.line.len() == self.length {
            return self.play(node);
        }
        let (node, given) =
            (life::narrowed(node, self.recall.context), self.recall.earlier(self.line.len()));
        for (last, before) in retractions(&node, given.last) {
            self.line.push((last, before));
            self.back(&before)?;
            self.line.pop();
        }
        Some(())
    }

    /// Looks for the play from the end of the line that is no solution.
    fn play(&mut self, node: &Node) -> Option<()> {
        self.found.retractions += u64::from(self.length > 0);
        let retracted = self.line.iter().map(|&(last, _)| last).collect_vec();
        let mates: Vec<&Mate> = match self.listed {
            None => Vec::new(),
            Some(it) if self.length == 0 => {
                it.mates.iter().filter(|it| it.turn == node.turn).collect()
            }
            Some(it) => {
                let lines = it.last_moves.iter().filter(|line| line.moves == retracted);
                lines.flat_map(|line| &line.mate).collect()
            }
        };
        // An undecided mate has no failure to tell.
        if mates.iter().any(|mate| !mate.is_decided) {
            return Some(());
        }
        let solved = || mates.iter().flat_map(|mate| &mate.parts);
        let problem = position_reached(self.known, &retracted, node);
        if mates.iter().any(|mate| mate.convention.is_some()) && self.steps.len() < MOST_TOLD {
            let steps = Some(self.lost_rights(&problem)).filter(|steps| !steps.is_empty());
            let argument =
                steps.map(|steps| Argument::Reached { retracted: retracted.clone(), steps });
            self.steps.extend(argument.map(|it| Step::new(&problem, Conclusion::Excluded, it)));
        }
        let most = solved().map(|part| part.solutions.len()).sum::<usize>() + 1;
        let parts =
            best_case(&problem, node.turn, self.stipulation, most, self.recall.context.deadline);
        let unsolved = |mut part: Part| {
            part.solutions.retain(|line| solved().all(|it| !it.solutions.contains(line)));
            part.solutions.truncate(1);
            part.keys.retain(|key| match self.stipulation.is_helpmate() {
                true => part.solutions.iter().any(|line| line[0] == *key),
                false => solved().all(|it| !it.keys.contains(key)),
            });
            (!part.keys.is_empty()).then_some(part)
        };
        if let Some(part) = parts.ok()?.into_iter().find_map(unsolved) {
            self.found.count += 1;
            if self.found.told.len() < MOST_TESTED {
                let flaw = self.flaw(&problem, node, !mates.is_empty());
                self.found.told.extend(flaw.map(|flaw| MateTry { retracted, part, flaw }));
            }
        }
        Some(())
    }

    /// The first position on the line that is refuted, or else the rights that are.
    fn flaw(&self, reached: &Problem, end: &Node, is_listed: bool) -> Option<TryFlaw> {
        let nodes = self.line.iter().map(|(_, node)| node).zip(1..);
        let mut nodes = nodes.chain((self.length == 0).then_some((end, 0))).filter(|_| !is_listed);
        let illegal = nodes.find_map(|(node, depth)| {
            let case = Case::new(node.to_problem(), self.recall.earlier(depth).refuted(node)?);
            Some(TryFlaw::Illegal { depth, case: Box::new(case) })
        });
        let has_open_rights = rights::shown(&reached.board) != reached.held_rights()
            || !rights::double_steps(&reached.board, end.turn).is_empty();
        illegal.or_else(|| has_open_rights.then(|| TryFlaw::Conventions(self.lost_rights(reached))))
    }

    /// Without a retraction there are none here: the diagram's rights have steps of their own.
    fn lost_rights(&self, reached: &Problem) -> Vec<Step> {
        let mut excluder = Excluder::new(*reached, &self.recall.earlier(self.length));
        if self.length > 0 {
            excluder.rights();
        }
        excluder.steps
    }
}
