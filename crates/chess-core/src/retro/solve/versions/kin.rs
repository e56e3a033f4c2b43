//! The games of versions that differ only in where one man stands.
//!
//! What cooks one of them mostly cooks the next, once that man has walked over. So two such games
//! settle most versions before a coloring is looked at.

use itertools::Itertools;

use crate::retro::model::{Coloring, Game, Solution};
use crate::retro::refute;
use crate::retro::solve::detour;
use crate::retro::solve::inquiry::Inquiry;
use crate::retro::solve::trial::accept;
use crate::{Position, Square};

/// So many walks may fail before a version is left to the search.
const MOST_FAILURES: usize = 8;

/// Each game with the square of that man, the most useful first.
#[derive(Default)]
pub struct KinGames(Vec<(Game, Square)>);

impl KinGames {
    /// Takes in the games of a version that has the man on `square`. One that was borrowed is left
    /// out, since a chain of walks would grow long.
    pub fn add(&mut self, solution: &Solution, square: Square) {
        const OPENING: usize = 20;
        for game in solution.colorings.iter().flat_map(Coloring::games) {
            let opening = game.moves().get(..OPENING);
            if self.0.iter().all(|(other, _)| other.moves().get(..OPENING) != opening) {
                self.0.insert(0, (game.clone(), square));
            }
        }
        self.0.sort_by_key(|(game, _)| game.end().is_check());
    }

    pub fn all(&self) -> Vec<&Game> {
        self.0.iter().map(|(game, _)| game).collect_vec()
    }

    /// Whether they give two solutions to the version that has the man on `square`.
    pub fn cook(&self, square: Square, inquiry: &Inquiry) -> bool {
        let Inquiry { query, options, .. } = inquiry;
        let (mut first, mut failures) = (None, 0);
        for (game, from) in self.0.iter().filter(|_| query.stipulation.is_none()) {
            let mut board = *game.end().board();
            let is_moved = board.take(*from).is_some_and(|man| board.put(square, man).is_none());
            let problem = query.problem.colored(board);
            let solution =
                Some((board, game.moves().iter().rev().take(options.last_moves).collect_vec()));
            if !is_moved
                || solution == first
                || detour::misplaced(game.end().board(), &board).is_none()
                || refute::count(&problem).is_err()
            {
                continue;
            }
            let is_goal =
                |end: &Position| *end.board() == board && problem.turn != Some(!end.turn());
            let ending = options.last_moves.max(query.last.len());
            let longer = detour::with_earlier_walk(game, ending, *from, problem.rooted(), is_goal);
            match longer.and_then(|it| accept(&problem, &it, 0, inquiry)) {
                Some(_) if first.is_some() => return true,
                Some(_) => first = solution,
                None if failures == MOST_FAILURES => break,
                None => failures += 1,
            }
        }
        false
    }
}
