//! Helpmates and help retractors.

use chess_core::retro::StepClock;
use chess_core::retro::words::Letters;

use super::*;

fn helpmate(single_moves: u8, turn: Color, placement: &str) -> Query {
    colored(placement, &[Given::Turn(turn), Given::Helpmate { single_moves }])
}

fn retractor(single_moves: u8, play: Given, placement: &str) -> Query {
    colored(placement, &[Given::Retract { first: Color::White, single_moves }, play])
}

/// Each retraction with its keys. All are proved, by a game that ends in the diagram by those moves.
#[track_caller]
fn solutions(query: &Query) -> Vec<String> {
    let coloring = only(ask_with(query, |options| options.max = 100));
    let solution = |line: &chess_core::retro::LastMoves| {
        let game = line.game.as_ref().unwrap();
        assert_eq!(*game.end().board(), coloring.board);
        assert!(line.moves.iter().zip(game.moves().iter().rev()).all(|(own, &mv)| own.mv == mv));
        let moves = line.moves.iter().map(|last| Letters::En.last_move(last)).join(",");
        format!("{moves} {}", line.mate.as_ref().unwrap().keys().join(" "))
    };
    coloring.last_moves.iter().map(solution).collect()
}

#[test]
fn a_helpmate_has_its_exact_length() {
    let solution = ask(&helpmate(2, Color::White, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"));
    assert_eq!((solution.verdict(), solution.without_mate), (Verdict::None, 1));
    let fools = only(ask(&helpmate(4, Color::White, &Position::initial().board().to_string())));
    assert_eq!(fools.keys(), ["f3", "f4", "g4"]);
    assert_eq!(fools.mates[0].parts[0].solutions.len(), 8);
}

/// W. Keym, 2009: Black has moved his king or a rook, and only one castling has a solution.
#[test]
fn a_castling_in_a_helpmate_proves_its_right() {
    let coloring = only(ask(&helpmate(3, Color::White, "r3k2r/8/2K5/8/8/8/8/2R5")));
    assert_eq!(coloring.mates[0].convention, Some(Convention::RetroStrategy));
    assert_eq!(coloring.mates[0].parts[0].solutions_san(), [["Ra1", "O-O-O", "Ra8#"]]);
    assert_eq!(ask(&helpmate(3, Color::White, "r3k3/8/2K5/8/8/8/8/2R5")).without_mate, 1);
}

#[test]
fn a_cut_list_of_solutions_keeps_all_keys() {
    let query = helpmate(4, Color::White, &Position::initial().board().to_string());
    let solution = ask_with(&query, |options| options.max = 1);
    assert_eq!((solution.complete, &solution.cuts[..]), (false, &[Cut::MaxSolutions][..]));
    assert_eq!(solution.colorings[0].keys(), ["f3", "f4", "g4"]);
}

#[test]
fn a_long_search_keeps_to_its_limit_and_drops_nothing() {
    let placement = "8/2q2r2/2b1n3/3k4/8/8/1B3N2/K7";
    let long = Given::Helpmate { single_moves: 6 };
    for query in [helpmate(6, Color::Black, placement), retractor(3, long, placement)] {
        let (mut options, monitor) =
            (Options::default(), Monitor::with_clock(StepClock::default()));
        options.time_limit = StepClock::time(200_000);
        let solution = answer(&query, &options, &monitor);
        assert_eq!((solution.verdict(), solution.cuts.last()), (Verdict::Open, Some(&Cut::Time)));
        assert!(solution.colorings[0].game.is_none() && monitor.now() < 2 * options.time_limit);
    }
}

/// Valerian Onitiu, Die Schwalbe 1934: with the right to castle, Black's last move was g7-g5.
#[test]
fn whoever_uncastles_has_that_right() {
    let placement = "7N/1p1p1p1B/7R/6pP/5Ppk/2PP1Pbr/P2P1rPQ/2KR2bN";
    let by_the_king = Given::Last(vec![pattern(|it| it.role = Some(Role::King))]);
    let query = retractor(1, Given::MateIn(1), placement).with(by_the_king);
    assert_eq!(solutions(&query), ["O-O-O hxg6#"]);
}

#[test]
fn a_retracted_capture_en_passant_may_be_made_by_another_pawn() {
    let en_passant = Given::Last(vec![pattern(|it| it.is_en_passant = true)]);
    let query = retractor(1, Given::MateIn(1), "3rkr2/3p4/3P1P2/4P3/2B5/8/8/K3R3").with(en_passant);
    assert_eq!(solutions(&query), ["g5xPf6ep exf6#"]);
}

#[test]
fn a_right_that_the_diagram_has_lost_was_lost_before() {
    let pawn_step = Given::Last(vec![pattern(|it| {
        (it.from, it.to, it.is_capture) = ("a4".parse().ok(), "a5".parse().ok(), Some(false))
    })]);
    let mut query = retractor(1, Given::MateIn(1), "8/7p/8/P7/8/8/7R/k3K2R").with(pawn_step);
    assert_eq!(solutions(&query), ["a4-a5 O-O#"]);
    query.problem = query.problem.with_castling(CastlingRights::NONE);
    assert_eq!(ask(&query).without_mate, 1);
}

#[test]
fn without_games_a_retraction_is_listed_as_undecided() {
    let query = retractor(2, Given::Helpmate { single_moves: 2 }, "4k3/8/8/7K/8/8/8/8");
    let solution = ask_with(&query, |options| options.prove = false);
    let [line] = &solution.colorings[0].last_moves[..] else { panic!() };
    assert!(line.game.is_none() && !line.mate.as_ref().unwrap().is_decided);
    assert_eq!((solution.verdict(), solution.applies_dead_rule), (Verdict::Open, false));
}
