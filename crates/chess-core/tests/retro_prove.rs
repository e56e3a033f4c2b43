//! The prover finds games, and they end in all that was asked for.
#![cfg(feature = "retro")]

mod games;

use std::time::Duration;

use chess_core::retro::{
    Dead, EnPassant, Game, Given, Monitor, Options, Problem, Query, Solution, StepClock, Verdict,
    solve,
};
use chess_core::{Castling, CastlingRights, Color, Move, Position, Role, SquareSet};

/// A. Kornilov, Shakhmatnaya Kompozitsiya 41, 2001.
const KORNILOV: &str = "8/8/2NBQPN1/2qQKQq1/2Ppppn1/2qPkPP1/2npPpp1/8";

fn colored(placement: &str) -> Problem {
    Problem::new(placement.parse().unwrap(), SquareSet::EMPTY).unwrap()
}

fn uncolored(placement: &str) -> Problem {
    Problem::new(placement.parse().unwrap(), SquareSet::ALL).unwrap()
}

/// The limit only keeps a broken prover from hanging the tests.
fn solved(problem: &Problem, last_moves: usize) -> Solution {
    let mut options = Options::default();
    (options.time_limit, options.last_moves) = (Duration::from_secs(300), last_moves);
    solve(problem, &options, &Monitor::default())
}

/// Plays a game again, so that no test takes its word for where it ends.
fn end(game: &Game) -> Position {
    game.moves().iter().fold(Position::initial(), |position, &mv| position.play(mv).unwrap())
}

fn proof(problem: &Problem) -> Game {
    let game = solved(problem, 0).colorings.pop().and_then(|coloring| coloring.game);
    let game = game.unwrap_or_else(|| panic!("no game for {}", problem.board()));
    assert_eq!(end(&game).board(), problem.board());
    game
}

#[test]
fn kornilov_has_one_coloring_and_its_game() {
    let solution = solved(&uncolored(KORNILOV), 0);
    assert_eq!(solution.verdict(), Verdict::Unique);
    assert_eq!(end(solution.colorings[0].game.as_ref().unwrap()).board().to_string(), KORNILOV);
}

#[test]
fn the_game_is_the_same_on_any_number_of_threads() {
    let game_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| proof(&colored(KORNILOV)))
    };
    let game = game_on(1);
    assert_eq!(game_on(2), game);
    assert_eq!(game_on(7), game);
}

#[test]
fn positions_of_played_games_are_proved() {
    for seed in 0..3 * games::STYLES.len() as u64 {
        let (_, position) = games::game(seed).pop().unwrap();
        let problem = colored(&position.board().to_string())
            .with_turn(position.turn())
            .with_castling(position.castling());
        let end = end(&proof(&problem));
        assert_eq!((end.turn(), end.castling()), (position.turn(), position.castling()));
    }
}

#[test]
fn the_initial_array_needs_no_move() {
    assert_eq!(proof(&colored(&Position::initial().board().to_string())).moves(), []);
}

#[test]
fn a_plain_opening_gets_a_short_game() {
    let problem = colored("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R");
    assert_eq!(proof(&problem.with_turn(Color::White)).moves().len(), 4);
}

#[test]
fn a_tempo_is_lost_to_honour_the_turn() {
    for turn in Color::ALL {
        let problem = colored("rnbqkbnr/pppppppp/8/8/8/4P3/PPPP1PPP/RNBQKBNR").with_turn(turn);
        assert_eq!(end(&proof(&problem)).turn(), turn);
    }
}

#[test]
fn castling_rights_are_held_and_lost_as_given() {
    let some = [Castling::WhiteLong, Castling::BlackShort].into_iter().collect();
    for rights in [CastlingRights::ALL, some, CastlingRights::NONE] {
        let problem = colored("r3k2r/1p4p1/8/p7/7P/8/2P2P2/R3K2R").with_castling(rights);
        assert_eq!(end(&proof(&problem)).castling(), rights);
    }
}

#[test]
fn a_rook_passes_his_king_by_castling() {
    let game = proof(&colored("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQ1RK1"));
    assert!(game.moves().contains(&Move::Castle(Castling::WhiteShort)));
}

#[test]
fn en_passant_is_possible_or_not_as_given() {
    let problem = colored("4k3/8/8/3pP3/8/8/8/4K3").with_turn(Color::White);
    let allows_capture = |en_passant| {
        let moves = end(&proof(&problem.with_en_passant(en_passant))).legal_moves();
        moves.iter().any(|mv| matches!(mv, Move::EnPassant { .. }))
    };
    assert!(allows_capture(EnPassant::DoubleStep("d6".parse().unwrap())));
    assert!(!allows_capture(EnPassant::NoCapture));
}

#[test]
fn a_double_check_is_explained_by_en_passant() {
    let game = proof(&colored("8/8/3Pk3/8/8/1B6/8/K3R3"));
    assert!(matches!(game.moves().last(), Some(Move::EnPassant { .. })));
}

#[test]
fn sixteen_promotions_are_proved() {
    let game = proof(&colored("1qqq1qk1/1qq1qqq1/8/8/8/8/1QQ1QQQ1/1QQQ1QK1"));
    assert_eq!(game.moves().iter().filter(|mv| mv.promoted().is_some()).count(), 16);
}

#[test]
fn promotions_on_one_color_of_square_are_proved() {
    proof(&colored("4k3/8/8/8/1B1B1B2/2B1B1B1/1B1B1B2/4K3"));
}

#[test]
fn each_line_of_last_moves_ends_its_own_game() {
    let problem = colored("k7/2K5/8/8/8/8/8/8").with_turn(Color::White).with_dead(Dead::Ignore);
    let coloring = solved(&problem, 1).colorings.pop().unwrap();
    assert!(coloring.last_moves.len() > 1);
    for line in coloring.last_moves {
        let game = line.game.unwrap();
        assert_eq!(game.moves().last(), Some(&line.moves[0].mv));
        assert_eq!(end(&game).board(), problem.board());
    }
}

#[test]
fn a_queen_and_a_rook_change_places_before_their_door_shuts() {
    let problem = colored("q1r1kbnr/ppp1pppp/2p1b3/n7/8/5N2/PP1PPPPP/RNBQKBR1");
    proof(&problem.with_turn(Color::White));
}

#[test]
fn games_for_published_problems_can_be_read() {
    let game = proof(&colored(KORNILOV));
    assert!(game.moves().len() <= 140, "{:?}", game.san());
    let goes_back =
        |plies: &[Move]| (plies[0].from(), plies[0].to()) == (plies[2].to(), plies[2].from());
    assert!(!game.moves()[..20].windows(3).any(goes_back), "{:?}", game.san());
    // G. Husserl, Israel Ring Tourney 1966-71.
    for placement in ["6kQ/8/6RK/8/8/8/8/8", "6KQ/6R1/7k/8/8/8/8/8"] {
        assert!(proof(&colored(placement)).moves().len() <= 90);
    }
}

#[test]
fn a_game_is_shortened_though_its_ending_is_too_tight_to_change() {
    let game = proof(&colored("k1K5/4Q3/3P4/2B5/3P4/7P/8/7B"));
    assert!(game.moves().len() <= 140, "{:?}", game.san());
}

#[test]
fn the_first_moves_of_played_games_are_found_again_or_bettered() {
    let lengths = (0..2 * games::STYLES.len() as u64).filter_map(|seed| {
        let &(_, position) = games::game(seed).get(11)?;
        let problem = colored(&position.board().to_string()).with_turn(position.turn());
        Some(proof(&problem).moves().len())
    });
    let lengths: Vec<usize> = lengths.collect();
    assert!(lengths.iter().sum::<usize>() <= 12 * lengths.len(), "{lengths:?}");
}

/// What a game made true of each man: whether he moved, and whether he was a pawn.
fn moved_and_promoted(game: &[Move]) -> (SquareSet, SquareSet) {
    game.iter().fold(Default::default(), |(moved, promoted): (SquareSet, SquareSet), &mv| {
        let was_a_pawn = mv.promoted().is_some() || promoted.contains(mv.from());
        let promoted = promoted.without(mv.from()).without(mv.to());
        let moved = match mv {
            Move::Castle(castling) => moved.with(castling.rook_from()).with(castling.rook_to()),
            _ => moved,
        };
        (
            moved.with(mv.from()).with(mv.to()),
            if was_a_pawn { promoted.with(mv.to()) } else { promoted },
        )
    })
}

fn promotions(game: &[Move]) -> usize {
    game.iter().filter(|mv| mv.promoted().is_some()).count()
}

#[test]
fn a_game_is_built_to_fit_all_that_a_played_game_made_true() {
    for seed in 0..games::STYLES.len() as u64 {
        let (played, positions): (Vec<Move>, Vec<Position>) = games::game(seed).into_iter().unzip();
        let board = positions.last().unwrap().board();
        let (moved, promoted) = moved_and_promoted(&played);
        let officers = board.occupied() - board.by_role(Role::Pawn) - board.by_role(Role::King);
        let query = Query::from(colored(&board.to_string()))
            .with(Given::Unmoved(board.occupied() - moved))
            .with(Given::Promoted(promoted))
            .with(Given::Original(officers - promoted))
            .with(Given::Promotions(promotions(&played) as u8));
        let game = proof(&query.problem);
        let (also_moved, also_promoted) = moved_and_promoted(game.moves());
        assert_eq!((also_moved - moved) & board.occupied(), SquareSet::EMPTY, "{board}");
        assert_eq!((also_promoted, promotions(game.moves())), (promoted, promotions(&played)));
    }
}

#[test]
fn promoted_men_who_are_gone_count_too() {
    let game =
        proof(&Query::from(colored("4k3/p7/8/8/8/8/7P/R3K3")).with(Given::Promotions(5)).problem);
    assert_eq!(promotions(game.moves()), 5);
}

#[test]
fn a_game_stands_if_the_time_runs_out_while_it_is_shortened() {
    let problem = colored("8/1r3k2/p2b4/2n3p1/1P2P3/3N2Q1/5K2/R7").with_turn(Color::White);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let length_within = |steps| {
        let mut options = Options::default();
        options.time_limit = StepClock::time(steps);
        let monitor = Monitor::with_clock(StepClock::default());
        let solution = pool.install(|| solve(&problem, &options, &monitor));
        Some(solution.colorings.first()?.game.as_ref()?.moves().len())
    };
    let limits: Vec<u64> = (0..4096).map(|readings| 1024 * readings).collect();
    let least = limits[limits.partition_point(|&steps| length_within(steps).is_none())];
    assert!(length_within(least).unwrap() > length_within(u64::MAX).unwrap());
}
