//! What is known of one state or node is not held against another, and a limit shows nothing.

use super::cache::TempoCache;
use super::exhaustion::PausedSearches;
use super::rules::AbstractRules;
use super::subsumption::{Domains, SubsumptionTable, label};
use super::test_effort::{with_effort, with_histories};
use crate::retro::analysis::{AbstractState, FREEDOM};
use crate::retro::model::test_nodes::node;
use crate::retro::refute::history_cache::Histories;
use crate::retro::work::{Effort, Halt, Limit};

/// Whether one state subsumes another, be it added to a table before that or after.
fn subsumes(one: &AbstractState, other: &AbstractState) -> bool {
    let entry = |state: &AbstractState| {
        let relaxed = state.relax(FREEDOM);
        (label(&relaxed), Domains::of(state, &relaxed))
    };
    let (mut table, (label, domains)) = (SubsumptionTable::default(), entry(one));
    table.add(label, domains, (), |()| {});
    let (label, domains) = entry(other);
    let is_found = table.subsumer(&label, &domains, |()| true).is_some();

    let (mut table, mut is_replaced) = (SubsumptionTable::default(), false);
    for (label, domains) in [other, one].map(entry) {
        table.add(label, domains, (), |()| is_replaced = true);
    }
    assert_eq!(is_found, is_replaced);
    is_found
}

#[test]
fn larger_domains_subsume_smaller_ones_and_not_the_other_way_round() {
    let exact = AbstractState::of(&node("7k/8/8/8/8/2N5/3R4/K7 w"));
    let spread = exact.relax(FREEDOM).state;
    assert!(subsumes(&spread, &exact) && !subsumes(&exact, &spread));
}

#[test]
fn no_state_subsumes_one_with_other_kinds_material_turn_or_rights() {
    for pair in [
        ["7k/8/8/8/8/2N5/3R4/K7 w", "7k/8/8/8/8/2R5/3N4/K7 w"],
        ["7k/8/8/8/8/2N5/3R4/K7 w", "7k/8/8/8/8/2N5/8/K7 w"],
        ["7k/8/8/8/8/2N5/3R4/K7 w", "7k/8/8/8/8/2N5/3R4/K7 b"],
        ["4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w K", "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w"],
    ] {
        let [one, other] = pair.map(|text| AbstractState::of(&node(text)));
        assert!(subsumes(&one, &one) && !subsumes(&one, &other), "{pair:?}");
    }
}

#[test]
fn a_paused_search_answers_only_for_its_own_turn_and_rights() {
    with_histories(|histories| {
        for (illegal, legal) in [
            ("8/8/8/8/8/8/PP6/K1k5 b", "8/8/8/8/8/8/PP6/K1k5 w"),
            ("8/8/8/8/8/8/k7/4K2R b K", "8/8/8/8/8/8/k7/4K2R b"),
        ] {
            let searches = PausedSearches::default();
            let test = |text| searches.test(&node(text), 1_000_000, histories);
            assert!(matches!(test(illegal), Err(Halt::Refuted(_))), "{illegal}");
            assert_eq!(test(legal), Ok(()), "{legal}");
        }
    });
}

/// These have few last moves, so that one job that is lost takes the whole past with it.
#[test]
fn a_search_that_runs_out_of_steps_refutes_nothing_and_misleads_no_later_one() {
    with_histories(|Histories { deadline, .. }| {
        for text in ["6kQ/8/6RK/8/8/8/8/8 b", "8/8/8/1r1b4/B7/2K5/8/3k4 b"] {
            let mut stops = 0;
            for steps in 0..1_000 {
                let mut cache = TempoCache::default();
                let mut test = |steps| {
                    super::test(&node(text), 0, Some(&mut cache), &mut Effort::new(steps, deadline))
                };
                if let Err(halt) = test(steps) {
                    assert_eq!(halt, Halt::GaveUp(Limit::Steps), "{text} in {steps} steps");
                    stops += 1;
                }
                assert_eq!(test(1_000_000), Ok(()), "{text} after {steps} steps");
            }
            assert!(stops > 50, "{text} is too easy: {stops}");
        }
    });
}

#[test]
fn a_history_or_doors_that_run_out_of_steps_refute_nothing_then_or_later() {
    with_histories(|histories| {
        let state = AbstractState::of(&node("1nbqkbnr/1ppppppp/1p6/8/8/1P6/1PPPPPPP/R1BQKBNR w"));
        let effort = &mut Effort::new(u64::MAX, histories.deadline);
        let mut rules = AbstractRules::default();
        let finding = rules.test_deeply(&state, 0, histories, effort);
        assert_eq!(finding, Err(Halt::GaveUp(Limit::Steps)));
        assert!(!rules.refute(&state, effort));
        assert_eq!(rules.test_deeply(&state, 1_000_000, histories, effort), Ok(()));
    });
}

/// The a-pawn has promoted without a capture, which he can only once Black's has left his file.
#[test]
fn a_count_of_captures_is_not_kept_for_a_board_with_fewer_pawns_in_the_way() {
    with_effort(u64::MAX, |effort| {
        let mut rules = AbstractRules::default();
        let mut refutes = |text| rules.refute(&AbstractState::of(&node(text)), effort);
        assert!(refutes("rnbqkbnr/pppppppp/8/8/R7/8/1PPPPPPP/R1BQKB1R w"));
        assert!(!refutes("1nbqkbnr/2pppppp/pp6/7r/R7/8/1PPPPPPP/R1BQKB1R w"));
    });
}

/// The doors let men pass through each other, so only the cage tells these apart.
#[test]
fn a_cage_that_ran_out_of_steps_is_searched_again_with_more() {
    with_histories(|histories| {
        let effort = &mut Effort::new(u64::MAX, histories.deadline);
        let mut refutes = |text| {
            let (mut rules, state) = (AbstractRules::default(), AbstractState::of(&node(text)));
            [1, 100_000].map(|steps| {
                rules.test_deeply(&state, steps, histories, effort) == Err(Halt::Refuted(()))
            })
        };
        assert_eq!(refutes("1n2k3/8/8/8/8/8/PPPPPPPP/2RR1QK1 w"), [false, true]);
        assert_eq!(refutes("1n2k3/8/8/8/8/8/PPPPPPPP/2RQ1RK1 w"), [false, false]);
    });
}

/// With h7 at home the bishop cannot have got to g8.
#[test]
fn a_history_speaks_for_pawns_further_on_but_not_for_those_further_back() {
    with_histories(|Histories { deadline, .. }| {
        let mut rules = AbstractRules::default();
        let mut test = |text| {
            let effort = &mut Effort::new(u64::MAX, deadline);
            (rules.refute(&AbstractState::of(&node(text)), effort), effort.spent())
        };
        let (is_refuted, searched) = test("4k1B1/3ppp2/7p/8/8/4P3/PPPP1PPP/4K3 w");
        assert!(!is_refuted);
        let (is_refuted, spent) = test("4k1B1/3ppp2/8/7p/8/4P3/PPPP1PPP/4K3 w");
        assert!(!is_refuted && 10 * spent < searched, "{spent} and {searched}");
        assert!(test("4k1B1/3ppp1p/8/8/8/4P3/PPPP1PPP/4K3 w").0);
    });
}
