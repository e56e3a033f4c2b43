//! What an answer says beyond the colors: the added men, and the findings on each coloring.

use super::excluded::Excluder;
use super::recall::Recall;
use super::step::{Argument, Conclusion, Step};
use super::sweep::Sweep;
use super::{Case, mate_tries, retractions};
use crate::Color;
use crate::retro::model::{Problem, Query, Stipulation};
use crate::retro::refute::missing_men;
use crate::retro::solve::{count_placements, is_missed, placements};

/// More are not gone through one by one.
const MOST_PLACEMENTS: u64 = 5_000_000;

/// Shows that the missing men can be added only as listed, if at all.
pub(super) fn added_men(query: &Query, recall: &Recall) -> Option<Step> {
    let solution = recall.solution;
    solution.lists_all_colorings.then_some(())?;
    let are_too_many = count_placements(query) > MOST_PLACEMENTS;
    if are_too_many && solution.without_mate == 0 {
        let reason = missing_men::test(&query.problem, query.missing.len()).err()?;
        let argument = Argument::Rule(Box::new(Case::new(query.problem, reason)));
        return Some(Step::new(&query.problem, Conclusion::Illegal, argument));
    }
    if solution.without_mate > 0 {
        let argument = (!are_too_many).then(|| illegal_mates(query, recall)).flatten();
        let argument = argument.unwrap_or(Argument::NoMate);
        return Some(Step::new(&query.problem, Conclusion::NoOtherMate, argument));
    }
    let sweep = Sweep::of_placements(placements(query), recall)?;
    let conclusion =
        if solution.colorings.is_empty() { Conclusion::Illegal } else { Conclusion::OnlyListed };
    Some(Step::new(&query.problem, conclusion, sweep.into_argument(recall)))
}

/// Refutes the unlisted placements that would have the mate, if there are any and all are illegal.
fn illegal_mates(query: &Query, recall: &Recall) -> Option<Argument> {
    /// Longer mates are too costly to look for again.
    const MOST_SINGLE_MOVES: usize = 3;
    let is_cheap = |it: &Stipulation| it.single_moves() <= MOST_SINGLE_MOVES;
    let mate =
        in_the_diagram(query).filter(|it| is_cheap(it) && query.problem.unknown.is_empty())?;
    let tries = placements(query).flat_map(|placement| {
        Color::ALL.map(|turn| {
            let placement = placement.filter(|it| it.turn != Some(!turn))?;
            (!is_missed(&placement, turn, mate, recall.context.deadline))
                .then(|| placement.with_turn(turn))
        })
    });
    let sweep = Sweep::of_placements(tries, recall).filter(|it| !it.is_empty())?;
    Some(sweep.into_argument(recall))
}

/// The mate that the diagram itself has to have.
fn in_the_diagram(query: &Query) -> Option<Stipulation> {
    query.stipulation.filter(|_| query.retracted().is_none())
}

/// Whether a query's tries are told. Those of a direct mate fail in the play, not on the past.
pub(super) fn has_tries(query: &Query) -> bool {
    query.retracted().is_some() || query.stipulation.is_some_and(Stipulation::is_helpmate)
}

/// Shows the rights that one position lacks, if its mate fails for want of them.
pub(super) fn lost_rights(query: &Query, recall: &Recall) -> Vec<Step> {
    let (problem, deadline) = (query.problem, recall.context.deadline);
    let is_at_stake = |&turn: &_| {
        query.is_one_position()
            && in_the_diagram(query).is_some_and(|it| !is_missed(&problem, turn, it, deadline))
    };
    let steps = |turn| {
        let mut excluder = Excluder::new(problem.with_turn(turn), recall);
        excluder.rights();
        excluder.steps
    };
    problem.turns().filter(is_at_stake).flat_map(steps).collect()
}

/// Adds for each listed coloring its turn, unless that is `known`, and all else that was asked.
pub(super) fn of_colorings(known: &Problem, recall: &Recall, steps: &mut Vec<Step>) -> Option<()> {
    let solution = recall.solution;
    let tells_forced = solution.colorings.len() == 1 && !solution.query.shows_all_men();
    let mut is_finished = true;
    for (index, coloring) in solution.colorings.iter().enumerate() {
        let mut known = known.colored(coloring.board);
        let (mut excluder, first) = (Excluder::new(known, recall), steps.len());
        let turn = coloring.turn.filter(|_| coloring.is_turn_settled && known.turn.is_none());
        if let Some(turn) = turn {
            known = known.with_turn(turn);
            // Among many colorings, it goes without saying that the side in check is to move.
            if solution.colorings.len() > 1 && !coloring.board.checkers(turn).is_empty() {
                excluder = Excluder::new(known, recall);
            } else {
                is_finished &= excluder.turn(turn).is_some();
            }
        }
        if coloring.mates.iter().any(|mate| mate.convention.is_some() || !mate.is_decided) {
            excluder.rights();
        }
        is_finished &= excluder.facts(coloring).is_some();
        is_finished &=
            coloring.history.iter().all(|it| excluder.fates(it, &coloring.history).is_some());
        steps.extend(excluder.steps);
        is_finished &= retractions::steps(&known, coloring, tells_forced, recall, steps).is_some();
        if has_tries(&solution.query) && solution.complete {
            let tries = mate_tries::steps(&known, Some(coloring), recall);
            is_finished &= tries.is_some();
            steps.extend(tries.into_iter().flatten());
        }
        steps[first..].iter_mut().for_each(|step| step.coloring = Some(index));
    }
    is_finished.then_some(())
}
