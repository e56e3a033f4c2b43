//! What is cut from a search takes nothing else with it.

use std::time::Duration;

use super::*;
use crate::SquareSet;
use crate::retro::model::Problem;
use crate::retro::refute::tempo::subsumption::SubsumptionTable;
use crate::retro::work::{Deadline, Monitor};

/// White runs out of moves in every line. From N. Beluhov, StrateGems 54, R0178.
const SHORT_OF_TEMPI: &str = "1nkNRKNq/P3pPrp/p1PP1p2/2pRPb1P/3p1b2/4p3/P7/1r4n1";

fn with_search<T>(test: impl FnOnce(TempoSearch<Selective>, &mut Effort) -> T) -> T {
    let monitor = Monitor::default();
    let effort = &mut Effort::new(u64::MAX, Deadline::after(Duration::MAX, &monitor));
    let problem = Problem::new(SHORT_OF_TEMPI.parse().unwrap(), SquareSet::EMPTY).unwrap();
    let (root, rng) = (Node::new(&problem, Color::White), Rng::with_seed(0));
    test(
        TempoSearch::new(&root, Weights::PLAIN, rng, TempoCache::default(), effort).unwrap(),
        effort,
    )
}

#[test]
fn the_jobs_that_were_left_to_an_abandoned_visit_are_done_after_all() {
    with_search(|mut search, effort| {
        while search.next(effort).unwrap().is_some() {}
        // One that has taken an older visit's place would leave a copy of that to be found.
        let count = search.visit_count();
        let visits = || (0..count).map(|visit| search.visit(visit));
        let needed: Vec<u32> = visits()
            .flat_map(|it| [it.link.map(|link| link.0), it.subsumed_by])
            .flatten()
            .collect();
        let abandoned: Vec<u32> =
            (0..count).filter(|visit| !needed.contains(visit)).step_by(5).collect();
        abandoned.iter().for_each(|&visit| search.abandon(visit));
        while search.next(effort).unwrap().is_some() {}
        assert!(search.visit_count() > count, "no other way led to the abandoned states");
        // Now nothing is missing but what their parents lead to.
        let parents: Vec<u32> =
            abandoned.iter().map(|&it| search.visit(it).link.unwrap().0).collect();
        for visit in (0..search.visit_count()).filter(|visit| !parents.contains(visit)) {
            search.add_job(Job { visit, path_cost: 0, task: Task::ListActions }, 0);
        }
        assert_eq!(search.next(effort), Ok(None));
    });
}

/// The dead ends of a search that has met so many visits, and how many they are.
fn dead_ends(
    visits: usize,
    at_last: fn(&mut TempoSearch<Selective>),
) -> (SubsumptionTable<()>, usize) {
    with_search(|mut search, effort| {
        (0..visits).map_while(|_| search.next(effort).unwrap()).for_each(drop);
        at_last(&mut search);
        let mut table = SubsumptionTable::default();
        let count = search.graph.add_dead_ends(&mut table);
        (table, count)
    })
}

#[test]
fn what_was_dropped_is_no_dead_end() {
    assert!(dead_ends(200, |_| ()).1 > 0);
    assert_eq!(dead_ends(200, |search| search.abandon(0)).1, 0);
}

#[test]
fn nothing_but_dead_ends_comes_before_a_dead_end() {
    for visits in [200, 600, 1_200] {
        let table = dead_ends(visits, |_| ()).0;
        with_search(|mut search, effort| {
            (0..visits).map_while(|_| search.next(effort).unwrap()).for_each(drop);
            let known = std::mem::take(&mut search.graph.table).into_entries();
            while search.open_list.pop().is_some() {}
            search.shown = search.visit_count();
            for (label, domains, visit) in known {
                if table.subsumer(&label, &domains, |()| true).is_some() {
                    search.add_job(Job { visit, path_cost: 0, task: Task::ListActions }, 0);
                }
            }
            search.cache.dead_ends = table;
            // A dead end is forgotten if a larger state has taken its place.
            let state = |visit: &Visit| (visit.state.unpack().fixed, visit.state.unpack().men);
            let replaced =
                search.graph.visits.iter().filter(|it| it.subsumed_by.is_some() && it.pending == 0);
            let replaced: Vec<_> = replaced.map(state).collect();
            while let Some(visit) = search.next(effort).unwrap() {
                assert!(replaced.contains(&state(search.visit(visit))), "after {visits} visits");
            }
        });
    }
}
