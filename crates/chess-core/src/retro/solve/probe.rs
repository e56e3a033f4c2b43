//! Side questions about a changed query, with a bounded effort.

use super::options::Options;
use super::solver::Solver;
use crate::Board;
use crate::retro::algo::fewest_from_the_end;
use crate::retro::model::{Dead, Given, Query, Solution};
use crate::retro::refute::Context;

pub(super) enum Probe {
    Refuted,
    /// This coloring stands.
    Survivor(Board),
    GaveUp,
}

/// What a search on the side needs next.
pub(crate) enum Need {
    Nothing,
    Refutations,
    Games,
}

/// Looks for one survivor within so many `steps`, giving each the rounds up to `last_round`.
/// Takes what it spent off `steps`.
pub(super) fn probe(mut search: Solver, steps: &mut u64, last_round: u32) -> Probe {
    /// What a round on one survivor costs, at first.
    const STEPS_FOR_A_ROUND: u64 = 200_000;
    while *steps > 0 && !search.inquiry.is_over() {
        let met = search.spent;
        search.color(*steps, |_| ());
        *steps = steps.saturating_sub(search.spent - met);
        let survivors = search.survivors();
        for round in 0..=last_round {
            if survivors == 0 || search.survivors() < survivors || !search.has_work() {
                break;
            }
            search.refute(round);
            *steps = steps.saturating_sub((STEPS_FOR_A_ROUND << round) - STEPS_FOR_A_ROUND);
        }
        match search.boards().next() {
            None if search.is_empty() => return Probe::Refuted,
            Some(&board) if search.survivors() == survivors => return Probe::Survivor(board),
            _ => {}
        }
    }
    Probe::GaveUp
}

/// Whether that refutes a query.
pub(crate) fn is_refuted(
    query: &Query,
    mut steps: u64,
    last_round: u32,
    context: &Context,
) -> bool {
    let search = Solver::new(query, Options::for_one_survivor(), context);
    matches!(probe(search, &mut steps, last_round), Probe::Refuted)
}

/// Answers a query only as far as the caller has a `need`, and up to `last_round`.
pub(crate) fn probe_solution(
    query: &Query,
    options: Options,
    last_round: u32,
    context: &Context,
    need: impl Fn(&Solution) -> Need,
) -> Solution {
    const FIRST_STEPS: u64 = 4_000_000;
    let mut search = Solver::new(query, Options { prove: true, ..options }, context);
    for round in (0..=last_round).take_while(|_| !context.is_over()) {
        search.color(FIRST_STEPS << round, |_| ());
        search.refute(round);
        search.refute_questions(round);
        match need(&search.solution()) {
            Need::Nothing => break,
            Need::Refutations => {}
            Need::Games => {
                search.prove(round, |_| ());
                search.prove_questions(round, |_| ());
            }
        }
    }
    search.solution()
}

/// The givens that the refutation of a query rests on: each is let go if the others are refuted
/// without it, with the effort that the query took.
pub(super) fn blame(query: &Query, steps: u64, last_round: u32, context: &Context) -> Vec<Given> {
    /// Beyond this a given is kept untested, to leave time for the explanation.
    const MOST_ROUNDS: u32 = 5;
    let is_kept = |given: &Given| {
        matches!(given, Given::Turn(_) | Given::Retract { .. } | Given::Dead(Dead::Ignore))
    };
    let (kept, others): (Vec<_>, Vec<_>) = query.givens().into_iter().partition(is_kept);
    let steps = steps.saturating_mul(2).saturating_add(4_000_000);
    fewest_from_the_end(others, |fewer| {
        let weaker = query.with_only(kept.iter().chain(fewer).cloned());
        is_refuted(&weaker, steps, last_round.min(MOST_ROUNDS), context)
    })
}
