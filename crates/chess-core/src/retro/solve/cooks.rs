//! A game for a cook that comes to the point.
//!
//! The prover takes the first way out of a position that it finds, with whatever uncaptures. Other
//! seeds often find a far shorter one, which no shortcut within the first game would.

use super::inquiry::Inquiry;
use super::options::Options;
use super::release::Backwards;
use super::trial::Trial;
use crate::retro::model::{Game, Problem, Query};
use crate::retro::refute::Context;

/// They make the lines of tight cooks 26% shorter.
const SEEDS: u64 = 2;
/// A game that is harder to find than this is not looked for again. Round 0 alone gains 12%.
const LAST_ROUND: u32 = 2;

/// A game that fits the query and reaches a colored `problem`, if one is easy to find.
pub(crate) fn another_game(query: &Query, problem: Problem, context: &Context) -> Option<Game> {
    let inquiry = Inquiry::new(query, Options::default(), context);
    let mut trial = Trial::untested(problem);
    (0..=LAST_ROUND).for_each(|round| trial.prove(round, &inquiry));
    trial.game.map(|game| *game)
}

/// Of this `game` and a few others that fit the query and reach its board, the one whose release is
/// shortest.
pub(crate) fn with_short_release(query: &Query, game: &Game, context: &Context) -> Game {
    let problem = query.problem.colored(*game.end().board()).with_turn(game.end().turn());
    let another = |seed| another_game(query, problem, &context.clone().with_seed(seed));
    let length = |game: &Game| Backwards::new(&problem, game).release().unwrap_or(usize::MAX);
    let shorter = |best: Game, other: Game| std::cmp::min_by_key(best, other, length);
    (1..=SEEDS).map_while(another).fold(game.clone(), shorter)
}
