//! Cut lists and interim solutions.

use super::*;

#[test]
fn every_cause_of_a_cut_is_named() {
    let solution = ask_with(&query(BARE_KINGS, SquareSet::ALL, &[]), |options| {
        (options.max, options.last_moves) = (1, 1);
    });
    assert_eq!(solution.cuts, [Cut::MaxColorings, Cut::MaxLastMoves]);
}

#[test]
fn a_line_that_does_not_fit_into_memory_is_not_listed() {
    let stopped = Monitor::default();
    stopped.stop();
    let mut options = Options::default();
    options.last_moves = usize::MAX;
    let solution = answer(&colored(BARE_KINGS, &[]), &options, &stopped);
    assert!(!solution.complete && solution.cuts.contains(&Cut::Stopped));
    let solution = ask_with(&colored(BARE_KINGS, &[]), |options| options.last_moves = usize::MAX);
    assert_eq!(solution.cuts, [Cut::MemoryForLastMoves]);
}

#[test]
fn an_observer_sees_a_coloring_before_its_game() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let monitor = Monitor::default().with_observer(move |it| log.lock().unwrap().push(it.clone()));
    only(answer(&colored(BISHOP, &[]), &Options::default(), &monitor));
    let first = &seen.lock().unwrap()[0];
    assert_eq!((first.colorings[0].game.as_ref(), &first.cuts[..]), (None, &[Cut::Time][..]));
}

#[test]
fn what_there_was_no_time_for_is_not_claimed() {
    let hastily = |query: &Query, set: fn(&mut Options)| {
        let solution = ask_with(query, |options| {
            (options.time_limit, options.prove) = (Duration::ZERO, false);
            set(options);
        });
        assert_eq!((solution.verdict(), &solution.cuts[..]), (Verdict::Open, &[Cut::Time][..]));
        solution
    };
    let position = colored("k7/8/2K5/8/8/8/8/7R", &[Given::Turn(Color::White)]);
    assert!(!hastily(&position, |options| options.facts = true).complete);
    assert!(!hastily(&position, |options| options.retroplay = true).complete);
    assert!(!hastily(&position, |options| options.last_moves = 1).complete);
    let coloring = &hastily(&position.with(Given::MateIn(2)), |_| {}).colorings[0];
    assert!(coloring.has_undecided_mate() && coloring.keys().is_empty());
}
