//! Givens about the past.

use super::*;

#[test]
fn a_refutation_names_only_the_givens_that_it_needs() {
    let idle = Given::Unmoved(squares("e8"));
    for needed in [Given::Original(squares("g3")), Given::Promotions(0)] {
        assert_eq!(blame(&colored(BISHOP, &[idle.clone(), needed.clone()])), [needed]);
    }
    assert_eq!(blame(&colored("4k3/8/8/8/8/P7/PP6/4K3", &[idle])), []);
}

#[test]
fn givens_that_the_diagram_contradicts_are_refuted() {
    let array = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for (placement, given) in [
        (BISHOP, Given::Unmoved(squares("g3"))),
        (BISHOP, Given::Promoted(squares("b2"))),
        (BISHOP, Given::Original(squares("a1"))),
        (BISHOP, Given::MayCastle(rights("K"))),
        (BISHOP, Given::Promotions(15)),
        (array, Given::Promotions(1)),
        ("4k3/8/8/8/8/8/1P1P4/2B1K3", Given::Promoted(squares("c1"))),
    ] {
        assert_eq!(blame(&colored(placement, std::slice::from_ref(&given))), [given]);
    }
}

#[test]
fn the_game_has_as_many_promotions_as_are_given() {
    let moves = moves(&colored(BISHOP, &[Given::Promotions(1), Given::Unmoved(squares("e1 e8"))]));
    assert_eq!(moves.iter().filter_map(|mv| mv.promoted()).collect_vec(), [Role::Bishop]);
    assert!(moves.iter().all(|mv| mv.role() != Role::King));
}

#[test]
fn a_right_is_lost_by_the_man_who_may_have_moved() {
    let lost = |unmoved| {
        let mut query = colored("4k3/8/8/8/8/8/8/4K2R", &[Given::Unmoved(squares(unmoved))]);
        query.problem = query.problem.with_castling(CastlingRights::NONE);
        query
    };
    for unmoved in ["e1", "h1"] {
        let game = only(ask(&lost(unmoved))).game.unwrap();
        assert_eq!(game.end().castling(), CastlingRights::NONE);
        assert!(game.moves().iter().all(|mv| mv.from().to_string() != unmoved));
    }
    assert_eq!(blame(&lost("e1 h1")), [Given::Unmoved(squares("e1 h1"))]);
}

#[test]
fn the_game_ends_in_the_given_moves_though_their_man_is_gone() {
    let promotion = pattern(|it| (it.promoted, it.check) = (Some(Role::Rook), Some(Check::Plain)));
    let last = vec![MovePattern::default(), promotion];
    let moves = moves(&colored("3k4/8/8/8/8/5K2/8/8", &[Given::Last(last)]));
    let [.., before, last] = moves[..] else { panic!() };
    assert_eq!((before.promoted(), last.captured()), (Some(Role::Rook), Some(Role::Rook)));
}

#[test]
fn last_moves_that_no_line_fits_are_refuted() {
    let quiet = pattern(|it| it.is_capture = Some(false));
    let last = Given::Last(vec![quiet, pattern(|it| it.role = Some(Role::Knight))]);
    assert_eq!(blame(&colored(BARE_KINGS, std::slice::from_ref(&last))), [last]);
}

#[test]
fn listed_last_moves_fit_the_given_ones() {
    let last = vec![MovePattern::default(), pattern(|it| it.role = Some(Role::Queen))];
    let query = colored(BARE_KINGS, &[Given::Turn(Color::White), Given::Last(last)]);
    let coloring = only(ask_with(&query, |options| options.last_moves = 1));
    let victims = coloring.last_moves.iter().map(|line| line.moves[0].mv.captured());
    assert_eq!(victims.collect_vec(), [Some(Role::Queen); 8]);
}

/// With both knights of a side at home for good, the initial array has no earlier position.
#[test]
fn a_game_may_be_too_short_for_its_last_moves() {
    for (placement, turn, length) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", Color::White, 0),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", Color::Black, 1),
    ] {
        let query = colored(placement, &[Given::Turn(turn), Given::Unmoved(squares("b8 g8"))]);
        assert_eq!(only(ask_with(&query, |options| options.last_moves = 2)).last_moves, []);
        let play = only(ask_with(&query, |options| options.retroplay = true)).retroplay.remove(0);
        assert_eq!((play.moves.len(), play.is_whole_game), (length, true));
    }
}

/// G. Wilts after G. Breyer, Die Schwalbe 1991: no pawn has moved for just fifty moves.
const BREYER: &str = "KB6/QpN1p2p/r1pkP3/Rqp1p3/bRP5/brP5/pPP5/NB6";

#[test]
fn fifty_moves_leave_one_way_through_a_corridor() {
    let query = colored(BREYER, &[Given::Turn(Color::White), Given::FiftyMoves]);
    let coloring = only(ask_with(&query, |options| options.last_moves = 96));
    assert_eq!(coloring.last_moves.len(), 1);
    assert_eq!(coloring.game.unwrap().end().halfmove_clock(), 100);
}

#[test]
fn given_last_moves_count_toward_the_fifty() {
    let quiet = pattern(|it| (it.role, it.is_capture) = (Some(Role::Rook), Some(false)));
    let after = |count| {
        let last = Given::Last(vec![quiet; count]);
        colored(
            "r1b1k3/pp1p4/8/8/8/8/PP1P4/R1B1K3",
            &[Given::Turn(Color::White), last, Given::FiftyMoves],
        )
    };
    let game = only(ask(&after(100))).game.unwrap();
    assert_eq!(game.end().halfmove_clock(), 100);
    assert!(blame(&after(101)).contains(&Given::FiftyMoves));
}
