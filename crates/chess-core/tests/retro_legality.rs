//! The one call that asks whether a position is legal.
#![cfg(feature = "retro")]

use std::time::Duration;

use chess_core::Position;
use chess_core::retro::{Legality, Reason};

fn legality(fen: &str) -> Legality {
    fen.parse::<Position>().unwrap().legality(Duration::from_secs(600))
}

#[test]
fn a_legal_position_gets_a_game_that_ends_in_it() {
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Qk -",
        "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6",
        "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq -",
    ] {
        let Legality::Legal(game) = legality(fen) else { panic!("{fen}") };
        let [end, asked] = [*game.end(), fen.parse().unwrap()];
        let state = |it: Position| (*it.board(), it.turn(), it.castling(), it.legal_moves());
        assert_eq!(state(end), state(asked), "{fen}");
    }
}

#[test]
fn a_double_step_that_cannot_be_captured_needs_no_square() {
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq";
    for square in ["e3", "-"] {
        assert!(matches!(legality(&format!("{after_e4} {square}")), Legality::Legal(_)));
    }
}

#[test]
fn an_illegal_position_gets_its_reason() {
    let reason = |fen| match legality(fen) {
        Legality::Illegal(reason) => reason,
        other => panic!("{fen} is {other:?}"),
    };
    assert!(matches!(reason("4k3/8/3N1N2/8/8/8/8/4K3 b - -"), Reason::ImpossibleCheck { .. }));
    assert!(matches!(reason("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -"), Reason::Material { .. }));
    // More than one rule sees that the bishop cannot have come in, or that Black has no last move.
    for fen in ["4k3/8/8/8/8/8/1P6/B3K3 w - -", "k1K5/p7/8/8/8/8/8/8 w - -"] {
        assert!(matches!(legality(fen), Legality::Illegal(_)), "{fen}");
    }
}

#[test]
fn what_the_time_does_not_settle_is_undecided() {
    let kornilov: Position = "8/8/2NBQPN1/2qQKQq1/2Ppppn1/2qPkPP1/2npPpp1/8 w - -".parse().unwrap();
    assert_eq!(kornilov.legality(Duration::ZERO), Legality::Undecided);
}

/// The third knight promoted on a8 after a7xb6, and cannot have got out. With so few pawns near
/// home, the first round does not try the doors.
#[test]
fn a_position_that_gets_no_game_meets_the_doors() {
    let with =
        |man| legality(&format!("rnbqkbnr/1pp5/1p6/3ppppp/1PPPPPPP/{man}7/8/1NBQKBNR w - -"));
    assert!(matches!(with('N'), Legality::Illegal(Reason::Doors { .. })));
    assert!(matches!(with('Q'), Legality::Legal(_)));
}
