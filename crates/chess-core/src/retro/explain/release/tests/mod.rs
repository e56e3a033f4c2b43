//! Short games, each for one kind of wait. They are not tight, so a test says how far to go back.

mod cages;

use super::point::ChainNarrator;
use super::*;
use crate::retro::model::Node;
use crate::retro::refute::Pruner;
use crate::retro::solve::{Options, solve};
use crate::retro::words::Letters;
use crate::{Move, Position, Role, Square};

/// The last single moves of a game in SAN, as if so many released it.
fn ending(game: &str, length: usize) -> Release {
    let mut end = Position::initial();
    let play = |san| {
        let mv = end.parse_san(san).unwrap();
        end = end.play(mv).unwrap();
        mv
    };
    let game = Game::replay(game.split_whitespace().map(play).collect()).unwrap();
    let position = Problem::new(*end.board(), SquareSet::EMPTY).unwrap().with_turn(end.turn());
    let monitor = Monitor::default();
    let context = Context::new(Duration::MAX, &monitor);
    Release::new(position, &Backwards::new(&position, &game), length, 0, &context).unwrap()
}

fn point(release: &Release) -> String {
    ChainNarrator::new(release.names(Letters::En)).sentences(&release.chain, None)
}

/// A try in place of the last move of a game, as if it had no more moves than are forced.
fn tried(game: &str, length: usize, mv: Move) -> String {
    let (release, monitor) = (ending(game, length), Monitor::default());
    let context = Context::new(Duration::MAX, &monitor);
    let mut pruner = Pruner::new(u64::MAX, &context);
    let node = Node::new(&release.position, !release.moves[0].last.mover).retract(mv).unwrap();
    let end = match mv {
        Move::EnPassant { .. } => flaw::play_out(node, &[], &mut pruner).unwrap(),
        _ => (Vec::new(), node),
    };
    let it = flaw::dead_end(release.line(), (0, mv), end, &mut pruner);
    flaw::told(&it, release.names(Letters::En))
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

const PROMOTION: &str = "Nf3 Nf6 Nh4 Rg8 a3 a6 Ng6 hxg6 h4 Nc6 h5 Nb8 h6 Nc6 h7 Nb8 h8=B Nc6";

#[test]
fn a_pawn_waits_until_his_opposite_is_past_him() {
    let release = ending(PROMOTION, 11);
    let [Link { wait, is_thematic: true }] = release.chain.links[..] else { panic!("{release:?}") };
    assert_eq!((wait.at, wait.on, wait.cause), (10, 3, Cause::Shut("h8".parse().unwrap())));
    assert_eq!(
        point(&release),
        "White's Bh8 unpromotes on h8 and goes back to h6; otherwise -6...h7xg6 would close the \
         h-file to him."
    );
}

#[test]
fn what_an_uncapture_waits_for_is_told_beside_the_chain() {
    let release = ending(PROMOTION, 13);
    assert_eq!((release.chain.links.len(), release.chain.asides.len()), (0, 1));
    assert_eq!(point(&release), point(&ending(PROMOTION, 11)));
}

#[test]
fn men_whom_one_pawn_shuts_out_share_a_sentence() {
    assert_eq!(
        point(&ending("e3 Nf6 Bc4 Ng8 Bb3", 5)),
        "White's Bb3 goes home to f1; otherwise -3.e2-e3 would shut him out."
    );
    assert_eq!(
        point(&ending("e3 Nf6 Bc4 Ng8 Qf3", 5)),
        "White's Qf3 goes home to d1, and White's Bc4 goes home to f1; otherwise -3.e2-e3 would \
         shut them out."
    );
}

#[test]
fn a_pawn_does_not_wait_for_a_man_who_has_another_way_home() {
    assert_eq!(point(&ending("g3 Nf6 e3 Ng8 Bg2 Nf6 Bd5", 5)), "");
}

#[test]
fn a_king_who_has_moved_is_named_with_his_square() {
    assert_eq!(
        point(&ending("d4 e6 Bd2 Bb4 Nc3 Nf6 Bf4", 3)),
        "White's Bf4 screens on d2; otherwise -2.Nb1-c3 would expose the white king to Black's Bb4."
    );
    let told = point(&ending("d4 e6 Bd2 Bb4 Nc3 Nf6 Bf4 Ng8 Kd2", 5));
    assert!(told.contains("expose the white king on e1 to Black's Bb4"), "{told}");
}

#[test]
fn an_uncaptured_screen_is_introduced_by_his_uncapture() {
    assert_eq!(
        point(&ending("d4 e6 Bd2 Bb4 Nc3 Nf6 Bg5 h6 a4 hxg5", 6)),
        "-1...h6xg5 uncaptures a white bishop, who screens on d2; otherwise -4.Nb1-c3 would \
         expose the white king to Black's Bb4."
    );
}

#[test]
fn a_screen_may_come_right_after_the_move_that_he_frees() {
    assert_eq!(
        point(&ending("d4 e6 Nc3 Bb4 h3 Ba5 h4 Nc6 h5 Nb4 Nb1 Nd5+ Nc3 Nb6", 3)),
        "Black's Nb6 screens on b4 against Black's Ba5, which frees White's Nc3 for -2.Nb1-c3."
    );
}

#[test]
fn a_check_tells_why_a_pawn_goes_back() {
    assert_eq!(
        point(&ending("Nf3 e5 Ng1 Ke7 Nf3 Kf6 Ng1 Kf5 Nh3 Ke4 d3+ Kf5 Be3", 3)),
        "-1...Ke4-f5 leaves the black king in check from d3, which only -2.d2-d3 can have given. \
         White's Be3 goes home to c1; otherwise -2.d2-d3 would shut him out."
    );
}

#[test]
fn a_retraction_is_told_with_what_it_prepares() {
    assert_eq!(
        point(&ending("d4 Nc6 Bd2 Na5 h3 Nb3 axb3 c6 h4 Qa5 b4 Nf6 Bf4", 7)),
        "White's Bf4 screens on d2; otherwise -2.b3-b4 (preparing -4.a2xb3) would expose the \
         white king to Black's Qa5."
    );
}

#[test]
fn an_uncapture_is_told_with_the_tempi_that_it_gives() {
    let mut release = ending(PROMOTION, 11);
    let knight = release.moves.iter().positions(|it| it.man == PastMan::Uncaptured(10));
    release.chain.tempi = knight.collect();
    let told = point(&release);
    assert!(told.contains("otherwise -6...h7xg6 (giving White tempi) would close"), "{told}");
}

#[test]
fn an_uncaptured_officer_unpromotes_before_he_opens_as_a_pawn() {
    let release = ending("a4 h6 a5 h5 a6 Nf6 axb7 Ng8 bxa8=Q Nf6 Qb7 Bxb7", 6);
    let told = ChainNarrator::new(release.names(Letters::En)).sentences(&release.chain, Some(5));
    let opener = "uncaptures a white queen, who unpromotes on a8 and takes back -4.a6xb7.";
    assert!(told.contains(opener), "{told}");
}

#[test]
fn a_man_who_is_uncaptured_after_the_opening_is_named_by_that_retraction() {
    let mut release = ending("e4 Nc6 d4 Nxd4 a3 Nxc2+ Qxc2", 2);
    release.freed = vec![PastMan::Uncaptured(1)];
    let told = release.point_told(release.names(Letters::En));
    assert!(told.contains("frees the white pawn whom -1...Nd4xc2 then uncaptures."), "{told}");
}

#[test]
fn a_man_who_would_check_is_not_named_again() {
    assert_eq!(
        point(&ending("e4 d6 Nc3 Nd7 Bb5 Nf6 Bc4 Nb6", 2)),
        "Black's Nb6 screens on d7; otherwise -2.Bb5-c4 would check the black king from b5."
    );
}

#[test]
fn castling_waits_for_its_rook() {
    assert_eq!(
        point(&ending("Nf3 Nf6 g3 Ng8 Bg2 Nf6 O-O Ng8 Re1", 3)),
        "White's Re1 goes back to f1 for -2.O-O."
    );
}

#[test]
fn men_who_make_way_are_told_by_their_moves() {
    // The knight gets from e5 to f3, where the queen has to pass.
    let mut release = ending("e3 a6 Qh5 a5 Nf3 a4 Ne5", 5);
    let wait = Wait { at: 4, on: 2, man: release.moves[2].man, cause: Cause::Blocked };
    release.chain.links = vec![Link { wait, is_thematic: false }];
    assert_eq!(point(&release), "-2.Ng1-f3 makes way for -3.Qd1-h5.");
}

#[test]
fn an_uncapture_is_no_waiting_move() {
    let mut release = ending("Nf3 h6 Nd4 h5 Nf5 a6 Ne3 a5 Ng4 hxg4 Nc3 g3", 1);
    release.chain.tempi = vec![0, 4, 8, 10];
    assert_eq!(
        point(&release),
        "Black waits with 4 pawn moves, from g3 to g4, a5 to a6 and h5 to h7."
    );
}

#[test]
fn a_pawn_gets_behind_his_opposite_even_if_captures_could_take_him_round() {
    let game = "Nf3 Nc6 Nd4 Nxd4 Nc3 Nf6 Nd5 Nxd5 h4 Nb6 h5 Na4 h6 Nb6 hxg7 h6 a3 h5";
    let mut release = ending(game, 4);
    let wait = Wait { at: 3, on: 2, man: release.moves[2].man, cause: Cause::Blocked };
    release.chain.links = vec![Link { wait, is_thematic: true }];
    assert_eq!(
        point(&release),
        "Black's Ph5 goes back to h7, behind the pawn that -3.h6xg7 puts back on h6."
    );
}

#[test]
fn a_long_line_has_all_its_moves() {
    let game = format!("{PROMOTION} {}", "Nc3 Nb4 Nb1 Nc6 ".repeat(20));
    let line = ending(&game, 91).line_told(Letters::En);
    assert_eq!(line.strip_prefix("One retro-play: ").unwrap().split(' ').count(), 91, "{line}");
}

#[test]
fn a_side_with_a_shuttle_does_not_run_out_of_moves() {
    let game = "g4 Nf6 a3 Nh5 a4 Ng3 a5 Ne4 Nc3";
    let step = |from, to| Move::Normal {
        role: Role::Pawn,
        from: square(from),
        to: square(to),
        captured: None,
    };
    assert_eq!(
        tried(game, 4, step("g3", "g4")),
        "-1.g3-g4? The pawn on g3 bars -1...Ng3-e4, and every other line dies too."
    );
    assert_eq!(tried(game, 4, step("a4", "a5")), "-1.a4-a5? Every line dies further back.");
}

#[test]
fn an_en_passant_try_fails_after_the_double_step() {
    let game = "e3 b5 Ke2 Ba6 h3 Nc6 h4 Na5 h5 Nb7 Kd3 b4+ c4 bxc3+";
    assert_eq!(
        tried(game, 3, Move::EnPassant { from: square("d4"), to: square("c3") }),
        "-1...d4xc3 en passant? Then -2.c2-c4 is forced, and no legal move can have given the \
         check from a6."
    );
}

#[test]
fn a_pawn_s_steps_count_on_once_his_side_has_a_free_man() {
    let game = "Nc3 Nf6 Nd5 Ng8 Nb6 Nf6 Nxa8 Nc6 Nb6 Nd4 Nf3 Nd5 Nxd4 a6 Nb3 a5 Nxd5 a4 Nc3 a3";
    assert_eq!(point(&ending(game, 8)), "Black waits with 4 pawn moves, from a3 to a7.");
}

#[test]
fn a_victim_does_not_wait_for_his_captor_to_make_way() {
    assert_eq!(point(&ending("Nf3 a6 Ng5 a5 Nxf7 Kxf7", 2)), "");
}

#[test]
fn an_officer_who_moves_on_goes_back_via_a_square() {
    assert_eq!(
        point(&ending("Nf3 Nf6 g4 Ng8 Rg1 Nf6 Rg3", 5)),
        "White's Rg3 goes back via g1; otherwise -3.g2-g4 would bar his way home."
    );
}

#[test]
fn a_side_waits_with_its_shuttle_and_not_with_a_pawn_who_goes_to_uncapture() {
    let game = "Nf3 Nc6 Nd4 Nxd4 Nc3 Nb3 Nd5 Nxa1 Nf6+ Nxf6 Rg1 Nb3 Rh1 Nd5 Rg1 Nf6 Rh1 Nd5 Rg1 Nf6 \
                axb3 Nd5 b4 Nf6 b5 Nd5 Rh1 Nf6 Rg1";
    assert_eq!(point(&ending(game, 17)), "White waits with his Rg1.");
}

#[test]
fn what_lets_a_man_unpromote_makes_no_way_for_his_later_steps() {
    let mut release = ending(PROMOTION, 11);
    let link = |(at, on): (usize, usize)| {
        let wait = Wait { at, on, man: release.moves[on].man, cause: Cause::Blocked };
        Link { wait, is_thematic: false }
    };
    release.chain.links = [(10, 3), (1, 0)].map(link).to_vec();
    assert_eq!(point(&release), "-3.h6-h7 makes way for -6...h7xg6.");
}
