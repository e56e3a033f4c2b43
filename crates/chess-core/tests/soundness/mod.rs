//! Asks the solver about positions that a game really reached. None may be refuted.

use std::time::Duration;

use chess_core::retro::{EnPassant, Monitor, Options, Problem, Solution, solve};
use chess_core::{Move, Position, SquareSet};

/// What the solver is asked.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// Whether the position is legal, with turn, castling rights and en passant all given.
    Exact,
    /// For the colors of a few men, with nothing else given.
    Colors,
    /// For the last move.
    LastMove,
}

/// Describes the failure if the solver rules out what really happened. Otherwise tells whether it
/// listed that, which it may fail to do when the clock cuts a list short.
pub fn check(
    question: Question,
    (played, position): (Move, Position),
    rng: &mut fastrand::Rng,
) -> Result<bool, String> {
    let board = *position.board();
    let mut options = Options::default();
    (options.prove, options.max, options.time_limit) =
        (false, usize::MAX, Duration::from_millis(200));
    let problem = match question {
        Question::Exact => exact(&position),
        Question::Colors => {
            let hidden = rng.choose_multiple(board.occupied(), 6);
            Problem::new(board, hidden.into_iter().collect()).unwrap()
        }
        Question::LastMove => {
            options.last_moves = 1;
            exact(&position)
        }
    };
    let Solution { colorings, complete, .. } = solve(&problem, &options, &Monitor::default());
    let is_listed = colorings.iter().any(|coloring| {
        let mut last_moves = coloring.last_moves.iter().map(|line| line.moves[0].mv);
        coloring.board == board
            && coloring.turn.is_none_or(|turn| turn == position.turn())
            && (options.last_moves == 0 || last_moves.any(|mv| mv == played))
    });
    if is_listed || !complete {
        Ok(is_listed)
    } else {
        Err(format!("{question:?} refuted after {played:?}: {position:?}"))
    }
}

fn exact(position: &Position) -> Problem {
    let problem = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
    let en_passant = position.en_passant().map_or(EnPassant::NoCapture, EnPassant::DoubleStep);
    problem
        .with_turn(position.turn())
        .with_castling(position.castling())
        .with_en_passant(en_passant)
}
