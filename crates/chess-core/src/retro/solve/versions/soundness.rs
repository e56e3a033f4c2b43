//! Whether a problem has exactly one solution, with no more work than that takes.

use itertools::Itertools;

use crate::retro::model::{Coloring, Game, Mate, Problem, Solution, Soundness};
use crate::retro::refute;
use crate::retro::solve::detour::Difference;
use crate::retro::solve::inquiry::Inquiry;
use crate::retro::solve::rounds::decide;
use crate::retro::solve::solver::Solver;
use crate::retro::solve::trial::Trial;
use crate::{Board, Color};

/// The colorings that are tried before a version is left to the search. With none, the versions take
/// 80% longer; with 3, 14%.
const MOST_GUESSES: usize = 12;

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

/// Two solutions of a version, if it has them in the colors of known games. What cooks one version
/// mostly cooks the next, so most need no search through their colorings.
pub fn known_cooks(inquiry: &Inquiry) -> Option<[Game; 2]> {
    let (Inquiry { query, options, .. }, known) = (inquiry, inquiry.known_games?);
    (query.stipulation.is_none() && query.missing.is_empty()).then_some(())?;
    let guesses = known.boards().flat_map(|board| colored_like(&query.problem, board));
    let guesses = guesses.sorted_by_key(|(size, _)| *size).map(|(_, it)| it);
    let guesses = guesses.unique_by(|it| it.board).filter(|it| refute::count(it).is_ok());
    let ending = |game: &Game| game.moves()[game.moves().len() - options.last_moves..].to_vec();
    let solutions = |coloring| {
        let trial = Trial::untested(coloring);
        let games = trial.borrowed(known, options.last_moves, inquiry).unique_by(ending);
        games.take(if options.last_moves == 0 { 1 } else { 2 }).collect_vec()
    };
    guesses.take(MOST_GUESSES).flat_map(solutions).next_array()
}

/// The colorings that agree with a `model` but for one man, and that walks may lead to from there;
/// each with how many.
fn colored_like(problem: &Problem, model: &Board) -> Vec<(usize, Problem)> {
    let men = model.men_on(problem.unknown);
    let men = men.filter(|(square, man)| problem.board.by_role(man.role()).contains(*square));
    let known = men.fold(*problem, |it, (square, man)| it.supposing(square, man.color()));
    let colorings = match known.unknown.into_iter().at_most_one() {
        Ok(None) => vec![known],
        Ok(Some(man)) => Color::ALL.map(|color| known.supposing(man, color)).to_vec(),
        Err(_) => Vec::new(),
    };
    let sized =
        |it: Problem| Some((Difference::between(model, &it.board)?.size(), it.colored(it.board)));
    colorings.into_iter().filter_map(sized).collect()
}

/// Answers a query until its soundness is decided, or up to `last_round`.
pub fn test(inquiry: &Inquiry, last_round: u32) -> Solution {
    let mut search = Solver::new(inquiry.query, inquiry.options, inquiry.context);
    search.inquiry.known_games = inquiry.known_games;
    let is_open =
        |search: &Solver| of(&search.solution()) == Soundness::Undecided && !inquiry.is_over();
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
