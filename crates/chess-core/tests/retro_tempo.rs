//! Classical retros. Those on tempo are from the solution of N. Beluhov, StrateGems 54, R0178.
#![cfg(feature = "retro")]

use std::time::Duration;

use chess_core::retro::{Legality, Monitor, Options, Problem, Reason, solve};
use chess_core::{Color, Position, SquareSet};

/// The limit only keeps a broken search from hanging the tests.
const TIME: Duration = Duration::from_secs(600);

fn legality(placement: &str) -> Legality {
    format!("{placement} w - -").parse::<Position>().unwrap().legality(TIME)
}

/// White has three pawn steps left, and the knight is needed as a screen on g8. In the illegal
/// twin he is further off, though the bishop has left the g-file already.
#[test]
fn a_knight_who_is_too_far_off_leaves_white_without_a_move() {
    let near = legality("1nkNRKNq/P3pPrp/p1PP1pb1/2pRP2P/3p1b2/4p1n1/P7/1r6");
    assert!(matches!(near, Legality::Legal(_)), "{near:?}");
    let far = legality("1nkNRKNq/P3pPrp/p1PP1p2/2pRPb1P/3p1b2/4p3/P7/1r4n1");
    assert!(matches!(far, Legality::Illegal(Reason::Tempo { .. })), "{far:?}");
}

#[test]
fn the_last_moves_are_the_composer_s_though_the_men_are_free_to_wander() {
    let board = "1nkNRKNq/P3pPrp/p1PP1p1n/2pRPb2/3p1b2/4p3/P6P/1r6".parse().unwrap();
    let problem = Problem::new(board, SquareSet::EMPTY).unwrap().with_turn(Color::White);
    let mut options = Options::default();
    (options.time_limit, options.prove, options.last_moves) = (TIME, false, 6);
    let solution = solve(&problem, &options, &Monitor::default());
    assert!(solution.complete);
    let [line] = &solution.colorings[0].last_moves[..] else { panic!("{solution:?}") };
    let moves: Vec<String> = line.moves.iter().map(|last| last.mv.to_string()).collect();
    assert_eq!(moves, ["g1g7", "g7g8n", "g8h6", "g6g7", "b2b1r", "g5g6"]);
}

/// Hardly any order of its captures lets all men through, so it takes a thorough attempt.
#[test]
fn a_retro_with_a_hard_order_of_captures_is_proved() {
    // By M. Caillaud, Phénix 106, 2002, before its last move.
    let found = legality("6b1/1pp1pP1p/4p2k/8/1Kp2P2/2P3P1/2PP1PP1/8");
    assert!(matches!(found, Legality::Legal(_)), "{found:?}");
}
