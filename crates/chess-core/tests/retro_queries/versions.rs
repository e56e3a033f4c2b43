//! The sound versions of a problem.

use chess_core::retro::{Change, Intention, Phase, Soundness, StepClock, Variations, vary};

use super::*;

/// G. Husserl, feenschach 1986.
const HUSSERL: &str = "6KQ/8/6RK/8/8/8/8/8";

fn variations(query: &Query) -> Variations {
    let mut options = Options::default();
    options.time_limit = Duration::from_secs(300);
    vary(query, &options, &Monitor::default()).variations.unwrap()
}

/// The shortcuts against a plain search of each version that moves a man.
#[test]
fn the_sound_versions_are_those_with_one_coloring() {
    let problem = query(HUSSERL, SquareSet::ALL, &[]).problem;
    let found = variations(&problem.into());
    assert_eq!((found.soundness, found.idle), (Soundness::Sound, SquareSet::EMPTY));
    assert_eq!((found.undecided.len(), found.cut), (0, None));
    let board = *problem.board();
    let mut sound = 0;
    for (from, to) in board.occupied().into_iter().cartesian_product(!board.occupied()) {
        let mut moved = board;
        moved.take(from).and_then(|man| moved.put(to, man));
        let version = Query::from(Problem::new(moved, SquareSet::ALL).unwrap());
        let plain = ask_with(&version, |options| options.prove = false);
        let sole = plain.colorings.first().filter(|_| plain.verdict() == Verdict::Unique);
        let listed = found.sound.iter().find(|it| it.query == version);
        assert_eq!(listed.map(|it| it.coloring.board), sole.map(|it| it.board), "{moved}");
        sound += usize::from(listed.is_some());
    }
    assert!(sound > 0 && found.sound.iter().all(|it| it.coloring.game.is_some()));
}

#[test]
fn a_repair_with_the_intended_key_comes_first_and_givens_follow_their_men() {
    // Both rooks mate, and the one on g1 is intended.
    let moves = vec![pattern(|it| it.to = "g8".parse().ok())];
    let intention = Intention { men: chess_core::Board::EMPTY, moves };
    let givens = [
        Given::Turn(Color::White),
        Given::MateIn(1),
        Given::Original(squares("h1")),
        Given::Intend(Box::new(intention)),
    ];
    let found = variations(&colored("k7/8/1K6/8/8/8/8/6RR", &givens));
    assert_eq!((found.soundness, found.idle), (Soundness::Cooked, SquareSet::EMPTY));
    let first = &found.sound[0];
    assert!(matches!(first.change, Change::Remove(man) if man.square == "h1".parse().unwrap()));
    assert_eq!((first.coloring.keys(), first.keeps), (vec!["Rg8#".to_string()], Some(0)));
    assert!(
        found.sound.is_sorted_by_key(|it| !it.is_intended)
            && !found.sound.last().unwrap().is_intended
    );
    let moved = |it: &&chess_core::retro::Variation| matches!(it.change, Change::Move(man, to) if (man.square, to) == ("h1".parse().unwrap(), "g2".parse().unwrap()));
    assert_eq!(found.sound.iter().find(moved).unwrap().query.problem.original(), squares("g2"));
}

#[test]
fn a_cook_is_told_although_the_list_has_room_for_one_solution() {
    let mut options = Options::default();
    options.max = 1;
    let cooked = query("6KQ/8/7K/6R1/8/8/8/8", SquareSet::ALL, &[]);
    let solution = vary(&cooked, &options, &Monitor::default());
    assert_eq!(solution.colorings.len(), 1);
    assert_eq!(solution.variations.unwrap().soundness, Soundness::Cooked);
}

#[test]
fn a_king_whose_opponent_is_given_needs_no_check_and_no_analysis() {
    let found = variations(&query(HUSSERL, SquareSet::ALL - squares("h6"), &[]));
    assert_eq!(found.colored_by_check, SquareSet::EMPTY);
    assert_eq!(found.colored_by_analysis, squares("g6") | squares("h8"));
}

#[test]
fn a_limit_leaves_versions_undecided_and_the_observer_sees_them_come() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let observed = Arc::clone(&seen);
    let monitor = Monitor::with_clock(StepClock::default()).with_observer(move |it| {
        observed.lock().unwrap().extend(it.variations.as_ref().map(|it| it.undecided.len()));
    });
    let mut options = Options::default();
    options.time_limit = StepClock::time(4_000_000);
    let found = vary(&query(HUSSERL, SquareSet::ALL, &[]), &options, &monitor).variations.unwrap();
    assert_eq!(found.cut, Some(Cut::Time));
    assert!((1..found.count).contains(&found.undecided.len()));
    assert!(seen.lock().unwrap().iter().any(|&open| open > found.undecided.len()));
    assert_ne!(monitor.phase(), Phase::Varying);
}
