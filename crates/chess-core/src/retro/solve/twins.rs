//! Each rule against a pair of near-identical positions: it refutes one, and a game reaches the other.

use std::time::Duration;

use crate::retro::model::test_nodes::node;
use crate::retro::model::{Obstacle, Problem, Reason};
use crate::retro::prove;
use crate::retro::refute::Context;
use crate::retro::refute::{deduce, refute};
use crate::retro::work::Halt;
use crate::retro::work::Monitor;
use crate::{Color, SquareSet};

fn squares(names: &str) -> SquareSet {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// The first reason against `illegal`, once `legal` is shown to stand and to have a game.
#[track_caller]
fn reason(illegal: &str, legal: &str) -> Reason {
    let monitor = Monitor::default();
    let context = Context::new(Duration::MAX, &monitor);
    assert_eq!(refute(&node(legal), 4, &context), Ok(()), "{legal} does not stand");
    assert!(
        (0..10).any(|round| prove::prove(&node(legal), round, &context).is_some()),
        "no game for {legal}"
    );
    let reason = (0..=4).find_map(|round| match refute(&node(illegal), round, &context) {
        Err(Halt::Refuted(reason)) => Some(reason),
        Ok(()) | Err(Halt::GaveUp(_)) => None,
    });
    reason.unwrap_or_else(|| panic!("{illegal} is not refuted"))
}

/// Asserts which reason refutes the first position of a pair.
macro_rules! pairs {
    ($($name:ident: $illegal:literal, $legal:literal => $pattern:pat $(if $guard:expr)?,)*) => {$(
        #[test]
        fn $name() {
            let reason = reason($illegal, $legal);
            assert!(matches!(reason, $pattern $(if $guard)?), "{reason:?}");
        }
    )*};
}

pairs! {
    the_side_that_moved_is_not_in_check:
        "4k3/8/8/8/8/8/8/K3R3 w",
        "4k3/8/8/8/8/8/8/K3R3 b" => Reason::OppositeCheck { color: Color::Black, .. },
    only_one_king_is_in_check:
        "4k3/8/8/8/8/8/8/r2KR3 b",
        "4k3/8/8/8/8/8/r7/3KR3 b" => Reason::BothInCheck { .. },
    one_of_two_checks_is_uncovered:
        "4k3/2N5/5N2/8/8/8/8/K7 b",
        "4k3/2N5/8/8/8/8/8/K3R3 b" => Reason::ImpossibleCheck { checkers, .. } if checkers == squares("c7 f6"),
    a_second_queen_needs_a_missing_pawn:
        "7k/8/8/8/8/QQ6/PPPPPPPP/7K w",
        "7k/8/8/8/8/QQ6/1PPPPPPP/7K w" => Reason::Material { pawns: 8, promoted: 1, .. },
    bishops_count_by_the_color_of_their_squares:
        "7k/8/8/8/PPPPPPPP/8/8/K1B1B3 w",
        "7k/8/8/8/PPPPPPPP/8/8/K1B2B2 w" => Reason::Material { surplus, .. } if surplus == squares("c1 e1"),
    a_castling_right_needs_its_rook:
        "4k3/8/8/8/8/8/8/4K1R1 w K",
        "4k3/8/8/8/8/8/8/4K2R w K" => Reason::Setup(_),

    pawns_need_origins_of_their_own:
        "7k/8/8/8/8/P7/PP6/7K w",
        "7k/8/8/8/8/1P6/PP6/7K w" => Reason::Origins { men, .. } if men == squares("a3"),
    unmoved_pawns_wall_a_bishop_in:
        "7k/8/8/8/5B2/8/PPPPPPPP/4K3 w",
        "7k/8/8/8/5B2/3P4/PPP1PPPP/4K3 w" => Reason::Origins { men, .. } if men == squares("f4"),
    a_king_with_a_castling_right_is_a_wall:
        "6k1/8/8/7P/3Q4/8/PPPPPPP1/4K2R w K",
        "6k1/8/8/7P/3Q4/8/PPPPPPP1/4K2R w" => Reason::Origins { men, .. } if men.contains("d4".parse().unwrap()),
    a_pawn_on_the_third_rank_bars_the_rook:
        "7k/8/8/3R4/8/7P/PPPPPPP1/4K3 w",
        "7k/8/8/3R4/7P/8/PPPPPPP1/4K3 w" => Reason::Origins { men, .. } if men.contains("d5".parse().unwrap()),
    a_king_never_crosses_the_squares_of_unmoved_pawns:
        "8/8/8/8/P7/8/1PPPPPPP/k3K3 w",
        "8/8/8/8/1P6/8/P1PPPPPP/k3K3 w" => Reason::Origins { men, .. } if men == squares("a1"),
    a_doubled_pawn_needs_a_victim:
        "rnbqkbnr/pppppppp/8/8/8/2P5/PPP1PPPP/RNBQKBNR b",
        "r1bqkbnr/pppppppp/8/8/8/2P5/PPP1PPPP/RNBQKBNR b" => Reason::Captures { needed: 1, lost: 0, .. },
    a_bishop_shut_in_at_home_is_no_victim:
        "rn1qkbnr/pppppppp/8/8/8/2P5/PPP1PPPP/RNBQKBNR b",
        "r1bqkbnr/pppppppp/8/8/8/2P5/PPP1PPPP/RNBQKBNR b" => Reason::Captures { out_of_reach, .. } if out_of_reach == squares("c8"),
    knights_cannot_lose_a_tempo:
        "rnbqkb1r/pppppppp/5n2/8/8/2N5/PPPPPPPP/R1BQKBNR b",
        "rnbqkb1r/pppppppp/5n2/8/8/2N5/PPPPPPPP/R1BQKBNR w" => Reason::Parity { turn: Color::Black },

    pawns_pass_each_other_only_by_captures:
        "rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w",
        "rnbqkbnr/1ppppppp/8/p7/P7/8/1PPPPPPP/RNBQKBNR w" => Reason::History { obstacle: Obstacle::Files, .. },
    a_bishop_is_taken_on_his_own_color:
        "rn1qkbnr/p1pppppp/1p6/8/8/2P5/PPP1PPPP/RNBQKBNR b",
        "rn1qkbnr/p1pppppp/1p6/8/8/1P6/PP1PPPPP/RNBQKBNR b" => Reason::History { obstacle: Obstacle::Officers, .. },
    a_victim_gets_out_before_he_is_taken:
        "1nbqkbnr/1ppppppp/1p6/8/8/1P6/1PPPPPPP/1NBQKBNR w",
        "1nbqkbnr/1ppppppp/1p6/8/8/1P6/1PPPPPPP/R1BQKBNR w" => Reason::History { obstacle: Obstacle::Order, .. },
    promoted_bishops_cannot_pass_the_f_pawn_with_the_captures_that_are_left:
        "5BBK/1p1pp1p1/5pPk/7B/5n1P/4PB2/8/8 w",
        "5BBK/1p1pp1p1/5pPk/7B/5n1P/4P3/8/8 w" => Reason::History { obstacle: Obstacle::Order, .. },

    the_only_victims_wait_for_each_other_to_be_taken:
        // R. Smullyan, The Chess Mysteries of Sherlock Holmes, 1979.
        "1n2k3/p1pqppp1/1p1p1n2/3N2p1/1PB3bP/2P1PN2/1P1P1PP1/2BQK2R w K",
        "1n2k3/p1pqppp1/1p1p1n2/3N2p1/1PB3bP/2P1PN2/1P1P1PP1/2BQK2R w" => Reason::Doors { victims, .. } if victims.len() == 1,
    an_earlier_capture_shuts_a_promoted_knight_in:
        // M. Ambrona, sherlock.
        "1nbqkbnr/1ppppppp/1p6/3rN3/8/8/1PPPPPPP/R1BQKBNR b Q",
        "1nbqkbnr/1ppppppp/1p6/3r4/8/8/1PPPPPPP/R1BQKBNR b Q" => Reason::Doors { color: Color::White, men, .. } if men.contains("e5".parse().unwrap()),
    a_bishop_who_is_shut_in_is_a_wall:
        "rnbqkb2/ppppp2p/5n1p/5p2/8/6P1/PPPPPPP1/RNBQKBN1 w",
        "rnbqk3/ppppp2p/5n1p/5p2/8/6P1/PPPPPPP1/RNBQKBN1 w" => Reason::Doors { victims, .. } if victims.len() == 1,
    the_step_that_lets_the_queen_out_shuts_the_bishop_in:
        "rn2kb1r/pp2pppp/2p1pn2/8/6b1/6P1/PPPPPPP1/RNBQKBN1 w k",
        "rn2kb1r/pp2pppp/4pn2/2p5/6b1/6P1/PPPPPPP1/RNBQKBN1 w k" => Reason::Doors { color: Color::Black, men, .. } if men == squares("g4"),
    a_bishop_does_not_cross_the_home_of_a_pawn_whom_a_capture_pushes_back:
        "rnbqkb1r/ppppppp1/5n2/1n6/7P/2NP2P1/PPP1PP2/R2QKBBR w",
        "rnbqkb1r/ppppppp1/5n2/1n6/7P/2NPB1P1/PPP1PP2/R2QKB1R w" => Reason::Doors { color: Color::White, men, .. } if men == squares("g1"),
    a_knight_who_is_stuck_in_the_corner_shuts_the_rook_in:
        "n1bqkb1r/1ppppppp/1p6/7r/8/8/PPPPPPPP/R1BQKBNR w",
        "nrbqkb1r/1ppppppp/1p6/8/8/8/PPPPPPPP/R1BQKBNR w" => Reason::Doors { color: Color::Black, .. },

    someone_moved_last:
        "8/8/8/8/8/8/PP6/K1k5 b",
        "8/8/8/8/8/P7/1P6/K1k5 b" => Reason::NoLastMove { mover: Color::White, .. },
    a_castling_right_forbids_the_last_move:
        "8/8/8/8/8/8/k7/4K2R b K",
        "8/8/8/8/8/8/k7/4K2R b" => Reason::NoLastMove { .. },
    a_given_double_step_is_the_last_move:
        "8/8/r6K/3pP3/8/8/8/4k3 w - d6",
        "8/8/r6K/3pP3/8/8/8/4k3 w - -" => Reason::NoLastMove { .. },
    a_double_step_that_can_be_taken_has_to_be_declared:
        "k7/pp6/N1N1P3/2PpK3/8/8/8/8 w - -",
        "k7/pp6/N1N1P3/2PpK3/8/8/8/8 w - d6" => Reason::Retraction { .. },
    the_only_last_move_shuts_a_rook_out:
        "8/8/8/8/8/2P5/PP1P1PPP/3r1k1K b",
        "8/8/8/8/8/2P5/PP1P1PPP/3r1k1K w" => Reason::Retraction { ref last_moves, .. } if last_moves.len() == 1,

    the_queen_cannot_pass_her_king:
        "4k3/8/8/8/8/8/PPPPPPPP/4KQ2 w",
        "4k3/8/8/8/8/8/PPPPPPPP/3QK3 w" => Reason::Cage { men, .. } if men == squares("f1"),
    castling_takes_a_rook_past_his_king_but_not_past_the_queen:
        "1n2k3/8/8/8/8/8/PPPPPPPP/2RR1QK1 w",
        "1n2k3/8/8/8/8/8/PPPPPPPP/2RQ1RK1 w" => Reason::Cage { .. },
    a_cage_that_opens_by_unpromotion_needs_a_missing_pawn:
        "4k3/p1pp1ppp/1p2p3/N7/8/6PP/2P1PPQb/5b1K w",
        "4k3/p1pp1pp1/1p2p3/N7/8/6PP/2P1PPQb/5b1K w" => Reason::CostlyCage { .. },
    castling_over_her_home_makes_the_queen_a_promoted_one:
        "kr3b2/ppppp1p1/8/5p2/7q/7P/PPPPPPP1/RNBQKBNR w",
        "kr3b2/ppppp1p1/8/5p2/7q/6P1/PPPPPPP1/RNBQKBNR w" => Reason::CostlyCage { men, .. } if men == squares("a8 b8"),
    a_promotion_in_the_cage_leaves_no_capture_to_pass_the_a_pawn:
        // The cage is from a last-move record by Lois and Osorio.
        "2bbNQBk/2ppBKp1/1p1p1pp1/8/P3n1r1/8/1PP1P1PP/1b2N3 w",
        "2bbNQBk/2ppBKp1/1p1p1pp1/8/4n1r1/8/1PP1P1PP/1b2N3 w" => Reason::CostlyCage { men, .. } if men.contains("g8".parse().unwrap()),

    a_way_out_counts_only_once_its_history_is_found:
        "5BBK/1p1pp1p1/5pPk/7B/5P2/5B1P/8/8 w",
        "5BBK/1p1pp1p1/5pPk/7B/5P2/7P/8/8 w" => Reason::Tempo { .. } | Reason::Retraction { .. },
}

#[test]
fn a_check_needs_a_last_move_whatever_the_other_colors() {
    let test = |placement: &str| {
        deduce(&Problem::new(placement.parse().unwrap(), squares("c2 d2")).unwrap())
    };
    let no_move = Reason::NoLastMove { mover: Color::White, checkers: squares("a1") };
    assert_eq!(test("7K/8/8/8/8/1k6/2P5/N7"), Err(no_move));
    assert_eq!(test("7K/8/8/8/8/1k6/3P4/N7"), Ok(()));
}
