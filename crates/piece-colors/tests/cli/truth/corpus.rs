//! The answers whose explanations are read.

use std::time::Duration;

use chess_core::retro::{Monitor, Topic};
use chess_core::{Move, Position, SquareSet};
use itertools::Itertools;
use piece_colors::{Answer, Grammar, Request};

type Sample = (Answer, Option<Vec<Move>>);

/// A line for each sentence that random games seldom bring, after what is asked of it.
const COMPOSED: &str = include_str!("composed.txt");

fn answer(line: &str, asked: &str, time_limit: Duration) -> Answer {
    let (mut grammar, mut request) = (Grammar::default(), Request::default());
    (grammar.colored, request.topic) = (!asked.contains("colors"), Some(Topic::Answer));
    let options = &mut request.options;
    (options.time_limit, options.max) = (time_limit, 200);
    (options.prove, options.facts) = (asked.contains("games"), asked.contains("facts"));
    options.retroplay = asked.contains("retroplay");
    options.last_moves = asked.matches("last").count();
    let monitor = Monitor::default();
    let mut answer = Answer::search(grammar.entry(line).unwrap().unwrap(), request, &monitor);
    answer.explain(Duration::ZERO, &monitor);
    answer
}

pub fn composed() -> impl Iterator<Item = Sample> {
    COMPOSED.lines().map(|row| {
        let (asked, line) = row.split_once(": ").unwrap();
        let answer = answer(line, asked, Duration::from_secs(600));
        assert!(answer.explanation.as_ref().unwrap().is_finished, "{row}");
        (answer, None)
    })
}

/// Positions of random games, with some colors hidden and, in every other one, a man displaced.
pub fn played() -> impl Iterator<Item = Sample> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..200).map(move |index| {
        let (mut position, mut game) = (Position::initial(), Vec::new());
        for _ in 0..random.usize(4..60) {
            let moves = position.legal_moves().into_iter();
            let quiet =
                moves.filter(|mv| mv.captured().is_none() || random.u8(..4) == 0).collect_vec();
            let Some(mv) = random.choice(quiet) else { break };
            position = position.play(mv).unwrap();
            game.push(mv);
        }
        let mut board = *position.board();
        let mut any =
            |squares: SquareSet| squares.into_iter().nth(random.usize(..squares.len())).unwrap();
        if index % 2 == 1 {
            let (from, to) = (any(board.occupied()), any(!board.occupied()));
            let man = board.take(from).unwrap();
            board.put(to, man);
        }
        let hidden: SquareSet = (0..1 + index % 7).map(|_| any(board.occupied())).collect();
        let line = format!("{board} unknown={}", hidden.into_iter().join(","));
        let asked = if position.is_check() { "last" } else { "" };
        // Whatever is explained in this time has to be true, so a slow machine only checks less.
        (answer(&line, asked, Duration::from_millis(300)), (index % 2 == 0).then_some(game))
    })
}
