//! Move generation and SAN, against published counts and against cozy-chess.

mod games;

use chess_core::{Move, Position};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn perft(position: &Position, depth: usize) -> usize {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len();
    }
    moves.into_iter().map(|mv| perft(&position.play(mv).unwrap(), depth - 1)).sum()
}

/// The first six are those of the Chess Programming Wiki's "Perft Results".
#[test]
fn perft_gives_the_known_counts() {
    assert_eq!(perft(&Position::initial(), 5), 4_865_609);
    for (fen, depth, count) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 3, 89_890),
        ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -", 4, 182_838),
    ] {
        assert_eq!(perft(&position(fen), depth), count, "{fen}");
    }
}

/// The move as cozy-chess writes it: in castling, the king goes to his rook.
fn cozy_name(mv: Move) -> String {
    let to = if let Move::Castle(castling) = mv { castling.rook_from() } else { mv.to() };
    let promotion: String = mv.promoted().map(|role| role.letter()).into_iter().collect();
    format!("{}{to}{}", mv.from(), promotion.to_lowercase())
}

#[test]
fn random_games_agree_with_cozy_chess() {
    let (mut castlings, mut en_passants, mut promotions) = (0, 0, 0);
    for seed in 0..200 {
        let mut cozy = cozy_chess::Board::default();
        for (mv, position) in games::game(seed) {
            cozy.play(cozy_name(mv).parse().unwrap());
            assert_eq!(position, self::position(&cozy.to_string()), "seed {seed}");
            assert_eq!(position.is_check(), !cozy.checkers().is_empty(), "{cozy}");

            let mut ours: Vec<String> = position.legal_moves().into_iter().map(cozy_name).collect();
            let mut theirs = Vec::new();
            cozy.generate_moves(|moves| {
                theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            ours.sort();
            theirs.sort();
            assert_eq!(ours, theirs, "{cozy}");

            castlings += usize::from(matches!(mv, Move::Castle(_)));
            en_passants += usize::from(matches!(mv, Move::EnPassant { .. }));
            promotions += usize::from(mv.promoted().is_some());
        }
    }
    assert!(castlings > 5 && en_passants > 5 && promotions > 5);
}

#[test]
fn san_is_written_as_in_pgn() {
    for (fen, name, san) in [
        ("4k3/8/8/8/8/8/4P3/4K3 w - -", "e2e4", "e4"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"),
        ("3r3k/4P3/8/8/8/8/8/4K3 w - -", "e7d8q", "exd8=Q+"),
        ("4k3/8/8/8/8/8/1p6/4K3 b - -", "b2b1n", "b1=N"),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "e1h1", "O-O"),
        ("r3k3/8/8/8/8/8/8/3K4 b q -", "e8a8", "O-O-O+"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8", "Ra8#"),
        ("4k3/8/8/8/8/5N2/8/1N2K3 w - -", "b1d2", "Nbd2"),
        ("4k3/8/8/R7/8/p7/8/R3K3 w - -", "a1a3", "R1xa3"),
        ("8/7k/8/8/8/Q7/8/Q1Q1K3 w - -", "a1b2", "Qa1b2"),
        // A pinned man is no rival, and stalemate has no sign.
        ("4k3/4r3/8/8/4N3/8/8/1N2K3 w - -", "b1d2", "Nd2"),
        ("k7/8/8/8/8/8/8/1Q2K3 w - -", "b1b6", "Qb6"),
    ] {
        let position = position(fen);
        let mv = position.legal_moves().into_iter().find(|&mv| cozy_name(mv) == name).unwrap();
        assert_eq!(position.san(mv), san);
    }
}

#[test]
fn no_two_moves_share_a_san() {
    for (_, position) in (0..11).flat_map(games::game) {
        let mut names: Vec<String> =
            position.legal_moves().iter().map(|&mv| position.san(mv)).collect();
        names.sort();
        assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{position:?}");
    }
}

#[test]
fn what_play_cannot_go_on_from_is_refused() {
    for (fen, message) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black needs exactly one king"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White needs exactly one king"),
        ("4k3/8/8/8/8/8/8/p3K3 w - -", "a pawn cannot stand on a1"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - -", "Black is in check but not to move"),
        ("4k3/8/8/8/8/8/8/R3K3 w K -", "castling needs White's king on e1 and rook on h1"),
        ("4k3/3n4/8/3p4/8/8/8/4K3 w - d6", "no pawn has just passed over d6"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), message);
    }
    let foreign = position("4k3/8/8/8/8/8/8/4K3 w - -").legal_moves()[0];
    assert_eq!(Position::initial().play(foreign), None);
}
