//! Games that steer toward endings in which few moves can be taken back.
//!
//! They owe nothing to the engine, so they can reach a position that it has always got wrong.

use chess_core::{Board, Color, Move, Piece, Position, Rank, Role, Square, SquareSet, attacks};
use fastrand::Rng;

use crate::games::{self, Played};

/// What both players of one game are after.
struct Aim {
    /// How much they mind each side's room.
    pressure: [f64; 2],
    /// Where the kings and officers gather, and how hard it draws them.
    corner: Square,
    pull: f64,
    /// How much they like a capture, and a pawn's first move.
    appetite: f64,
    daring: f64,
}

impl Aim {
    fn random(rng: &mut Rng) -> Aim {
        Aim {
            pressure: [0.3 + 2.0 * rng.f64(), 0.3 + 2.0 * rng.f64()],
            corner: rng.choice(["a1", "h1", "a8", "h8"]).unwrap().parse().unwrap(),
            pull: 2.0 * rng.f64(),
            appetite: (-12.0 * rng.f64()).exp(),
            daring: (-10.0 * rng.f64()).exp(),
        }
    }

    fn taste(&self, position: &Position, mv: Move) -> f64 {
        let (mover, mut board) = (position.turn(), *position.board());
        // Only an estimate is needed, so castling leaves the rook where he is.
        board.take(mv.from());
        board.put(mv.to(), mv.promoted().unwrap_or(mv.role()).of(mover));
        let rooms = Color::ALL.into_iter().zip(self.pressure).map(|(color, pressure)| {
            pressure * (room(&board, color) - room(position.board(), color))
        });
        let liking = match mv.role() {
            Role::Pawn if mv.from().rank().relative_to(mover) == Rank::Second => self.daring,
            Role::Pawn => 1.0,
            _ => (self.pull * (self.distance(mv.from()) - self.distance(mv.to()))).exp(),
        };
        liking * mv.captured().map_or(1.0, |_| self.appetite) * (-rooms.sum::<f64>()).exp()
    }

    fn distance(&self, square: Square) -> f64 {
        let files = square.file().index().abs_diff(self.corner.file().index());
        let ranks = square.rank().index().abs_diff(self.corner.rank().index());
        (files as f64).hypot(ranks as f64)
    }
}

/// Grows with the empty squares from which a side's men can have made a single step.
fn room(board: &Board, color: Color) -> f64 {
    let squares = |(square, man): (Square, Piece)| match man.role() {
        Role::Pawn => 0.0,
        _ => ((attacks::of(man, square, SquareSet::ALL) - board.occupied()).len() as f64).sqrt(),
    };
    board.men_on(board.by_color(color)).map(squares).sum()
}

/// Adds up to so many `plies` that cramp a game.
pub fn play_on(game: &mut Played, plies: usize, rng: &mut Rng) {
    let aim = Aim::random(rng);
    games::play_on(game, plies, rng, |position, mv| aim.taste(position, mv));
}

/// The opening of a game in one of the styles, and then such moves.
pub fn game(seed: u64) -> Played {
    let (mut game, mut rng) = (games::game(seed), Rng::with_seed(!seed));
    game.truncate(rng.usize(..100));
    play_on(&mut game, rng.usize(40..200), &mut rng);
    game
}
