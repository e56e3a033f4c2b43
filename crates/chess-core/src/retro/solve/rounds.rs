//! Shares the time among coloring, refuting, proving and settling.
//!
//! The work goes in rounds. Each gives every open question one turn at twice the effort of the
//! round before, so no hard question starves another. Effort is counted, not timed, and results
//! are gathered in order, so neither the clock nor the number of cores changes what is found.
//!
//! Last moves, facts and retro-play may be thousands of claims. So they have rounds of their own,
//! which wait until the colorings are decided or have had as much effort.

use super::clusters;
use super::options::Options;
use super::probe::blame;
use super::settle::Settling;
use super::solver::Solver;
use crate::Color;
use crate::retro::model::{Problem, Query, Solution};
use crate::retro::refute::Context;
use crate::retro::work::{LAST_ROUND, Monitor, Phase};

/// The steps for meeting colorings in round 0.
const FIRST_STEPS: u64 = 8_000_000;
/// How often in a round the list is filled again after some of it fell, before games are sought.
const MOST_REFILLS: u64 = 8;
/// From this round on, a list that is still growing may never be whole, so settling starts.
const ROUND_TO_SETTLE: u32 = 3;

/// Finds the colorings of a problem that are not refuted, and a game for each. It uses all cores.
///
/// This is [`answer`] for the simplest query. See the [module](crate::retro) for an example.
pub fn solve(problem: &Problem, options: &Options, monitor: &Monitor) -> Solution {
    answer(&Query::from(*problem), options, monitor)
}

/// Finds the placements of a query that are not refuted, and for each a game that fits every given.
/// It uses all cores.
///
/// See [`Query`] for examples.
pub fn answer(query: &Query, options: &Options, monitor: &Monitor) -> Solution {
    let context = Context::new(options.time_limit, monitor).with_seed(options.seed);
    if query.asks_for_clusters {
        return clusters::answer(query, *options, &context);
    }
    let mut search = Solver::new(query, *options, &context);
    let mut settling = Settling::new(query);
    let (mut round, mut question_round) = (0, 0);
    loop {
        let begin = |phase, search: &Solver, settling: &Settling| {
            monitor.report(phase, search.survivors());
            monitor.show(|| solution(search, settling));
        };
        let on_turn = |search: &Solver, settling: &Settling| {
            monitor.show_if_due(|| solution(search, settling))
        };
        decide(
            &mut search,
            round,
            |phase, it| begin(phase, it, &settling),
            |it| on_turn(it, &settling),
        );
        let is_cut = search.is_full() || (search.wants_colorings() && round >= ROUND_TO_SETTLE);
        let settles = options.settle && is_cut;
        if settles && settling.has_work() {
            begin(Phase::Coloring, &search, &settling);
            search.boards().for_each(|board| settling.show(board));
            settling.pass(&context);
        }
        if search.has_questions() && question_round + search.head_start() <= round {
            begin(Phase::Refuting, &search, &settling);
            search.refute_questions(question_round);
            if options.prove {
                begin(Phase::Proving, &search, &settling);
                search.prove_questions(question_round, |it| on_turn(it, &settling));
            }
            question_round += 1;
        }
        let has_work = search.has_work() || (settles && settling.has_work());
        if !has_work || context.is_over() || round == LAST_ROUND {
            break;
        }
        monitor.show(|| solution(&search, &settling));
        round += 1;
    }
    let mut solution = solution(&search, &settling);
    if search.is_empty() {
        solution.blame = blame(query, search.spent, round, &context);
    }
    solution
}

/// One round for the colorings themselves. It tells of each phase, and of each turn at a game.
pub(super) fn decide(
    search: &mut Solver,
    round: u32,
    begin: impl Fn(Phase, &Solver),
    on_turn: impl Fn(&Solver),
) {
    let proves = search.inquiry.options.prove;
    if proves && round > 0 && search.is_lone() {
        begin(Phase::Proving, search);
        return search.refute_and_prove(round);
    }
    search.inquiry.monitor().report(Phase::Coloring, search.survivors());
    search.color(FIRST_STEPS << round, |it| begin(Phase::Coloring, it));
    let was_full = search.is_full();
    begin(Phase::Refuting, search);
    search.refute(round);
    for _ in 0..MOST_REFILLS {
        if !search.wants_colorings() || !was_full || search.inquiry.is_over() {
            break;
        }
        search.color((FIRST_STEPS << round) / MOST_REFILLS, |_| ());
        search.refute(round);
    }
    if proves {
        begin(Phase::Proving, search);
        search.prove(round, on_turn);
    }
}

fn solution(search: &Solver, settling: &Settling) -> Solution {
    let mut solution = search.solution();
    let is_settling = search.is_full() && search.inquiry.options.settle && settling.has_work();
    solution
        .cuts
        .extend((is_settling && !search.has_work()).then(|| search.inquiry.cause_of_haste()));
    // Where nothing stands, every color is refuted and none is worth naming.
    if !search.is_empty() {
        Color::ALL.into_iter().for_each(|color| solution.settled[color] |= settling.settled[color]);
    }
    solution
}
