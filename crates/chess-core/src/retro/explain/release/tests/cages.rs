//! Who is caged and what frees him, and when a position has a solution at all.

use super::*;

/// The release of a `board` by some retractions without capture, such as `d1c3`. It needs no game.
fn retracting(board: &str, turn: Color, moves: &str) -> Release {
    let position = Problem::new(board.parse().unwrap(), SquareSet::EMPTY).unwrap().with_turn(turn);
    let mut game = Backwards { nodes: vec![Node::new(&position, turn)], moves: Vec::new() };
    for name in moves.split(' ') {
        let (node, from, to) =
            (game.nodes[game.moves.len()], square(&name[..2]), square(&name[2..]));
        let role = node.board.piece_at(to).unwrap().role();
        let mv = Move::Normal { role, from, to, captured: None };
        game.nodes.push(node.retract(mv).unwrap());
        game.moves.push(mv);
    }
    let monitor = Monitor::default();
    let context = Context::new(Duration::MAX, &monitor);
    Release::new(position, &game, game.release().unwrap(), 0, &context).unwrap()
}

/// The release of a colored `board` with its determined moves.
fn solved(board: &str, turn: Color) -> Option<Release> {
    let problem = Problem::new(board.parse().unwrap(), SquareSet::EMPTY).unwrap().with_turn(turn);
    let (options, monitor) =
        (Options { retroplay: true, ..Options::default() }, Monitor::default());
    release(&solve(&problem, &options, &monitor), Duration::MAX, &monitor)
}

/// White's king and three officers are shut in by h2-h3. Black's rook on g8 is shut in for longer.
const CAGE: &str = "g3 d5 Bg2 d4 Nf3 a6 O-O Nf6 Ne1 Rg8 f3 a5 d3 Nd5 h3 Nf6";

fn cage(game: &str) -> String {
    let release = ending(game, 0);
    let moves = release.moves.iter().rev().map(|it| it.last.mv).collect();
    let length = Backwards::new(&release.position, &Game::replay(moves).unwrap()).release();
    let release = ending(game, length.unwrap());
    release.point_told(release.names(Letters::En))
}

#[test]
fn a_cage_has_only_the_men_whom_its_opening_frees() {
    assert_eq!(
        cage(CAGE),
        "White's Kg1, Rf1, Bg2 and Ne1 are caged. In the game shown, -2.h2-h3 opens the cage: it \
         frees White's Bg2, shut in by the pawn on h3."
    );
}

#[test]
fn a_man_who_moves_at_once_is_not_called_caged() {
    let told = cage(&format!("{CAGE} Kh1"));
    let start = "White's Rf1, Bg2 and Ne1 are caged, and White's Kh1 can only shuffle.";
    assert!(told.starts_with(start), "{told}");
}

#[test]
fn a_side_with_pawn_moves_to_spare_is_not_short_of_tempi() {
    let release = solved("k7/ppP3p1/7b/8/8/3pKp2/4P1P1/8", Color::White).unwrap();
    assert_eq!(release.short_of_tempi, [Color::Black]);
    assert_eq!(
        release.point_told(release.names(Letters::En)),
        "The white king is in check from h6, given in every game by -1...g4xf3 en passant. -2.f2-f4 \
         leaves the white king in check from h6, which only -2...g5-g4 can have given."
    );
}

#[test]
fn the_opening_is_the_move_that_frees_the_men_however_far_back() {
    let told = cage(&format!("{CAGE} {}", "a3 Nd5 ".to_string() + &"Kh1 Nf6 Kg1 Nd5 ".repeat(60)));
    assert!(told.contains("-123.h2-h3 opens the cage"), "{told}");
}

#[test]
fn an_opening_that_screens_says_so() {
    let release = retracting("4k3/8/8/8/8/1PN1P3/PPPPrP2/NBK5", Color::Black, "d1c3");
    assert_eq!(
        release.point_told(release.names(Letters::En)),
        "White's Kc1 and Black's Re2 are caged. In the game shown, -1.Nd1-c3 opens the cage: the \
         screen on d1 frees Black's Re2, who would have given check on e1."
    );
}

#[test]
fn a_man_is_not_called_shut_in_by_one_whom_he_cannot_reach() {
    // The pawn shuts in the knight, and that the queen.
    let release = retracting("6bk/5ppp/8/8/4K3/P1P5/RP1P4/QN6", Color::Black, "c2c3");
    let told = release.point_told(release.names(Letters::En));
    assert!(told.ends_with("-1.c2-c3 opens the cage: it frees White's Qa1."), "{told}");
}

#[test]
fn a_cage_opens_once_its_screen_is_relieved() {
    // The rook can step aside after the bishop's first move, and gets far after his second.
    let board = "4k3/8/8/N7/3pppp1/3P1bP1/2PP2RP/5BRK";
    let release = retracting(board, Color::White, "e2f3 c6a5 d1e2");
    assert_eq!((release.chain.opening, release.length), (0, 3));
    assert_eq!(
        release.point_told(release.names(Letters::En)),
        "White's Rg1 and Rg2 are caged. In the game shown, -1...Be2-f3 opens the cage: it frees \
         White's Rg2, who had to screen the white king from Black's Bf3."
    );
}

#[test]
fn an_uncaptured_man_who_opens_is_introduced() {
    let release = ending("e4 Nf6 e5 Nd5 d4 Nc3 Nxc3", 2);
    let told = ChainNarrator::new(release.names(Letters::En)).sentences(&release.chain, Some(1));
    assert_eq!(told, "-1.Nb1xc3 uncaptures a black knight, who takes back -1...Nd5-c3.");
}

#[test]
fn a_cage_is_open_once_its_king_can_step_aside() {
    // He gets off the first two ranks only with d4-d3.
    let board = "6bk/5ppp/8/N7/8/2P1P3/PPPpPPPp/QK6";
    let release = retracting(board, Color::White, "d3d2 c6a5 d4d3");
    assert_eq!((release.chain.opening, release.cage.len()), (0, 2));
    let told = release.point_told(release.names(Letters::En));
    assert!(told.ends_with("it frees White's Kb1, kept off c1 by Black's Pd2."), "{told}");
}

#[test]
fn a_side_that_has_to_shuffle_is_released() {
    let moves = "b8a8 b1a1 a8b8 c1b1 b8a8 d1c1 a8b8 e1d1 b8a8 f1e1 a8b8 g5g6";
    assert!(!retracting("k7/ppppppp1/6P1/8/8/8/8/K7", Color::White, moves).is_idle());
}

#[test]
fn one_forced_move_has_a_solution_if_the_pawns_took_all() {
    let board = "r1b4r/pppp1ppp/4p3/8/P3k3/P2P3P/P3PP1P/RNBQKBNR";
    let told = solved(board, Color::Black).unwrap().told(Letters::En);
    assert!(told[0].text.contains("taken all that Black lacks"), "{told:?}");
    assert_eq!(told[1].text, "Forced for 1 single move: -1.d2-d3+");
}
