//! A rebus as a solver reads it: the kings and the pawns by the look of the letters, and then one
//! letter or the colors at a time, always by the plainest argument that is open.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::decoding::{Decoding, FailedPlacements, Inference};
use super::recall::Recall;
use super::{Argument, Case, Conclusion, Kind, Step, Topic, direct};
use crate::retro::analysis::Facts;
use crate::retro::model::{Problem, Rebus};
use crate::retro::refute::{CaptureCount, material};
use crate::{Board, Color, Role};

/// With more reasons of one kind, an example stands for all.
const MOST_REASONS: usize = 2;

/// A board that the rebus spells, with the cases against it by different rules.
struct Spelled {
    board: Board,
    cases: Vec<Case>,
}

/// Adds the steps that leave only the listed placements. `None` if some other stands.
pub(super) fn decode(
    (rebus, problem): (&Rebus, &Problem),
    topic: Topic,
    recall: &Recall,
    steps: &mut Vec<Step>,
) -> Option<()> {
    let listed = recall.solution.colorings.iter().map(|it| it.board).collect_vec();
    let spell = |board| Spelled { board, cases: cases(&problem.colored(board), recall) };
    let mut left: Vec<Spelled> = rebus.boards().into_par_iter().map(spell).collect();
    let mut push = |inference, before: &[Spelled], failed| {
        let (before, conclusion) =
            (before.iter().map(|it| it.board).collect(), Conclusion::Letters);
        let decoding = Decoding { inference, before, failed };
        steps.push(Step::new(problem, conclusion, Argument::Rebus(Box::new(decoding))));
    };
    push(Inference::KingsAndPawns, &left, Vec::new());

    let is_asked = |inference: &Inference| match (topic, inference.letters()) {
        (Topic::Man(man), letters @ [_, ..]) => {
            letters.iter().any(|&letter| rebus.squares(letter).contains(man))
        }
        _ => true,
    };
    loop {
        let holds = |it: &Inference| listed.iter().all(|board| it.fits(rebus, board));
        let open = inferences(rebus).filter(|it| !listed.is_empty() && holds(it));
        let refuted = |inference: Inference| {
            let others = left.iter().filter(|it| !inference.fits(rebus, &it.board)).collect_vec();
            Some((inference, refutations(others).filter(|it| !it.is_empty())?))
        };
        let shown = open.filter_map(refuted).collect_vec();
        let is_wanted = shown.iter().any(|(inference, _)| is_asked(inference));
        let plainest = shown.into_iter().min_by_key(|(_, failed)| difficulty(failed));
        let Some((inference, failed)) = plainest.filter(|_| is_wanted) else { break };
        push(inference.clone(), &left, told(failed, recall));
        left.retain(|it| inference.fits(rebus, &it.board));
    }
    if matches!(topic, Topic::Man(_)) && !listed.is_empty() {
        return Some(());
    }
    let others = left.iter().filter(|it| !listed.contains(&it.board)).collect_vec();
    match refutations(others) {
        Some(failed) if failed.is_empty() => {}
        Some(failed) => push(Inference::NoOther, &left, told(failed, recall)),
        None if recall.solution.without_mate > 0 && recall.solution.lists_all_colorings => {
            steps.push(Step::new(problem, Conclusion::NoOtherMate, Argument::NoMate));
        }
        None => return None,
    }
    Some(())
}

/// The counts have a case of their own, since a check may hide what a solver sees first.
fn cases(placement: &Problem, recall: &Recall) -> Vec<Case> {
    if recall.is_listed(placement) {
        return Vec::new();
    }
    let captures = |()| CaptureCount::new(placement, &Facts::deduce(placement)?).test();
    let plain = [material::test(placement).and_then(captures), direct::plain(placement)];
    let plain = plain.into_iter().filter_map(Result::err).dedup();
    let mut cases = plain.map(|reason| Case::new(*placement, reason)).collect_vec();
    if cases.is_empty() {
        let turns = recall.coloring(placement).into_iter().flatten();
        cases.extend(turns.max_by_key(|case| Kind::of(&case.reason)));
    }
    cases
}

/// All that a step may show, the simplest first.
fn inferences(rebus: &Rebus) -> impl Iterator<Item = Inference> {
    let letters = rebus.letters().into_iter();
    let is = letters.clone().cartesian_product(Role::ALL).map(|it| Inference::Is(it.0, it.1));
    let is_not = letters.powerset().cartesian_product(Role::ALL);
    let is_not = is_not.map(|(letters, role)| Inference::IsNot(letters, role));
    Color::ALL.map(Inference::Capitals).into_iter().chain(is).chain(is_not)
}

/// A case for each of some boards, in few groups of one kind. `None` if one stands.
fn refutations(mut boards: Vec<&Spelled>) -> Option<Vec<Vec<&Case>>> {
    fn of_kind(board: &Spelled, kind: Kind) -> Option<&Case> {
        board.cases.iter().find(|case| Kind::of(&case.reason) == kind)
    }
    let mut groups = Vec::new();
    while !boards.is_empty() {
        let kinds = boards.iter().flat_map(|it| &it.cases).map(|case| Kind::of(&case.reason));
        let counted = kinds.sorted().dedup_with_count();
        let (_, commonest) = counted.min_by_key(|&(count, kind)| (Reverse(count), kind))?;
        groups.push(boards.iter().filter_map(|it| of_kind(it, commonest)).collect());
        boards.retain(|it| of_kind(it, commonest).is_none());
    }
    Some(groups)
}

/// Arguments without a search come first, then those in one piece, then those that do most.
fn difficulty(groups: &[Vec<&Case>]) -> impl Ord + use<> {
    let is_deep = groups.iter().any(|cases| Kind::of(&cases[0].reason) > Kind::Captures);
    let count: usize = groups.iter().map(Vec::len).sum();
    (is_deep, groups.len(), Reverse(count))
}

/// Each group by its few reasons, or else by one example.
fn told(groups: Vec<Vec<&Case>>, recall: &Recall) -> Vec<FailedPlacements> {
    let failed = |cases: Vec<&Case>, is_one_reason| FailedPlacements {
        boards: cases.iter().map(|case| case.supposed.board).collect(),
        example: recall.with_last_moves(cases[0].clone()),
        is_one_reason,
    };
    let by_reason = |cases: Vec<&Case>| {
        let first_alike = |case: &&Case| cases.iter().position(|it| it.reason == case.reason);
        let alike = cases.iter().copied().into_group_map_by(first_alike);
        let kind = Kind::of(&cases[0].reason);
        match alike.len() {
            // A count of men reads the same for either side.
            count if count <= MOST_REASONS && (count == 1 || kind != Kind::Material) => {
                alike.into_iter().sorted_by_key(|it| it.0).map(|it| failed(it.1, true)).collect()
            }
            _ => vec![failed(cases, false)],
        }
    };
    groups.into_iter().flat_map(by_reason).collect()
}
