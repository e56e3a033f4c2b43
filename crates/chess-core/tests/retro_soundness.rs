//! Quick rounds of `examples/soundness.rs`. Their budget is in steps, so they ask and answer the
//! same on any machine.
#![cfg(feature = "retro")]

mod games;
mod soundness;

use soundness::{Question, Report, Source, TIGHT_GAMES};

const STEPS: u64 = 4_000_000;

/// The rules that search, each with the fewest nodes that it has to pass and to refute around the
/// tight positions. A rule that is seldom close to refuting them is seldom tested by them.
const DEEP_RULES: &[(&str, u64, u64)] = &[
    ("history", 1_000, 200),
    ("parity", 100, 10),
    ("doors", 1_000, 5),
    ("cage", 1_000, 50),
    ("costly cage", 1_000, 2),
    ("retraction", 1_000, 20),
    ("tempo", 1_000, 200),
    ("deadlock", 1_000, 50),
    ("fifty moves", 100, 1),
    ("fates", 1_000, 200),
    ("balance", 1_000, 30),
    ("shortfall", 1_000, 30),
];

/// A run in which no truth was refuted, and the questions were really answered: nearly all
/// exact ones, and two in three of each other kind.
fn sound(source: Source, positions: usize) -> Report {
    let report = soundness::run(source, positions, STEPS, 0);
    assert!(report.failures.is_empty(), "{report}");
    let exact = report.scores[&Question::Exact];
    assert!(exact.asked == positions && 100 * exact.answered >= 99 * positions, "{report}");
    for score in report.scores.values() {
        assert!(score.asked >= 5 && 3 * score.answered >= 2 * score.asked, "{report}");
    }
    report
}

#[test]
fn no_position_of_a_played_game_is_refuted() {
    sound(Source::Played, 1_000);
}

#[test]
fn no_position_of_a_cramped_game_is_refuted() {
    sound(Source::Cramped, 1_000);
}

#[test]
fn tight_positions_reach_every_deep_rule_and_none_is_refuted() {
    let report = sound(Source::Tight(TIGHT_GAMES), 1_500);
    assert!(report.decided >= 15, "the givens do not bite:\n{report}");
    for &(rule, passed, refuted) in DEEP_RULES {
        let findings = report.census.0.get(rule).copied().unwrap_or_default();
        assert!(findings.passed >= passed && findings.refuted >= refuted, "{rule}:\n{report}");
    }
}

#[test]
fn each_position_of_a_game_can_be_put_to_a_late_round() {
    let report = soundness::run(Source::Late(TIGHT_GAMES), 40, STEPS, 0);
    assert!(report.failures.is_empty() && report.scores[&Question::Late].asked == 40, "{report}");
    assert!(report.census.0["tempo"].passed >= 30, "{report}");
}

#[test]
fn a_run_short_of_steps_says_so_and_is_the_same_each_time() {
    let run = || soundness::run(Source::Tight(TIGHT_GAMES), 100, 5_000, 0);
    let report = run();
    let exact = report.scores[&Question::Exact];
    assert!(report.failures.is_empty() && (1..exact.asked).contains(&exact.answered), "{report}");
    assert_eq!(run(), report);
}
