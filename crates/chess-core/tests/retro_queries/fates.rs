//! Where men came from, promoted and were captured.

use chess_core::retro::{Fate, FateKind, StepClock};

use super::*;

const MANO: &str = "rn1qk2r/1pp1pp1p/2p5/4p3/8/PP4P1/b1PPPPP1/nN2KBN1";
const SMULLYAN: &str = "8/8/8/1r1b4/B7/2K5/8/3k4";

/// `a1xb2` was captured, `c3<b2` came from, `g3=b8` promoted on.
fn fate(text: &str) -> Fate {
    let kinds = [("x", FateKind::Captured), ("<", FateKind::CameFrom), ("=", FateKind::PromotedOn)];
    let (_, kind) = kinds.into_iter().find(|(sign, _)| *sign == &text[2..3]).unwrap();
    Fate { kind, man: text[..2].parse().unwrap(), square: text[3..].parse().unwrap() }
}

fn with_fates(placement: &str, fates: &str) -> Query {
    colored(placement, &fates.split(' ').map(fate).map(Given::Fate).collect_vec())
}

#[test]
fn of_two_like_fates_one_has_a_game_and_the_other_is_refuted() {
    for (placement, legal, illegal) in [
        (MANO, "a1xb2", "a1xb1"),
        (MANO, "h1xe5 d1xc6", "h1xe5 c1xe5"),
        (MANO, "a2<a7 a2=b1", "a2<c8"),
        (BISHOP, "g3=b8", "g3=a8"),
        (BISHOP, "c1xc1 g3<a2", "c1xa3"),
        // He cannot pass the pawn on a5, and has nobody to capture.
        ("rnbqkbnr/1ppppppp/8/p7/8/8/1PPPPPPP/RNBQKBNR", "a2xa4", "a2xa7"),
        ("r1bqkbnr/1ppppppp/8/p7/8/8/1PPPPPPP/RNBQKBNR", "a2xb6", "a2xa7"),
        // The pawn on h3 needs the only victim.
        ("rnbqkb1r/pppppppp/8/8/8/7P/PPPPPP1P/RNBQKBNR", "b8xh3", "g8xf3"),
        ("r1bqkb1r/pppppppp/8/8/8/2P5/P1P1PPPP/RNBQKBNR", "c3<d2 b8xa4", "c3<d2 b8xa4 g8xh4"),
        // The last moves are forced, and one is a capture en passant.
        (SMULLYAN, "c2xc4 b7xc3", "c2xc3"),
    ] {
        let game = only(ask(&with_fates(placement, legal))).game.unwrap();
        assert!(legal.split(' ').all(|it| game.fates().contains(&fate(it))), "{placement} {legal}");
        let solution = ask_with(&with_fates(placement, illegal), |it| it.prove = false);
        assert_eq!(solution.verdict(), Verdict::None, "{placement} {illegal}");
    }
}

#[test]
fn a_rook_is_followed_through_his_castling() {
    let castled = Given::Last(vec![pattern(|it| it.castles_short = Some(true))]);
    let query = |it| with_fates("rnbqkbnr/pppppppp/8/8/8/5NP1/PPPPPPBP/RNBQ1RK1", it);
    only(ask(&query("f1<h1").with(castled.clone())));
    assert!(!blame(&query("f1<a1").with(castled)).is_empty());
}

#[test]
fn a_fate_tells_the_color_of_its_man() {
    let given = [Given::Fate(fate("g3=b8"))];
    let coloring = only(ask(&query(BISHOP, squares("g3"), &given)));
    assert_eq!(coloring.board.to_string(), BISHOP);
}

#[test]
fn no_game_counts_that_misses_a_fate_beyond_those_that_the_search_heeds() {
    let homes = "b2<b2 d2<d2 g3<a2 e8<e8 c1xc1 g3=b8 a8xa5 h8xh5";
    let mut options = Options::default();
    options.time_limit = StepClock::time(3_000_000);
    // A light bishop never gets to a1.
    let query = with_fates(BISHOP, &format!("f1xa1 {homes}"));
    let solution = answer(&query, &options, &Monitor::with_clock(StepClock::default()));
    assert!(solution.colorings.iter().all(|it| it.game.is_none()));
    only(ask(&with_fates(BISHOP, &format!("e1<e1 {homes}"))));
}

#[test]
fn the_history_lists_the_few_possibilities_with_their_games() {
    let history = only(ask_with(&colored(MANO, &[]), |it| it.history = true)).history;
    let of = |text| {
        let Fate { kind, man, .. } = fate(text);
        let found = history.iter().find(|it| (it.kind, it.man) == (kind, man)).unwrap();
        assert_eq!(found.with(Status::Undecided), SquareSet::EMPTY, "{text}");
        (!found.are_many).then(|| found.with(Status::Legal))
    };
    for (question, answers) in
        [("a1xa1", "b2"), ("h1xa1", "c6 e5"), ("a2=a1", "b1"), ("a1<a1", "b8 g8"), ("f1xa1", "")]
    {
        assert_eq!(of(question), Some(squares(answers)), "{question}");
    }
    assert_eq!(of("c8xa1"), None);
    for fact in history.iter().flat_map(|it| &it.facts) {
        let (Given::Fate(fate), Some(game)) = (&fact.given, &fact.game) else { continue };
        assert!(game.fates().contains(fate), "{fate:?}");
    }
}
