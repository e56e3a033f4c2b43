//! A cook in a few moves: the end of its proof game, back to where the position is released.

use std::time::Duration;

use itertools::Itertools;

use super::point::ChainNarrator;
use super::{Release, inventory};
use crate::retro::model::Solution;
use crate::retro::refute::Context;
use crate::retro::solve::{Backwards, track, with_short_release};
use crate::retro::words::english::{joined, sentence};
use crate::retro::words::{Letters, Paragraph};
use crate::retro::work::Monitor;

/// Whoever gets more solutions than these has asked for a list, and found no cook.
const MOST_COLORINGS: usize = 20;
const MOST_LAST_MOVES: usize = 4;
/// So many games are searched for a shorter release, if theirs has more single moves than these.
const MOST_SHORTENED: usize = 4;
const SHORT_ENOUGH: usize = 2;

/// How one of several solutions comes about. It is read off the proof game, so it is an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cook {
    /// The index of its coloring.
    pub coloring: usize,
    /// If it is one of that coloring's several sequences of last moves, the index of that.
    pub last_moves: Option<usize>,
    /// The end of its game. Its length may be 0, and it claims nothing of other games.
    pub release: Release,
}

/// Where two or more colorings are proved, or last moves of one, tells for each how it is released.
/// A game of the `solution` gives way to one that gets there sooner, if a short search finds one.
///
/// ```
/// use chess_core::retro::words::Letters;
/// use chess_core::retro::{cooks, solve, Monitor, Options, Problem};
/// use chess_core::SquareSet;
///
/// // After Raymond Smullyan: the double check comes about alike, whoever has the knight.
/// let board = "7N/8/8/1r1b4/B7/2K5/8/3k4".parse().unwrap();
/// let problem = Problem::new(board, SquareSet::of("h8".parse().unwrap())).unwrap();
/// let (options, monitor) = (Options::default(), Monitor::default());
/// let mut solution = solve(&problem, &options, &monitor);
///
/// let [_, cook] = &cooks(&mut solution, options.time_limit, &monitor)[..] else { panic!() };
/// assert!(cook.told(Letters::En).unwrap().text.contains("-1.Kb3xPc3+ b4xPc3ep+ -2.c2-c4"));
/// ```
pub fn cooks(solution: &mut Solution, time_limit: Duration, monitor: &Monitor) -> Vec<Cook> {
    let (context, mut all, mut shortened) = (Context::new(time_limit, monitor), Vec::new(), 0);
    for (index, last_moves) in rivals(solution) {
        let (mut query, coloring) = (solution.query.clone(), &mut solution.colorings[index]);
        let problem = query.problem.colored(coloring.board);
        let (game, asked) = match last_moves.map(|at| &mut coloring.last_moves[at]) {
            Some(line) => (&mut line.game, &line.moves[..]),
            None => (&mut coloring.game, &[][..]),
        };
        let Some(game) = game else { continue };
        let length = Backwards::new(&problem, game).release();
        // A mate may rest on rights that only this game is known to keep.
        if length.is_none_or(|it| it > asked.len() + SHORT_ENOUGH)
            && shortened < MOST_SHORTENED
            && query.stipulation.is_none()
        {
            let earlier = query.last.split_off(asked.len().min(query.last.len()));
            query.last = asked.iter().map(|&it| it.into()).chain(earlier).collect();
            *game = with_short_release(&query, game, &context);
            shortened += 1;
        }
        let position = problem.with_turn(game.end().turn());
        let game = Backwards::new(&problem, game);
        let release = game.release().and_then(|it| Release::new(position, &game, it, 0, &context));
        let release = release.filter(|it| last_moves.is_none() || it.length > asked.len());
        all.extend(release.map(|release| Cook { coloring: index, last_moves, release }));
    }
    all
}

/// The solutions that have a game and are not the only ones.
fn rivals(solution: &Solution) -> Vec<(usize, Option<usize>)> {
    let colorings = solution.colorings.iter().positions(|it| it.game.is_some()).collect_vec();
    let of_coloring = |&index: &usize| {
        let lines = &solution.colorings[index].last_moves;
        let mut proved = lines.iter().positions(|it| it.game.is_some()).collect_vec();
        if proved.len() < 2 {
            return Vec::from_iter((colorings.len() > 1).then_some((index, None)));
        }
        if proved.len() > MOST_LAST_MOVES {
            let tracks = |&at: &usize| lines[at].moves.iter().map(|it| track(it.mv)).collect_vec();
            proved = proved.into_iter().unique_by(tracks).collect();
        }
        proved.into_iter().take(MOST_LAST_MOVES).map(|at| (index, Some(at))).collect()
    };
    colorings.iter().take(MOST_COLORINGS).flat_map(of_coloring).collect()
}

impl Cook {
    /// In English: the retractions that release it, or if none is needed, the captures and promotions
    /// if they are few.
    pub fn told(&self, letters: Letters) -> Option<Paragraph> {
        let Release { moves, length, chain, .. } = &self.release;
        let names = self.release.names(letters);
        let Some(last) = length.checked_sub(1) else {
            let captures = sentence(&inventory::example(names.diagram, moves)?);
            return Some(format!("Nothing is locked. {captures}").into());
        };
        let (written, effect) = (self.release.written(0..*length, letters), self.release.effect());
        let causes = ChainNarrator::new(names).sentences(chain, Some(last));
        Some(joined([format!("{written} {effect}."), causes], " ").into())
    }
}
