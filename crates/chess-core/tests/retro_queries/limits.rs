//! Cut lists and interim solutions.

use chess_core::retro::{Dead, StepClock};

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
fn an_observer_sees_games_within_their_stage_and_changes_nothing() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let monitor = Monitor::default().with_observer(move |it| {
        log.lock().unwrap().push(it.colorings.iter().filter(|it| it.game.is_some()).count());
    });
    let query = query(BARE_KINGS, SquareSet::ALL, &[Given::Dead(Dead::Ignore)]);
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let observed = one_core.install(|| answer(&query, &Options::default(), &monitor));
    assert_eq!(observed.colorings.len(), 2);
    assert!(seen.lock().unwrap().contains(&1));
    assert_eq!(observed, answer(&query, &Options::default(), &Monitor::default()));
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

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn asking_for_more_proves_no_fewer_colorings() {
    let query = query("8/8/3PK3/8/8/1B5K/8/4R3", SquareSet::ALL, &[]);
    let proved = |steps: u64, set: fn(&mut Options)| {
        let mut options = Options::default();
        (options.time_limit, options.max) = (StepClock::time(steps), 500);
        set(&mut options);
        let monitor = Monitor::with_clock(StepClock::default());
        let solution = on_threads(1, || answer(&query, &options, &monitor));
        let proved = solution.colorings.iter().filter(|it| it.game.is_some()).count();
        (proved, StepClock::steps(monitor.now()))
    };
    let (all, steps) = proved(u64::MAX, |_| {});
    assert_eq!(all, 13);
    let questions: [fn(&mut Options); 3] =
        [|it| it.last_moves = 1, |it| it.facts = true, |it| it.retroplay = true];
    assert_eq!(questions.map(|set| proved(2 * steps, set).0), [all; 3]);
}

#[test]
fn a_hard_position_has_the_same_solution_on_any_number_of_cores() {
    // By A. Kornilov, 1996.
    let query = colored("qn1b3B/krppPpP1/rpB2KpQ/pP1NpPPN/P1P1P3/6RR/7p/8", &[]);
    let alone = only(on_threads(1, || ask(&query)));
    assert_eq!(only(on_threads(8, || ask(&query))), alone);
}
