//! Proof games, found backwards.
//!
//! Going backwards, a tight ending opens by itself and victims appear where they are needed. An
//! [`attempt`] takes back moves until both sides have [`room`], draws a [`plan`] of the pawn moves and
//! captures, and has the men [`mod@walk`] through it to the initial array. A composed retro also needs
//! its [`mod@release`]. Around all that, [`polish`] sees to the game's length: it tries a [`beam`] search
//! first, and has [`mod@shorten`] cut out wasted moves at the end.
//!
//! Nothing here needs to be sound or complete, since a game counts only once it is replayed.

mod attempt;
mod beam;
mod distances;
mod plan;
mod polish;
mod release;
mod room;
mod shorten;
mod walk;

use std::iter::repeat_n;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use self::attempt::{Attempt, FIRST_STEPS};
use self::polish::Polish;
use self::release::{PORTFOLIO, Releaser};
use crate::Move;
use crate::retro::model::{Game, Node};
use crate::retro::refute::{Context, Weights, has_many_caged, is_open, outlasts_round, way_out};

/// Attempts stop growing here, at a few seconds each.
const MOST_DOUBLINGS: u32 = 8;
/// The first round with a release. Attempts are quicker for all but composed positions.
const FIRST_RELEASE_ROUND: u32 = 2;
/// The steps of each release in that round, and how often they double before there are more releases.
const RELEASE_STEPS: u64 = 1_000_000;
const MOST_RELEASE_DOUBLINGS: u32 = 5;
/// The least steps for going on with the refuter's search in that round. They double likewise.
const TAKE_OVER_STEPS: u64 = 4_000_000;
/// For the first thorough attempt. Those finish 2 more hard positions in 100.
const THOROUGH_STEPS: u64 = 24_000_000;

/// Looks for a game that ends in `node`, with an effort that doubles from one `round` to the next.
///
/// Of the round's [`methods`], the earliest in the list that succeeds counts, even if a later one
/// finishes sooner.
pub(crate) fn prove(node: &Node, round: u32, context: &Context) -> Option<Game> {
    let node = &node.ignoring_death();
    if !context.shortens_games {
        return Game::replay(search(node, round, context)?);
    }
    let mut polish = Polish::new(*node, context);
    if round == 0 {
        // What it has found when it runs out of steps still counts.
        polish.go_straight().ok();
    }
    if polish.best.is_none() {
        polish.improve(search(node, round, context)?, round);
    }
    polish.best
}

/// One way to look for a game.
#[derive(Clone, Copy)]
enum Method {
    /// With so many steps.
    Attempt(u64),
    Thorough(u64),
    Release(Weights, u64),
    /// A release by the refuter's search, if that has found a way out.
    TakeOver(u64),
}

/// Every third round makes the attempts longer, and the others make more. From a few rounds on, a
/// node that is not open also gets releases and, every second time, a thorough attempt, unless many men
/// are caged.
fn methods(node: &Node, round: u32, context: &Context) -> Vec<Method> {
    let doublings = round.div_ceil(3).min(MOST_DOUBLINGS);
    let (attempt, attempts) = (Method::Attempt(FIRST_STEPS << doublings), 1 << (round - doublings));
    let Some(age) = round.checked_sub(FIRST_RELEASE_ROUND).filter(|_| !is_open(node)) else {
        return vec![attempt; attempts];
    };
    // In a large cage, other methods seldom succeed before the refuter has found a way out.
    let is_caged = has_many_caged(node);
    let is_early = is_caged && outlasts_round(node, round - 1, context);
    let doublings = age.min(MOST_RELEASE_DOUBLINGS);
    let mut methods = vec![Method::TakeOver(TAKE_OVER_STEPS << doublings)];
    methods.extend(repeat_n(attempt, attempts.div_ceil(if is_early { 4 } else { 2 })));
    if age.is_multiple_of(2) && !is_caged {
        methods.push(Method::Thorough(THOROUGH_STEPS << age));
    }
    let releases = PORTFOLIO.map(|weights| Method::Release(weights, RELEASE_STEPS << doublings));
    let count = if is_early { 1 } else { PORTFOLIO.len() } << (age - doublings);
    let first = if is_early { age as usize } else { 0 };
    methods.extend(releases.into_iter().cycle().skip(first).take(count));
    methods
}

fn search(node: &Node, round: u32, context: &Context) -> Option<Vec<Move>> {
    let first_success = AtomicUsize::new(usize::MAX);
    let run = |(index, method): (usize, Method)| {
        let rng = || context.rng(u64::from(round + 1) << 32 | index as u64);
        let attempt = |steps| Attempt::new(*node, rng(), steps, context);
        let is_wanted = || index < first_success.load(Relaxed) && !context.is_over();
        let moves = match method {
            Method::Attempt(steps) => attempt(steps).run(is_wanted),
            Method::Thorough(steps) => attempt(steps).thorough().run(is_wanted),
            Method::Release(weights, steps) => {
                Releaser::afresh(*node, weights, rng(), steps, context, is_wanted)
            }
            Method::TakeOver(steps) => way_out(node, round, context).and_then(|way| {
                Releaser::taking_over(*node, way, rng(), steps, context, is_wanted)
            }),
        };
        // The clock may have changed this attempt's course, so neither it nor a later one counts.
        if context.is_over() {
            return Some(None);
        }
        let moves = moves?;
        first_success.fetch_min(index, Relaxed);
        Some(Some(moves))
    };
    let methods = methods(node, round, context);
    let (first, others) = methods.split_at(usize::from(matches!(methods[0], Method::TakeOver(_))));
    let take_over = || first.iter().find_map(|&method| run((0, method)));
    let others = || {
        let numbered =
            others.par_iter().enumerate().map(|(it, &method)| (first.len() + it, method));
        numbered.with_max_len(1).find_map_first(run)
    };
    if rayon::current_num_threads() == 1 {
        return take_over().or_else(others)?;
    }
    // A take-over would only wait for the refuter, so it is left to the thread that ends first.
    let (later, earlier) = rayon::join(others, take_over);
    earlier.or(later)?
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::retro::model::Problem;
    use crate::retro::work::Monitor;
    use crate::{Color, SquareSet};

    /// A late round has many attempts, each of which would find a game of its own.
    #[test]
    fn the_first_attempt_in_order_counts_whichever_finishes_first() {
        let monitor = Monitor::default();
        // By A. Kornilov, 1996.
        let kornilov = "qn1b3B/krppPpP1/rpB2KpQ/pP1NpPPN/P1P1P3/6RR/7p/8";
        for placement in [kornilov, "1qqq1qk1/1qq1qqq1/8/8/8/8/1QQ1QQQ1/1QQQ1QK1"] {
            let problem = Problem::new(placement.parse().unwrap(), SquareSet::EMPTY).unwrap();
            let game_on = |threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let context = Context::new(Duration::MAX, &monitor);
                pool.install(|| prove(&Node::new(&problem, Color::Black), 6, &context)).unwrap()
            };
            assert_eq!(game_on(16), game_on(1));
        }
    }
}
