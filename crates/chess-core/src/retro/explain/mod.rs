//! Why an answer is as it is: the deductions, and their words.
//!
//! Every step supposes the opposite of its conclusion and refutes that with the rules of the search
//! itself. The solution only tells which conclusions are worth trying.

mod balance;
mod blame;
mod cage_moves;
mod cases;
mod checks;
mod clusters;
mod consequences;
mod contrast;
mod decoding;
mod direct;
mod evidence;
mod excluded;
mod explainer;
mod failures;
mod findings;
mod main_line;
mod mate_tries;
mod narration;
mod near_miss;
mod pawn_splits;
mod premise;
mod reasons;
mod rebus;
mod recall;
mod release;
mod retractions;
mod smallest_cage;
mod step;
mod supposition;
mod sweep;

use std::time::Duration;

use itertools::Itertools;

pub use self::balance::{Consequence, ExactBalance, PawnSplit, SplitFlaw};
pub use self::contrast::{Contrast, contrast};
pub use self::decoding::{Decoding, FailedPlacements, Inference};
use self::explainer::Explainer;
pub use self::narration::Narrator;
pub use self::premise::Premise;
use self::reasons::Kind;
pub use self::reasons::{
    BlockedMan, Cage, Case, Evidence, Exclusions, FailedMoves, HistoryFailure, MoveCount, NearMiss,
    Obstruction, PawnRoute, PromotedMen, Remedy, Try,
};
use self::recall::{LAST_ROUND, Recall};
pub use self::release::{
    Cause, Chain, Cook, Deviation, Exposure, Flaw, Link, PastMan, PastMove, PawnDeed, Release,
    Wait, cooks, release,
};
pub use self::step::{
    Argument, Conclusion, Explanation, MateTry, Retractions, Step, Tally, Tries, TryFlaw,
};
use crate::retro::model::{Given, Problem, Query, Solution, Verdict};
use crate::retro::refute::Context;
use crate::retro::work::Monitor;
use crate::{Board, Color, Move, Role, Square, SquareSet};

/// More cases or moves than these are not told one by one.
const FEW: usize = 4;

/// What to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The color of each settled man, and the turn.
    Diagram,
    /// The color of the man on this square. There are no steps if it is given or not settled.
    /// If men are missing, it is how they can be added, and in a rebus what his letter and its case mean.
    Man(Square),
    /// The diagram, and then for each listed coloring all else that the solution says of it: the
    /// turn, the rights that a mate goes by, the facts, the last moves and the retro-play.
    Answer,
    /// As [`Topic::Diagram`], but quicker: it does not look for the obstacle behind a search.
    Outline,
}

/// Explains the `solution` that [`solve`](super::solve()) gave for `problem`, or that
/// [`answer`](super::answer) gave for a query about it. If that has no coloring, it tells why,
/// whatever the topic, and first which givens decide. Whether the turn alone does is part of
/// [`Topic::Answer`]. Of illegal clusters, it gives each one's [refutation](Explanation::refutation).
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
    let context = Context::new(time_limit, monitor);
    let (recall, mut steps) = (Recall::new(solution, &context), Vec::new());
    let query = Query { problem: *problem, ..solution.query.clone() };
    let finished = match (solution.verdict(), &solution.clusters) {
        (_, Some(listed)) => clusters::refutations((listed, problem), &recall, &mut steps),
        (Verdict::None, _) => none(&query, topic, &recall, &mut steps),
        _ => some(&query, topic, &recall, &mut steps),
    };
    Recall { is_thorough: topic != Topic::Outline, ..recall }.complete_steps(&mut steps);
    Explanation { topic, steps, is_finished: finished.is_some() }
}

/// Why no coloring is listed.
fn none(query: &Query, topic: Topic, recall: &Recall, steps: &mut Vec<Step>) -> Option<()> {
    if recall.solution.without_mate > 0 {
        *steps = findings::lost_rights(query, recall);
        if topic == Topic::Answer && query.is_one_position() && findings::has_tries(query) {
            steps.extend(mate_tries::steps(&query.problem, None, recall)?);
        } else {
            steps.push(Step::new(&query.problem, Conclusion::NoOtherMate, Argument::NoMate));
        }
        return Some(());
    }
    // The reason comes first in time, so that it is there whatever the rest takes.
    let finished = illegal(query, recall, steps);
    // Most positions come with a turn, and a game for the other costs ten times their refutation.
    if topic != Topic::Answer && matches!(premise::of(query)[..], [Premise::Given(Given::Turn(_))])
    {
        return finished;
    }
    let (weaker, blame) = blame::find(query, topic, recall);
    if let Some(weaker) = &weaker {
        let (fewer, mut plainer) =
            (Recall { last: &weaker.last, round: LAST_ROUND, ..*recall }, Vec::new());
        if illegal(weaker, &fewer, &mut plainer).is_some() {
            *steps = plainer;
        }
    }
    steps.splice(..0, blame);
    finished
}

fn illegal(query: &Query, recall: &Recall, steps: &mut Vec<Step>) -> Option<()> {
    if let Some(letters) = &query.rebus {
        return rebus::decode((letters, &query.problem), Topic::Diagram, recall, steps);
    }
    if !query.missing.is_empty() {
        steps.push(findings::added_men(query, recall)?);
        return Some(());
    }
    let mut explainer = Explainer::new(&query.problem, recall);
    let finished = explainer.refute();
    steps.extend(explainer.steps);
    finished
}

/// Why those that are listed are as they are.
fn some(query: &Query, topic: Topic, recall: &Recall, steps: &mut Vec<Step>) -> Option<()> {
    let mut explainer = Explainer::new(&query.problem, recall);
    let finished = match (topic, &query.rebus) {
        (_, Some(letters)) => rebus::decode((letters, &query.problem), topic, recall, steps),
        (Topic::Man(square), _) if query.problem.color_at(square).is_some() => Some(()),
        _ if !query.missing.is_empty() => {
            findings::added_men(query, recall).map(|it| steps.push(it))
        }
        (Topic::Man(square), _) => explainer.settle(square),
        (Topic::Diagram | Topic::Answer | Topic::Outline, _) => explainer.settle_all(),
    };
    steps.extend(explainer.steps);
    if topic == Topic::Answer {
        findings::of_colorings(&explainer.known, recall, steps)?;
    }
    finished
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

/// Each of the `men` whose color is unknown, in each color. The kings go together, first.
fn choices(problem: &Problem, men: SquareSet) -> Vec<Board> {
    let kings = problem.board.by_role(Role::King) & problem.unknown;
    let groups =
        [kings].into_iter().chain((problem.unknown - kings).into_iter().map(SquareSet::of));
    let colored = |(group, color): (SquareSet, Color)| {
        Some(only(with_color(problem, group.first()?, color).board, group))
    };
    let wanted = groups.filter(|group| group.intersects(men));
    wanted.cartesian_product(Color::ALL).filter_map(colored).collect()
}

/// A problem, supposing that a man has a color. That of one king gives that of the other.
fn with_color(problem: &Problem, man: Square, color: Color) -> Problem {
    let kings = problem.board.by_role(Role::King);
    let other = kings.without(man).first().filter(|_| kings.contains(man));
    other.into_iter().fold(problem.supposing(man, color), |it, king| it.supposing(king, !color))
}

/// The men of a board who stand on some `squares`.
fn only(mut board: Board, squares: SquareSet) -> Board {
    for man in board.occupied() - squares {
        board.take(man);
    }
    board
}

/// The men of several boards on one.
fn men_of<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Board {
    let mut all = Board::EMPTY;
    for (square, man) in boards.into_iter().flat_map(|board| board.men_on(SquareSet::ALL)) {
        all.put(square, man);
    }
    all
}

/// How many moves there are, if those between the same two squares count as one.
fn routes(moves: impl Iterator<Item = Move>) -> usize {
    moves.map(|mv| (mv.from(), mv.to())).unique().count()
}
