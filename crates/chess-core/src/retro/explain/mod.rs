//! Why each man has his color.
//!
//! Every step supposes the opposite of its conclusion and refutes that with the rules of the search
//! itself. The solution only tells which conclusions are worth trying.

mod annotate;
mod budget;
mod chain;
mod checks;
mod details;
mod glance;
mod kind;
mod ledger;
mod promoted;
mod recall;
mod search;
mod split;
mod step;

use std::time::Duration;

use self::chain::Chain;
pub use self::details::{Account, Budget, Details, Errand, Hindrance, MoveCount, Promoted, Thrift};
use self::recall::Recall;
pub use self::step::{Argument, Case, Conclusion, Explanation, Step, Tally};
use crate::retro::model::{Problem, Solution, Verdict};
use crate::retro::refute::Context;
use crate::retro::work::Monitor;
use crate::{Board, Square, SquareSet};

/// What to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The color of each settled man, and the turn.
    Diagram,
    /// The color of the man on this square. There are no steps if it is given or not settled.
    Man(Square),
}

/// Explains the `solution` that [`solve`](super::solve()) gave for `problem`. If that has no coloring,
/// it tells why, whatever the topic.
///
/// Steps that need no search are found even when the time is up or the monitor is stopped.
///
/// ```
/// use chess_core::retro::{explain, solve, Argument, Conclusion, Monitor, Options, Problem, Topic};
/// use chess_core::SquareSet;
///
/// // The rook on b8 checks already, and no move gives check with a knight as well.
/// let knight = "c7".parse().unwrap();
/// let board = "kR6/2N5/8/8/8/8/8/7K".parse().unwrap();
/// let problem = Problem::new(board, SquareSet::of(knight)).unwrap();
/// let (options, monitor) = (Options::default(), Monitor::default());
/// let solution = solve(&problem, &options, &monitor);
///
/// let explanation = explain(&problem, &solution, Topic::Man(knight), options.time_limit, &monitor);
/// let [step] = &explanation.steps[..] else { panic!() };
/// assert_eq!(step.conclusion, Conclusion::Colors("8/2n5/8/8/8/8/8/8".parse().unwrap()));
/// assert_eq!(step.argument, Argument::Checks(SquareSet::of("b8".parse().unwrap())));
/// ```
pub fn explain(
    problem: &Problem,
    solution: &Solution,
    topic: Topic,
    time_limit: Duration,
    monitor: &Monitor,
) -> Explanation {
    let recall = Recall { solution, context: Context::new(time_limit, monitor) };
    let mut chain = Chain::new(problem, &recall);
    let finished = match topic {
        _ if solution.verdict() == Verdict::None => chain.refute(),
        Topic::Diagram => chain.settle_all(),
        Topic::Man(square) => chain.settle(square),
    };
    let mut steps = chain.steps;
    steps.iter_mut().for_each(|step| annotate::step(step, &recall.context));
    Explanation { steps, is_finished: finished.is_some() }
}

/// A problem, supposing that some men have the colors that they have on the board `men`.
fn supposing(problem: &Problem, men: &Board) -> Problem {
    men.men_on(SquareSet::ALL).fold(*problem, |it, (square, man)| it.supposing(square, man.color()))
}

/// A problem, supposing that each of them has the other color.
fn opposite(problem: &Problem, men: &Board) -> Problem {
    men.men_on(SquareSet::ALL)
        .fold(*problem, |it, (square, man)| it.supposing(square, !man.color()))
}

/// The men of several boards on one.
fn men_of<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Board {
    let mut all = Board::EMPTY;
    for (square, man) in boards.into_iter().flat_map(|board| board.men_on(SquareSet::ALL)) {
        all.put(square, man);
    }
    all
}
