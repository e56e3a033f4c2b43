//! Only what is refuted is cut from a search, and it takes nothing else with it.

use super::look_ahead::ActionList;
use super::spot_checks::Suspect;
use super::*;
use crate::retro::analysis::FREEDOM;
use crate::retro::model::test_nodes::node;
use crate::retro::model::{VICTIMS, array};
use crate::retro::refute::history_cache::Histories;
use crate::retro::refute::tempo::subsumption::SubsumptionTable;
use crate::retro::refute::tempo::test_effort::with_histories;
use crate::retro::work::Halt;
use crate::{Move, SquareSet};

/// White runs out of moves in every line. From N. Beluhov, StrateGems 54, R0178.
const SHORT_OF_TEMPI: &str = "1nkNRKNq/P3pPrp/p1PP1p2/2pRPb1P/3p1b2/4p3/P7/1r4n1";

fn with_search<T>(test: impl FnOnce(TempoSearch<Selective>, &mut Effort) -> T) -> T {
    with_search_from(SHORT_OF_TEMPI, |search, _, effort| test(search, effort))
}

fn with_search_from<Kind, T>(
    root: &str,
    test: impl FnOnce(TempoSearch<Kind>, Histories, &mut Effort) -> T,
) -> T {
    with_histories(|histories| {
        let (effort, rng) = (&mut Effort::new(u64::MAX, histories.deadline), Rng::with_seed(0));
        let search =
            TempoSearch::new(&node(root), Weights::PLAIN, rng, TempoCache::default(), effort);
        test(search.unwrap(), histories, effort)
    })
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

/// A predecessor may have more nodes than lead to the refuted state.
#[test]
fn what_was_reached_through_a_refuted_state_is_no_dead_end() {
    assert!(dead_ends(200, |search| search.cut(0, Standing::Refuted)).1 <= 1);
}

#[test]
fn a_state_at_which_the_search_stops_is_no_dead_end() {
    with_search_from("8/8/8/1r1b4/B7/2K5/8/3k4 b", |mut search, _, effort| {
        search.finish_tight_lines(&mut effort.share(50_000));
        let stops = || search.graph.visits.iter().filter(|visit| visit.has_room);
        assert!(stops().any(|visit| visit.is_open) && stops().any(|visit| !visit.is_open));
        let states: Vec<_> = stops().map(|visit| visit.state.unpack()).collect();
        let dead_ends = search.into_cache().dead_ends;
        for state in states {
            let relaxed = state.relax(FREEDOM);
            let (label, domains) = (label(&relaxed), Domains::of(&state, &relaxed));
            assert!(dead_ends.subsumer(&label, &domains, |()| true).is_none(), "{:?}", state.fixed);
        }
    });
}

#[test]
fn a_search_that_runs_out_of_memory_is_not_exhausted() {
    with_search(|mut search, effort| {
        assert_eq!(search.next(effort), Ok(Some(0)));
        search.cache.dead_end_count = MOST_BYTES / 100;
        assert_eq!(search.next(effort), Err(Limit::Memory));
    });
}

/// As for a state with no representative.
#[test]
fn a_visit_without_a_signature_has_all_its_uncaptures() {
    with_search(|mut search, effort| {
        search.graph.visits[0].signature = None;
        let (state, pending) = (search.visit(0).state.unpack(), search.visit(0).pending);
        let uncaptures = |victim| state.uncaptures(FREEDOM, victim, SquareSet::ALL).len() as u32;
        let all: u32 = VICTIMS.into_iter().map(uncaptures).sum();
        search.run(Job { visit: 0, path_cost: 0, task: Task::ListUncaptures }, effort).unwrap();
        assert!(all > 0 && search.visit(0).signature.is_none());
        assert_eq!(search.visit(0).pending, pending + all);
    });
}

#[test]
fn a_state_without_a_representative_may_have_uncaptures() {
    with_search(|mut search, effort| {
        let mut state = AbstractState::of(&node("7k/8/8/8/8/2N5/8/K7 b")).relax(FREEDOM).state;
        let knight = state.men.last_mut().unwrap();
        knight.domain = array::homes(knight.piece);
        let list = search.list(&state, effort).unwrap();
        assert!(list.signature.is_none() && list.has_uncaptures);
    });
}

fn list(root: &str) -> ActionList {
    with_search(|mut search, effort| search.list(&AbstractState::of(&node(root)), effort).unwrap())
}

/// Black has lost one man. In the second position a pawn has taken him.
#[test]
fn an_officer_may_uncapture_the_last_victim_unless_a_pawn_needs_him() {
    assert!(list("rnbqkb1r/pppppppp/5N2/8/8/8/PPPPPPPP/RNBQKB1R b").has_uncaptures);
    assert!(!list("rnbqkb1r/pppppppp/5N2/8/8/2P5/PPP1PPPP/RNBQKB1R b").has_uncaptures);
}

/// Black has lost one man, and White none. The capture on d6 may have been en passant.
#[test]
fn a_pawn_may_uncapture_the_victim_that_he_needs_himself() {
    for (root, name, victim) in [
        ("rnbqkbnr/ppp1pppp/3P4/8/8/8/PPPP1PPP/RNBQKBNR b", "e5d6", Role::Pawn),
        ("Qnbqkbnr/p1pppppp/8/8/1p6/8/P1PPPPPP/RNBQKBNR b", "b7a8q", Role::Rook),
        ("Bnbqkbnr/p1pppppp/8/8/1p6/8/P1PPPPPP/RNBQKBNR b", "b7a8b", Role::Rook),
        ("rnbqkbnB/pppppp1p/8/8/6p1/8/PPPPPP1P/RNBQKBNR b", "g7h8b", Role::Rook),
    ] {
        let (actions, mut moves) = (list(root).actions, node(root).unmoves());
        moves.retain(|mv| mv.captured() == Some(victim) && mv.to_string() == name);
        let is_listed =
            |mv: &Move| actions.iter().any(|it| matches!(it, Action::Exact(_, own) if own == mv));
        assert!(!moves.is_empty() && moves.iter().all(is_listed), "{name} before {root}");
    }
}

/// Only Rb1xc1 can have given the check.
#[test]
fn a_state_with_only_an_officer_s_uncapture_left_is_no_retro_stalemate() {
    let root = "8/8/8/8/8/8/2P5/K1R1k3 b";
    assert!(list(root).actions.is_empty());
    assert_eq!(with_search_from::<Exhaustive, _>(root, |search, _, _| search.visit_count()), 1);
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

/// How many lines the spot checks cut in so many steps. The doors must have refuted the very state
/// at each cut, so that they know it without a step.
fn cuts(root: &str, checks_all: bool, steps: u64) -> usize {
    with_search_from::<Exhaustive, _>(root, |mut search, histories, effort| {
        while effort.spent() < steps
            && let Some(visit) = search.next(effort).unwrap()
        {
            search.spot_check(visit, checks_all, histories, effort).unwrap();
        }
        let cuts = search.graph.visits.iter().filter(|visit| visit.standing == Standing::Refuted);
        cuts.inspect(|visit| {
            let state = visit.state.unpack();
            let finding = search.cache.rules.test_deeply(&state, 0, histories, effort);
            assert_eq!(finding, Err(Halt::Refuted(())), "{:?}", state.fixed);
        })
        .count()
    })
}

#[test]
fn a_line_is_cut_only_at_a_state_that_is_refuted() {
    for placement in [
        "r1bk1bn1/2n1p3/pp1p1p1p/8/5PP1/N2P3n/PP1P1BP1/1RBQKBN1",
        "4k3/p1p2bp1/1ppp4/P2b4/8/3P1RPP/4PPQ1/5bbK",
        // The doors often run out of steps here. From M. Caillaud, Phénix 106, 2002.
        "6b1/1pp1pP1p/4p2k/8/1Kp2P2/2P3P1/2PP1PP1/8",
    ] {
        for checks_all in [false, true] {
            assert!(cuts(placement, checks_all, 5_000_000) > 0, "{placement}");
        }
    }
}

/// The knight in the corner shuts the rook in, which the doors know if they get the steps.
#[test]
fn a_suspect_is_refuted_once_it_gets_more_steps() {
    let root = "n1bqkb1r/1ppppppp/1p6/7r/8/8/PPPPPPPP/R1BQKBNR w";
    for (tried, is_live) in [(u64::MAX, true), (100_000, false)] {
        with_search_from::<Exhaustive, _>(root, |mut search, histories, effort| {
            assert_eq!(search.next(effort), Ok(Some(0)));
            search.timetable.suspects.insert(0, Suspect { tried, lost: 100_000 });
            let a_check_fails = (0..100).any(|_| {
                search.graph.visits[0].checked = Checked::Undecided;
                let visit = search.next(effort).unwrap().unwrap();
                !search.spot_check(visit, true, histories, effort).unwrap()
            });
            assert!(a_check_fails);
            assert_eq!(search.is_live(0), is_live);
        });
    }
}

#[test]
fn a_retro_stalemate_is_not_kept_but_a_state_with_one_move_left_is() {
    let visits =
        |root| with_search_from::<Exhaustive, _>(root, |search, _, _| search.visit_count());
    assert_eq!(visits("k1K5/pp5p/8/8/8/8/8/8 w"), 0);
    assert_eq!(visits("k1K5/pp6/7p/8/8/8/8/8 w"), 1);
}
