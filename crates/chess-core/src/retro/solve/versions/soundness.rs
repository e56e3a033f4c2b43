//! Whether a problem has exactly one solution, with no more work than that takes.

use crate::retro::model::{Coloring, Game, Mate, Query, Solution, Soundness};
use crate::retro::refute::Context;
use crate::retro::solve::options::Options;
use crate::retro::solve::rounds::decide;
use crate::retro::solve::solver::Solver;

/// What a solution shows.
pub fn of(solution: &Solution) -> Soundness {
    let (proved, listed) = solution.colorings.iter().map(count).fold((0, 0), add);
    match (proved, listed, solution.complete) {
        (2.., ..) => Soundness::Cooked,
        (1, 1, true) => Soundness::Sound,
        (_, 0, true) if solution.colorings.is_empty() => Soundness::NoSolution,
        _ => Soundness::Undecided,
    }
}

/// Whether nothing is left to refute, so that one game would make it sound.
pub fn lacks_only_a_game(solution: &Solution) -> bool {
    solution.complete && solution.colorings.iter().map(|it| count(it).1).sum::<usize>() <= 1
}

/// How many solutions of a coloring are proved, and how many are listed.
fn count(coloring: &Coloring) -> (usize, usize) {
    let plays = |mate: &Mate| {
        let lengths = mate
            .parts
            .iter()
            .map(|it| it.keys.len().max(it.solutions.len()) + usize::from(it.is_cut));
        lengths.max().unwrap_or(0).max(1)
    };
    let counted = |game: &Option<Game>, listed| (if game.is_some() { listed } else { 0 }, listed);
    let own = counted(&coloring.game, coloring.mates.iter().map(plays).sum::<usize>().max(1));
    if coloring.last_moves.is_empty() {
        return own;
    }
    let lines =
        coloring.last_moves.iter().map(|it| counted(&it.game, it.mate.as_ref().map_or(1, plays)));
    let lines = lines.fold((0, 0), add);
    (own.0 * lines.0, own.1 * lines.1)
}

fn add(one: (usize, usize), other: (usize, usize)) -> (usize, usize) {
    (one.0 + other.0, one.1 + other.1)
}

/// Answers a query until its soundness is decided, or up to `last_round`.
pub fn test(
    query: &Query,
    options: Options,
    last_round: u32,
    lenders: &[&Game],
    context: &Context,
) -> Solution {
    let mut search = Solver::new(query, options, context);
    search.inquiry.lenders = lenders;
    let is_open =
        |search: &Solver| of(&search.solution()) == Soundness::Undecided && !context.is_over();
    for round in 0..=last_round {
        decide(&mut search, round, |_, _| (), |_| ());
        if search.has_questions() && is_open(&search) {
            search.refute_questions(round);
            search.prove_questions(round, |_| ());
        }
        if !is_open(&search) {
            break;
        }
    }
    search.solution()
}
