//! Settled men, facts, turns and retro-play.

use super::*;

#[test]
fn the_pawns_are_settled_though_the_list_is_cut() {
    let query =
        query("r1bq1rk1/2pnbppp/p2p1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1", SquareSet::ALL, &[]);
    let solution = ask_with(&query, |options| options.prove = false);
    assert_eq!(solution.cuts, [Cut::MaxColorings]);
    assert_eq!(solution.settled[Color::White], squares("a2 b2 c3 d4 e4 f2 g2 h3"));
    assert_eq!(solution.settled[Color::Black], squares("a6 b5 c7 d6 e5 f7 g7 h7"));
}

#[test]
fn facts_tell_the_turn_and_the_rights() {
    let query = colored("4k3/8/8/8/8/8/8/4K2R", &[Given::Turn(Color::Black)]);
    let facts = only(ask_with(&query, |options| options.facts = true)).facts;
    let expected = [
        (Given::Turn(Color::White), Status::Illegal),
        (Given::Turn(Color::Black), Status::Legal),
        (Given::MayCastle(rights("K")), Status::Illegal),
        (Given::Promoted(squares("h1")), Status::Legal),
        (Given::Original(squares("h1")), Status::Legal),
        (Given::Dead(Dead::No), Status::Legal),
        (Given::Dead(Dead::Yes), Status::Illegal),
    ];
    assert_eq!(facts.into_iter().map(|fact| (fact.given, fact.status)).collect_vec(), expected);
}

#[test]
fn the_other_turn_is_decided_where_that_is_cheap() {
    assert!(only(ask(&colored(BARE_KINGS, &[]))).is_either_turn_legal);
    let coloring = only(ask(&colored("8/8/8/8/8/8/PP6/K1k5", &[])));
    assert!(coloring.is_turn_settled && !coloring.is_either_turn_legal);
}

#[test]
fn a_retro_play_ends_in_a_proved_fork() {
    let query = colored("8/8/8/1r1b4/B7/2K5/8/3k4", &[]);
    let coloring = only(ask_with(&query, |options| options.retroplay = true));
    let [play] = &coloring.retroplay[..] else { panic!() };
    assert_eq!(play.moves[0].iter().map(|it| it.mv.captured()).collect_vec(), [Some(Role::Pawn)]);
    assert!(play.fork.len() >= 2 && play.is_fork_proved);
}

#[test]
fn a_crowd_of_uncolored_officers_gets_a_coloring() {
    let crowd = "1R1B4/1b1bpb2/1b1bb2p/Npq1P1rB/QBkr1n1R/2N2BNP/1n1n1K2/8";
    let solution = ask_with(&query(crowd, SquareSet::ALL, &[]), |options| {
        (options.max, options.settle) = (1, false);
    });
    assert!(solution.colorings[0].game.is_some());
}
