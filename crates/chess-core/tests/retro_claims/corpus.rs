//! The explanations that are checked.

use std::time::Duration;

use chess_core::retro::{
    Check, Dead, EnPassant, Explanation, Fate, FateKind, Game, Given, MissingMan, Monitor,
    MovePattern, Options, Problem, Query, Release, Solution, Topic, answer, explain, release,
    solve,
};
use chess_core::{Castling, CastlingRights, Color, Move, Position, Role, SquareSet};
use itertools::Itertools;

use crate::games;

pub struct Sample {
    pub line: String,
    pub solution: Solution,
    pub explanation: Explanation,
    pub release: Option<Release>,
    /// The game that really led to the diagram, if one did.
    pub game: Option<Vec<Move>>,
}

fn options(time_limit: Duration) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.max, options.prove) = (time_limit, 200, false);
    options
}

fn sample(line: String, query: &Query, options: &Options) -> Sample {
    let monitor = Monitor::default();
    let solution = answer(query, options, &monitor);
    let explanation =
        explain(&query.problem, &solution, Topic::Answer, options.time_limit, &monitor);
    let release = release(&solution, options.time_limit, &monitor);
    Sample { line, solution, explanation, release, game: None }
}

/// Positions of random games, with some colors hidden and, in every other one, a man displaced.
pub fn played() -> impl Iterator<Item = Sample> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..200).map(move |seed| {
        let mut game = games::game(seed).into_iter().take(random.usize(4..60)).collect_vec();
        // The last move is asked for where a check narrows it down.
        if let Some(check) = game.iter().rposition(|it| it.1.is_check()).filter(|_| seed % 4 == 0) {
            game.truncate(check + 1);
        }
        let end = game[game.len() - 1].1;
        let (mut board, is_real) = (*end.board(), seed % 2 == 0);
        let mut any = |squares: SquareSet| random.choice(Vec::from_iter(squares)).unwrap();
        if !is_real {
            let (from, to) = (any(board.occupied()), any(!board.occupied()));
            let man = board.take(from).unwrap();
            board.put(to, man);
        }
        let hidden: SquareSet = (0..1 + seed % 7).map(|_| any(board.occupied())).collect();
        // Whatever is explained in this time has to be true, so a slow machine only checks less.
        let mut options = options(Duration::from_millis(200));
        options.last_moves = usize::from(end.is_check());
        let line = format!("{board} unknown={}", hidden.into_iter().join(","));
        let game = is_real.then(|| game.iter().map(|it| it.0).collect());
        Sample { game, ..sample(line, &Problem::new(board, hidden).unwrap().into(), &options) }
    })
}

/// Lines for the claims that random games seldom bring.
pub fn composed() -> impl Iterator<Item = Sample> {
    include_str!("composed.txt").lines().map(|row| {
        let line = row.split(" #").next().unwrap();
        let (query, options) = read(line);
        let sample = sample(line.to_string(), &query, &options);
        assert!(sample.explanation.is_finished, "{line}");
        sample
    })
}

/// Those of some tight games, and of a problem by Á. Molnár (Sakkélet 1996) in which White uncastles.
pub fn releases() -> impl Iterator<Item = Release> {
    let of = |game: Game| {
        let (end, monitor) = (game.end(), Monitor::default());
        let problem = Problem::new(*end.board(), SquareSet::EMPTY).unwrap().with_turn(end.turn());
        // Only the game matters, and that is known.
        let mut solution = solve(&problem, &options(Duration::from_millis(200)), &monitor);
        solution.colorings.first_mut()?.game = Some(game);
        solution.lists_all_colorings = true;
        release(&solution, Duration::MAX, &monitor)
    };
    let replayed = |line: &str| {
        let mut end = Position::initial();
        let play = |san| {
            let mv = end.parse_san(san).unwrap();
            end = end.play(mv).unwrap();
            mv
        };
        Game::replay(line.split(' ').map(play).collect()).unwrap()
    };
    let games = include_str!("../../../../fixtures/chess-core/tight-games.txt").lines();
    let games = games.filter(|line| !line.is_empty() && !line.starts_with('#')).collect_vec();
    // Most of the others are free after a move or two.
    let games = [1, 122, 123].into_iter().map(move |at| replayed(games[at]));
    let molnar = "2b4n/1ppppp2/1p2N1p1/8/7N/3RPPPB/2RRPQ1P/3K1rnk games";
    let (query, options) = read(molnar);
    games.filter_map(of).chain(sample(molnar.to_string(), &query, &options).release)
}

/// A placement, and then givens and options.
fn read(line: &str) -> (Query, Options) {
    let mut words = line.split(' ');
    let board = words.next().unwrap().parse().unwrap();
    let words = words.map(|word| word.split_once('=').unwrap_or((word, ""))).collect_vec();
    let value = |key| words.iter().find(|it| it.0 == key).map(|it| it.1);
    let missing = value("add").into_iter().flat_map(|it| it.split(',')).map(missing_man);
    let unknown = value("unknown").map_or(SquareSet::EMPTY, squares);
    let mut query = Query::with_missing(board, unknown, missing.collect()).unwrap();
    let mut options = options(Duration::from_secs(600));
    for (key, value) in words {
        match (key, value) {
            ("add" | "unknown", _) => {}
            ("games", _) => options.prove = true,
            ("facts", _) => options.facts = true,
            ("retroplay", _) => options.retroplay = true,
            ("last-moves", _) => options.last_moves = value.parse().unwrap(),
            ("castling", _) => query.problem = query.problem.with_castling(rights(value)),
            ("ep", _) => {
                let known = value.parse().map_or(EnPassant::NoCapture, EnPassant::DoubleStep);
                query.problem = query.problem.with_en_passant(known);
            }
            _ => query = query.with(given(key, value)),
        }
    }
    (query, options)
}

fn given(key: &str, value: &str) -> Given {
    match (key, value) {
        ("turn", _) => Given::Turn(side(value).unwrap()),
        ("may-castle", _) => Given::MayCastle(rights(value)),
        ("last", _) => Given::Last(value.split(',').map(pattern).collect()),
        ("unmoved", _) => Given::Unmoved(squares(value)),
        ("promoted", _) => Given::Promoted(squares(value)),
        ("original", _) => Given::Original(squares(value)),
        ("promotions", _) => Given::Promotions(value.parse().unwrap()),
        ("came-from", _) => fate(FateKind::CameFrom, value),
        ("promoted-on", _) => fate(FateKind::PromotedOn, value),
        ("captured", _) => fate(FateKind::Captured, value),
        ("fifty-moves", "yes") => Given::FiftyMoves,
        ("mate-in", _) => Given::MateIn(value.parse().unwrap()),
        ("dead", "no") => Given::Dead(Dead::No),
        ("dead", "yes") => Given::Dead(Dead::Yes),
        ("dead", "ignore") => Given::Dead(Dead::Ignore),
        _ => panic!("{key}={value}"),
    }
}

fn fate(kind: FateKind, value: &str) -> Given {
    let (man, square) = value.split(':').map(|it| it.parse().unwrap()).collect_tuple().unwrap();
    Given::Fate(Fate { kind, man, square })
}

fn side(text: &str) -> Option<Color> {
    ["w", "b"].iter().position(|it| text.starts_with(it)).map(|at| Color::ALL[at])
}

fn role(text: &str) -> Option<Role> {
    text.chars().find(char::is_ascii_uppercase).and_then(Role::from_letter)
}

fn squares(list: &str) -> SquareSet {
    match list {
        "all" => SquareSet::ALL,
        _ => list.split(',').map(|name| name.parse().unwrap()).collect(),
    }
}

fn rights(letters: &str) -> CastlingRights {
    letters.chars().filter_map(Castling::from_letter).collect()
}

/// `wK`, `?h1`, `bQa6`.
fn missing_man(text: &str) -> MissingMan {
    MissingMan { color: side(text), role: role(text), square: text[text.len() - 2..].parse().ok() }
}

/// `N`, `-`, `xQ`, `=R+`.
fn pattern(text: &str) -> MovePattern {
    let mut pattern = MovePattern::default();
    match &text[..1] {
        "-" => pattern.is_capture = Some(false),
        "x" => (pattern.is_capture, pattern.captured) = (Some(true), role(text)),
        "=" => pattern.promoted = role(text),
        _ => pattern.role = role(text),
    }
    pattern.check = text.ends_with('+').then_some(Check::Plain);
    pattern
}
