//! Seeded games in styles that lean toward what retrograde rules get wrong.

use chess_core::{Color, Move, Position, Rank, Role, Square, attacks};

/// How much a player likes a move.
type Taste = fn(&Position, Move) -> f64;

/// Each style with its name.
pub const STYLES: [(&str, Taste); 11] = [
    ("uniform", |_, _| 1.0),
    ("few captures", |_, mv| if mv.captured().is_some() { 0.01 } else { 1.0 }),
    ("many captures", |_, mv| if mv.captured().is_some() { 20.0 } else { 1.0 }),
    ("promotions", |_, mv| match (mv.role(), mv.captured()) {
        (Role::Pawn, Some(Role::Pawn)) => 20.0,
        (Role::Pawn, Some(_)) => 0.3,
        (Role::Pawn, None) => 5.0,
        (_, captured) => {
            if captured.is_some() {
                0.002
            } else {
                1.0
            }
        }
    }),
    ("pawns take officers", |_, mv| match (mv.role(), mv.captured()) {
        (Role::Pawn, Some(Role::Pawn)) => 0.01,
        (Role::Pawn, captured) => {
            if captured.is_some() {
                100.0
            } else {
                0.2
            }
        }
        (_, captured) => {
            if captured.is_some() {
                0.001
            } else {
                1.0
            }
        }
    }),
    ("castling and en passant", |position, mv| match mv {
        Move::Castle(_) | Move::EnPassant { .. } => 100.0,
        _ if position
            .castling()
            .iter()
            .any(|right| [right.king_from(), right.rook_from()].contains(&mv.from())) =>
        {
            0.02
        }
        _ if mv.role() == Role::Pawn && height(position, mv.to()) >= Rank::Fourth => 3.0,
        _ => 1.0,
    }),
    ("locked pawns", |_, mv| match (mv.role(), mv.captured()) {
        (Role::Pawn, None) => 10.0,
        (Role::Pawn, Some(_)) | (_, Some(Role::Pawn)) => 0.001,
        _ => 1.0,
    }),
    ("pawns stay home", |position, mv| match (mv.role(), mv.captured()) {
        (Role::Pawn, Some(_)) => 3.0,
        (Role::Pawn, None) if height(position, mv.to()) == Rank::Third => 0.02,
        (Role::Pawn, None) => 0.001,
        (_, captured) => {
            if captured.is_some() {
                0.2
            } else {
                1.0
            }
        }
    }),
    ("invasion", |position, mv| match (mv.role(), mv.captured()) {
        (Role::Pawn, _) if height(position, mv.from()) == Rank::Second => 0.05,
        (_, Some(Role::Pawn)) => 0.01,
        (Role::King, _) if mv.from().rank() != mv.to().rank() => {
            2f64.powi(height(position, mv.to()) as i32)
        }
        _ => 1.6f64.powi(height(position, mv.to()) as i32),
    }),
    ("huddle", |position, mv| {
        let others = position.board().occupied().without(mv.from());
        let company = |square| {
            (attacks::king(square) & others).len() as i32 - attacks::king(square).len() as i32
        };
        let appetite = if mv.captured().is_some() { 0.05 } else { 1.0 };
        appetite * 3f64.powi(company(mv.to()) - company(mv.from()))
    }),
    ("checks", |position, mv| {
        let checks =
            position.play(mv).map_or(0, |after| after.board().checkers(after.turn()).len());
        [1.0, 10.0, 1000.0][checks] * if mv.captured().is_some() { 0.2 } else { 1.0 }
    }),
];

fn height(position: &Position, square: Square) -> Rank {
    square.rank().relative_to(position.turn())
}

/// The moves of a game, each with the position after it.
pub type Played = Vec<(Move, Position)>;

/// One game. Each side's style follows from the seed.
pub fn game(seed: u64) -> Played {
    let mut rng = fastrand::Rng::with_seed(seed);
    let white = seed as usize % STYLES.len();
    let black = if rng.bool() { white } else { rng.usize(..STYLES.len()) };
    let (mut game, plies) = (Played::new(), rng.usize(10..300));
    play_on(&mut game, plies, &mut rng, |position, mv| {
        STYLES[[white, black][usize::from(position.turn() == Color::Black)]].1(position, mv)
    });
    game
}

/// Adds up to so many `plies` to a game, each as likely as `taste` makes it.
pub fn play_on(
    game: &mut Played,
    plies: usize,
    rng: &mut fastrand::Rng,
    taste: impl Fn(&Position, Move) -> f64,
) {
    let mut position = game.last().map_or(Position::initial(), |&(_, end)| end);
    for _ in 0..plies {
        // An exponential race picks each move in proportion to its weight.
        let racers = position
            .legal_moves()
            .into_iter()
            .map(|mv| (-rng.f64().ln() / taste(&position, mv), mv));
        let Some((_, mv)) = racers.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        position = position.play(mv).unwrap();
        game.push((mv, position));
    }
}
