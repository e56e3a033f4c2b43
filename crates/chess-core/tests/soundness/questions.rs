//! What the solver is asked about the end of a game, and what it may not rule out.

use chess_core::retro::{Coloring, EnPassant, Options, Problem, solve};
use chess_core::{Move, Position, SquareSet};
use fastrand::Rng;

use super::budget::within;

/// What the solver is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Whether the position is legal, with turn, castling rights and en passant all given.
    Exact,
    /// The same with none of them given.
    Diagram,
    /// For the colors of six men, with nothing else given.
    Colors,
    /// For the last move.
    LastMove,
}

/// What came of a question.
pub enum Outcome {
    /// The search ended by itself, and the truth stands.
    Answered,
    /// The steps ran out first, so a rule that needs more was not put to the test.
    Unfinished,
    /// The solver ruled out what really happened, when asked this.
    Wrong(String),
}

impl Question {
    pub fn ask(self, game: &[(Move, Position)], steps: u64, rng: &mut Rng) -> Outcome {
        let &(played, position) = game.last().unwrap();
        let board = *position.board();
        let mut options = refuting();
        options.last_moves = usize::from(self == Question::LastMove);
        let hidden = match self {
            Question::Colors => rng.choose_multiple(board.occupied(), 6).into_iter().collect(),
            _ => SquareSet::EMPTY,
        };
        let problem = match self {
            Question::Exact | Question::LastMove => exact(&position),
            Question::Diagram | Question::Colors => Problem::new(board, hidden).unwrap(),
        };
        let (solution, has_ended) =
            within(steps, options, |options, monitor| solve(&problem, options, monitor));
        let is_true = |coloring: &Coloring| {
            let mut last_moves = coloring.last_moves.iter().map(|line| line.moves[0].mv);
            coloring.board == board
                && coloring.turn.is_none_or(|turn| turn == position.turn())
                && (options.last_moves == 0 || last_moves.any(|mv| mv == played))
        };
        match (solution.colorings.iter().any(is_true), solution.complete) {
            (false, true) => Outcome::Wrong(format!("after {played}, hiding {hidden:?}")),
            (true, true) if has_ended => Outcome::Answered,
            _ => Outcome::Unfinished,
        }
    }
}

/// Options that cut no list and look for no game.
pub fn refuting() -> Options {
    let mut options = Options::default();
    (options.prove, options.max) = (false, usize::MAX);
    options
}

fn exact(position: &Position) -> Problem {
    let problem = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
    let en_passant = position.en_passant().map_or(EnPassant::NoCapture, EnPassant::DoubleStep);
    problem
        .with_turn(position.turn())
        .with_castling(position.castling())
        .with_en_passant(en_passant)
}
