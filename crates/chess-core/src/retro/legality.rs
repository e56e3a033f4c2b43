//! The plainest questions: can a game reach this position, and can it go on to a mate?

use std::time::Duration;

use crate::retro::dead::Helpmates;
use crate::retro::explain::{Argument, Topic, explain};
use crate::retro::model::{Death, EnPassant, Game, Problem, Reason, Solution, Verdict};
use crate::retro::solve::{Options, solve};
use crate::retro::work::{Deadline, Halt, LAST_ROUND, Limit, Monitor};
use crate::{Move, Position, SquareSet};

/// Whether a game can reach a position. See [`Position::legality`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legality {
    /// This game does.
    Legal(Game),
    /// None does, for this reason.
    Illegal(Reason),
    /// Neither was shown in the time. The position may be legal or illegal.
    Undecided,
}

/// Whether some series of legal moves leads to a mate. See [`Position::deadness`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deadness {
    /// These moves do. A checkmate needs none.
    Alive(Vec<Move>),
    /// None does, for this reason.
    Dead(Death),
    /// Neither was shown in the time.
    Undecided,
}

impl Position {
    /// Looks for a mate that both sides help to bring about, and for a reason why there is none. It
    /// uses one core and up to 100 MB.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use chess_core::retro::{Deadness, Death};
    /// use chess_core::Position;
    ///
    /// let deadness = |fen: &str| fen.parse::<Position>().unwrap().deadness(Duration::from_secs(60));
    /// assert_eq!(deadness("k7/8/8/8/8/8/8/KN6 w - -"), Deadness::Dead(Death::Material));
    /// // A king in the corner can be hemmed in by his own knight.
    /// assert!(matches!(deadness("kn6/8/8/8/8/8/8/KN6 w - -"), Deadness::Alive(_line)));
    /// ```
    pub fn deadness(&self, time_limit: Duration) -> Deadness {
        let monitor = Monitor::default();
        let helpmates = Helpmates::new(Deadline::after(time_limit, &monitor));
        for round in 0..=LAST_ROUND {
            match helpmates.find(self, round) {
                Ok(line) => return Deadness::Alive(line),
                Err(Halt::Refuted(death)) => return Deadness::Dead(death),
                Err(Halt::GaveUp(Limit::Time)) => break,
                Err(Halt::GaveUp(Limit::Steps | Limit::Memory)) => {}
            }
        }
        Deadness::Undecided
    }

    /// Looks for a game that reaches this position, and for a reason why none can, on all cores.
    ///
    /// The turn and the castling rights are exact. An en passant square means that the last move
    /// was that double step, and none means that no such capture is legal now. The counters are
    /// ignored. A dead position ends a game, so the one before the last move has to be alive. To leave any of these open,
    /// to ignore dead positions or to stop the search, use [`solve`](super::solve()).
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use chess_core::retro::Legality;
    /// use chess_core::Position;
    ///
    /// let legality = |fen: &str| fen.parse::<Position>().unwrap().legality(Duration::from_secs(60));
    /// let array = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    /// // The knights let a rook out and back, but nobody can lose a tempo.
    /// assert!(matches!(legality(&format!("{array} w Kkq -")), Legality::Legal(_game)));
    /// assert!(matches!(legality(&format!("{array} b KQkq -")), Legality::Illegal(_reason)));
    /// ```
    pub fn legality(&self, time_limit: Duration) -> Legality {
        let problem = Problem::new(*self.board(), SquareSet::EMPTY)
            .expect("a position has one king of each color")
            .with_turn(self.turn())
            .with_castling(self.castling())
            .with_en_passant(self.en_passant().map_or(EnPassant::NoCapture, EnPassant::DoubleStep));
        let options = Options { time_limit, ..Options::default() };
        let solution = solve(&problem, &options, &Monitor::default());
        if solution.verdict() == Verdict::None {
            return reason(&problem, &solution, time_limit)
                .map_or(Legality::Undecided, Legality::Illegal);
        }
        let game = solution.colorings.into_iter().find_map(|coloring| coloring.game);
        game.map_or(Legality::Undecided, Legality::Legal)
    }
}

/// With all colors and the turn given, an explanation has a single case.
fn reason(problem: &Problem, solution: &Solution, time_limit: Duration) -> Option<Reason> {
    let mut explanation =
        explain(problem, solution, Topic::Diagram, time_limit, &Monitor::default());
    match explanation.steps.pop()?.argument {
        Argument::Rule(case) => Some(case.reason),
        Argument::Cases(mut cases) => Some(cases.pop()?.reason),
        _ => None,
    }
}
