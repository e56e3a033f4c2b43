//! Men who are not in the diagram.

use super::*;

#[test]
fn each_placement_is_listed_once() {
    let men = [man(Some(Color::White), Some(Role::Pawn), ""), man(None, Some(Role::Pawn), "")];
    let solution = ask_with(&lacking("k7/8/8/8/8/8/8/7K", &men).unwrap(), |options| {
        (options.max, options.prove) = (10_000, false);
    });
    assert!(solution.complete);
    assert!(solution.colorings.iter().map(|coloring| coloring.board).all_unique());
    let all_white =
        solution.colorings.iter().filter(|it| it.board.by_color(Color::Black).len() == 1);
    assert_eq!(all_white.count(), 48 * 47 / 2);
}

#[test]
fn a_list_fills_at_once_however_many_ways_there_are() {
    let (any, queen) = (MissingMan::default(), man(Some(Color::White), Some(Role::Queen), ""));
    for (placement, men) in [
        ("k7/8/8/8/8/8/8/7K", [any; 4]),
        ("8/8/8/8/8/8/8/8", [any; 4]),
        ("7K/8/8/8/8/8/k7/8", [queen, queen, any, any]),
    ] {
        let query = lacking(placement, &men).unwrap().with(Given::Turn(Color::White));
        let solution = ask_with(&query, |options| options.prove = false);
        assert_eq!((solution.colorings.len(), solution.cuts), (20, vec![Cut::MaxColorings]));
    }
}

#[test]
fn castling_rights_place_the_missing_rooks() {
    let query = lacking("4k3/8/8/p7/P7/8/8/4K3", &[MissingMan::default(); 4]).unwrap();
    let coloring = only(ask(&query.with(Given::MayCastle(CastlingRights::ALL))));
    assert_eq!(coloring.board.to_string(), "r3k2r/8/8/p7/P7/8/8/R3K2R");
}

#[test]
fn a_missing_man_may_block_a_check_that_the_diagram_cannot_have() {
    let query = lacking("R3k3/8/8/8/8/8/8/r3K3", &[man(None, Some(Role::Knight), "")]).unwrap();
    let solution = ask_with(&query, |options| options.prove = false);
    let knights = solution.colorings.iter().flat_map(|it| it.board.by_role(Role::Knight));
    assert_eq!(knights.collect::<SquareSet>(), squares("b1 c1 d1 b8 c8 d8"));
}

#[test]
fn a_missing_king_gives_the_other_his_color() {
    let king = man(Some(Color::Black), Some(Role::King), "e8");
    let board = "8/8/8/8/8/8/8/4k3".parse().unwrap();
    let solution = ask(&Query::with_missing(board, SquareSet::ALL, vec![king]).unwrap());
    assert_eq!(solution.settled[Color::White], squares("e1"));
    assert_eq!(only(solution).board.to_string(), "4k3/8/8/8/8/8/8/4K3");
}

#[test]
fn they_have_to_make_it_one_king_a_side() {
    let error = |placement, men: &[MissingMan]| lacking(placement, men).unwrap_err();
    let (one_king, any) = ("8/8/8/8/8/8/8/K7", MissingMan::default());
    let kings = QueryError::Kings;
    assert_eq!(error(one_king, &[man(None, Some(Role::Rook), "")]), kings(ProblemError::Kings(1)));
    assert_eq!(
        error(BARE_KINGS, &[man(None, Some(Role::King), "")]),
        kings(ProblemError::Kings(3))
    );
    let both_white = kings(ProblemError::KingsOfOneColor(Color::White));
    assert_eq!(error(one_king, &[man(Some(Color::White), None, "")]), both_white);
    assert_eq!(error(one_king, &[any; 5]), QueryError::TooManyMissing(5));
    assert_eq!(
        error(one_king, &[man(None, None, "a1")]),
        QueryError::Occupied("a1".parse().unwrap())
    );
}

#[test]
fn every_entry_of_a_long_list_gets_its_own_game() {
    let query = lacking("4k3/8/8/8/8/8/4r3/8", &[man(None, Some(Role::King), "")]).unwrap();
    let solution = ask_with(&query, |options| options.max = 100);
    // Every empty square but the five next to the other king.
    assert_eq!(solution.colorings.len(), 57);
    for coloring in solution.colorings {
        assert_eq!(coloring.game.unwrap().end().board(), &coloring.board);
    }
}

#[test]
fn the_rules_place_four_men_of_any_kind() {
    let four = |placement| {
        let query = lacking(placement, &[MissingMan::default(); 4]).unwrap();
        ask_with(&query, |options| (options.max, options.prove) = (1_000, false))
    };
    // Nobody has got out, and a bishop has no other square.
    let solution = four("rn1qk1nr/pppppppp/8/8/8/8/PPPPPPPP/RN1QK1NR");
    assert!(solution.complete && solution.colorings.len() == 1);
    assert_eq!(solution.added(&solution.colorings[0]), squares("c1 f1 c8 f8"));
    // No man gives the pawn on a3 an origin, and no four block seven checks.
    for placement in ["7k/8/8/8/8/P7/PP6/7K", "k7/1b1r1b2/8/1r1K1r2/8/1b1r4/8/8"] {
        assert_eq!(four(placement).verdict(), Verdict::None);
    }
}
