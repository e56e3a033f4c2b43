//! Short games, each built to trip one shortcut that a rule might take.
#![cfg(feature = "retro")]

use chess_core::retro::{EnPassant, Monitor, Options, Problem, solve};
use chess_core::{Move, Position, SquareSet};

/// What makes each game hard to believe, and its moves.
const TRAPS: &[(&str, &str)] = &[
    ("the initial array can have a last move", "Nc3 Nf6 Nb1 Ng8"),
    (
        "en passant uncovers two checks and gives none itself",
        "e4 f6 e5 Kf7 Qe2 a6 Qe3 Ke6 Bc4+ d5 exd6+",
    ),
    (
        "a queen and a rook check at once, since the rook was a pawn a move ago",
        "e4 f6 e5 a6 exf6 a5 fxe7 a4 Qe2 a3 exd8=R+",
    ),
    ("a king who never moved is in check from close by", "Nc3 Nf6 Nb5 Ng8 Nxc7+"),
    ("castling gives check", "f4 e5 fxe5 Ke7 Nf3 Ke6 e3 Kf5 Bc4 Nc6 Ng5 a6 O-O+"),
    (
        "king and rook passed each other behind eight unmoved pawns",
        "Nf3 Nf6 Nc3 Nh5 Nb1 Ng3 Nc3 Nxf1 Nb1 Ng3 Nc3 Nh5 O-O Nf6 Re1",
    ),
    ("a bishop stands where no bishop can walk in", "h4 g5 hxg5 Nf6 g6 Ng8 g7 Nf6 g8=B"),
    (
        "a pawn takes a rook that never left the back rank",
        "c4 d5 Nc3 d4 Rb1 d3 Nf3 Nf6 Qc2 dxc2 Ng1 cxb1=N",
    ),
    (
        "three victims of pawns, though only two original officers could get out",
        "f4 g5 fxg5 Nh6 g6 Nc6 g7 Nb8 g8=R Nc6 Rg3 Nb8 Rb3 Nc6 Rb6 axb6 \
         Nc3 Nb8 Nb5 Nc6 Nd6+ cxd6 Nf3 Nb8 Nd4 Ng8 Nc6 bxc6",
    ),
    (
        "two pawns promote on one square, and the stranger to the file must be first",
        "a4 Nc6 a5 Nf6 a6 Ng8 axb7 Nf6 b8=N Ng8 Na6 Nf6 b4 Ng8 b5 Nf6 b6 Ng8 b7 Nf6 b8=N",
    ),
    (
        "one pawn captures on each of his six moves",
        "Nf3 e6 Ng1 Nc6 Nf3 Na5 Ng1 Nb3 axb3 c5 Nf3 c4 bxc4 d5 cxd5 h6 dxe6 h5 exf7+ Ke7 fxg8=Q",
    ),
    (
        "a rook with two squares dies on either, which leaves the turn open",
        "Nc3 Nf6 Nb5 Nh5 Na3 Ng3 Nb1 Nxh1 Nf3 Ng3 Ng1 Nh1",
    ),
    (
        "a queen who cannot move dies at home, and the king steps out and back",
        "Nc3 Nf6 Nd5 Rg8 Nf4 Nh5 Ne6 Nc6 Nxd8 Kxd8 Nf3 Ke8",
    ),
    ("a double step is one move, where all other moves can be counted", "h4"),
];

/// The last move of a game, and the position after it.
fn replay(game: &str) -> (Move, Position) {
    let (mut last, mut position) = (None, Position::initial());
    for san in game.split_whitespace() {
        last = position.legal_moves().into_iter().find(|&mv| position.san(mv) == san);
        position = last.and_then(|mv| position.play(mv)).expect(san);
    }
    (last.unwrap(), position)
}

/// The position as a bare diagram with a turn, and with castling and en passant given too.
fn problems(position: &Position) -> [Problem; 2] {
    let diagram = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
    let bare = diagram.with_turn(position.turn());
    let en_passant = position.en_passant().map_or(EnPassant::NoCapture, EnPassant::DoubleStep);
    [bare, bare.with_castling(position.castling()).with_en_passant(en_passant)]
}

#[test]
fn neither_the_end_of_a_trap_nor_its_last_move_is_refuted() {
    let mut options = Options::default();
    (options.prove, options.max, options.last_moves) = (false, usize::MAX, 1);
    for (trap, game) in TRAPS {
        let (played, end) = replay(game);
        for problem in problems(&end) {
            let solution = solve(&problem, &options, &Monitor::default());
            let [coloring] = &solution.colorings[..] else { panic!("refuted: {trap}") };
            let is_listed = coloring.last_moves.iter().any(|line| line.moves[0].mv == played);
            assert!(is_listed, "last move refuted: {trap}");
        }
    }
}
