//! Dead positions, against Miguel Ambrona's chasolver.
#![cfg(feature = "retro")]

use std::mem::discriminant;
use std::time::Duration;

use chasolver::{Winnability, winnability};
use chess_core::retro::{Deadness, Death, Legality, Reason};
use chess_core::{Board, CastlingRights, Color, File, Position, Rank, Role, Square, SquareSet};
use fastrand::Rng;
use itertools::Itertools;

/// It only keeps a broken search from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(300);

fn deadness(fen: &str) -> Deadness {
    fen.parse::<Position>().unwrap().deadness(PATIENCE)
}

/// Pairs of pawns who block each other, and a few more men, mostly behind their own pawns.
fn locked(rng: &mut Rng) -> Option<Position> {
    let (mut board, front) = (Board::EMPTY, rng.usize(1..5));
    let files = rng.choice([0xff, 0x55, 0xaa, 0xad, 0x92, 0x01, 0x00]).unwrap();
    for file in File::ALL.into_iter().filter(|file| files >> file.index() & 1 == 1) {
        let rank = front + usize::from(files == 0xff && file.index() % 2 == 1);
        board.put(Square::new(file, Rank::ALL[rank]), Role::Pawn.of(Color::White));
        board.put(Square::new(file, Rank::ALL[rank + 1]), Role::Pawn.of(Color::Black));
    }
    for color in Color::ALL {
        let extras = [Role::Bishop, Role::Bishop, Role::Bishop, Role::Pawn, Role::Knight];
        let extras = (0..rng.usize(..2)).map(|_| rng.choice(extras).unwrap()).collect_vec();
        for role in extras.into_iter().chain([Role::King]) {
            let is_behind = |it: &Square| (it.rank().index() <= front) == (color == Color::White);
            let squares = (!board.occupied()).into_iter().filter(is_behind).collect_vec();
            board.put(rng.choice(squares)?, role.of(color));
        }
    }
    Position::new(board, rng.choice(Color::ALL)?, CastlingRights::NONE, None).ok()
}

/// A few men around a king in the corner, where stalemates and forced captures abound.
fn cornered(rng: &mut Rng) -> Option<Position> {
    let (mut board, king) = (Board::EMPTY, Square::new(File::A, Rank::Eighth));
    board.put(king, Role::King.of(Color::Black));
    let is_near = |it: &Square| it.file() <= File::C && it.rank() >= Rank::Sixth;
    let near = SquareSet::ALL.without(king).into_iter().filter(is_near).collect_vec();
    for _ in 0..rng.usize(1..3) {
        board.put(*rng.choice(&near)?, rng.choice(&Role::ALL[..5])?.of(Color::White));
    }
    board.put(*rng.choice(&near)?, Role::King.of(Color::White));
    Position::new(board, rng.choice(Color::ALL)?, CastlingRights::NONE, None).ok()
}

#[test]
fn the_dead_are_dead_to_the_oracle_and_the_living_have_a_mate() {
    let (mut rng, mut deaths, mut living) = (Rng::with_seed(1), Vec::new(), 0);
    for position in [locked, cornered].into_iter().cycle().filter_map(|it| it(&mut rng)).take(600) {
        match position.deadness(PATIENCE) {
            Deadness::Alive(line) => {
                let end = line.iter().try_fold(position, |position, &mv| position.play(mv));
                assert!(end.is_some_and(|end| end.is_checkmate()), "{position}");
                living += 1;
            }
            Deadness::Dead(death) => {
                let board: chess::Board = position.to_string().parse().unwrap();
                for winner in chess::ALL_COLORS {
                    let verdict = winnability(&board, winner);
                    assert!(matches!(verdict, Some(Winnability::Unwinnable)), "{position}");
                }
                deaths.push(discriminant(&death));
            }
            Deadness::Undecided => panic!("{position} is undecided"),
        }
    }
    assert!(living >= 100 && deaths.len() >= 100, "{living} are alive, {} dead", deaths.len());
    assert!(deaths.iter().unique().count() >= 4, "too few kinds of death came up");
}

#[test]
fn a_right_may_be_all_that_keeps_a_position_alive() {
    let pairs = [
        // After A. Buchanan, 2001: every move but castling stalemates.
        ("8/8/2Q1N3/3B4/2PP4/3Nk2P/2P5/B2RK2R w - -", "8/8/2Q1N3/3B4/2PP4/3Nk2P/2P5/B2RK2R w K -"),
        ("4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 b - -", "4k3/8/8/p1p1p1p1/PpP1P1P1/1P6/8/4K3 b - a3"),
    ];
    for (dead, alive) in pairs {
        assert!(matches!(deadness(dead), Deadness::Dead(_)), "{dead}");
        assert!(matches!(deadness(alive), Deadness::Alive(_)), "{alive}");
    }
}

#[test]
fn a_checkmate_is_alive_and_a_stalemate_dead() {
    assert_eq!(deadness("k7/1Q6/2K5/8/8/8/8/8 b - -"), Deadness::Alive(Vec::new()));
    assert_eq!(deadness("k7/2Q5/2K5/8/8/8/8/8 b - -"), Deadness::Dead(Death::Stalemate));
}

#[test]
fn no_game_goes_on_from_a_dead_position() {
    // A. Buchanan, 2001.
    let legality = |turn| {
        format!("k7/8/2K5/8/8/8/8/8 {turn} - -").parse::<Position>().unwrap().legality(PATIENCE)
    };
    assert!(matches!(legality('w'), Legality::Illegal(Reason::DeadBefore { .. })));
    assert!(matches!(legality('b'), Legality::Legal(game) if game.alive().is_some()));
}
