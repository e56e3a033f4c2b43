//! Captures that the pawns had to make, and for which no victim was to be had.
//!
//! A pawn lands by a capture on each file up to that of his end. Each such capture takes a missing
//! man of its own, who got to the square. While a pawn has not made his first, he is a wall or bars
//! a step. So captures are impossible if too few men can reach them, or if in no order each finds
//! one whom the earlier ones have let out. This is shown whichever pawn went where: for all
//! [`Assignments`] of their origins at once, or in a few cases.

mod common;
mod evidence;
mod journeys;

use itertools::Itertools;

use self::common::{Assignments, Barrier};
pub use self::evidence::{Absence, Door, Loss, PawnCapture, Shortfall};
pub(crate) use self::journeys::blocked_files;
use self::journeys::{Assignment, Journey};
use crate::retro::algo::{Matching, fewest};
use crate::retro::analysis::Facts;
use crate::retro::model::array;
use crate::{ByColor, Color, Rank, SquareSet};

/// One shortfall, or one for each of a few suppositions; and whether they leave no way out.
pub(crate) fn shortfalls(facts: &Facts) -> Option<(Vec<Shortfall>, bool)> {
    /// The cases that a reader can be asked to follow.
    const MOST_TOLD: usize = 3;
    let ways = journeys::ways(facts)?;
    let has = |way: &Assignment, supposed: &[Journey]| {
        let own = || Color::ALL.into_iter().flat_map(|color| &way[color].journeys);
        supposed.iter().all(|journey| own().any(|it| it.is_like(journey)))
    };
    let supposing = |supposed: &[Journey]| {
        shortfall(&Assignments {
            facts,
            ways: ways.iter().filter(|way| has(way, supposed)).collect(),
        })
    };
    if let Some(shortfall) = supposing(&[]) {
        return Some((vec![shortfall], true));
    }
    let (mut left, mut found) = (ways.iter().collect_vec(), Vec::new());
    while let Some(first) = left.first().filter(|_| found.len() < MOST_TOLD) {
        let all = Color::ALL.into_iter().flat_map(|color| first[color].journeys.clone());
        let open = all.filter(|&it| !ways.iter().all(|way| has(way, &[it])));
        let open = open.sorted_by_key(|it| it.captures).collect_vec();
        if supposing(&open).is_none() {
            break;
        }
        let supposed = fewest(open, |it| supposing(it).is_some());
        let ends = supposed.iter().map(|it| (it.origin, it.end)).collect();
        let mut shortfall = Shortfall { supposed: ends, ..supposing(&supposed)? };
        shortfall.certain.retain(|(origin, _)| supposed.iter().all(|it| it.origin != *origin));
        found.push(shortfall);
        left.retain(|way| !has(way, &supposed));
    }
    found.first()?;
    found.truncate(if left.is_empty() { MOST_TOLD } else { 1 });
    Some((found, left.is_empty()))
}

fn shortfall(common: &Assignments) -> Option<Shortfall> {
    let (all, mut doors) = (common.captures()?, Vec::new());
    let losses = ByColor::from_fn(|color| common.losses(color));
    let fail = |captures: &[PawnCapture], doors: &[Door], heeds_order| {
        let (losses, tries) = (&losses, 0);
        !OrderSearch { common, losses, doors, heeds_order, tries }
            .allow(captures, ByColor::default())
    };
    let is_about_order = !fail(&all, &[], false);
    if is_about_order {
        doors = Some(common.doors(&all)).filter(|doors| fail(&all, doors, true))?;
        doors = fewest(doors, |doors| fail(&all, doors, true));
    }
    let captures = fewest(all, |captures| fail(captures, &doors, is_about_order));
    let shut = if is_about_order { barriers(&captures, &doors) } else { Vec::new() };
    let excused = captures.iter().map(|it| it.color).dedup().flat_map(|color| {
        let own = captures.iter().filter(|it| it.color == color);
        let (squares, shut) = (own.flat_map(|it| it.squares).collect(), &shut);
        losses[!color]
            .iter()
            .map(move |it| Loss { absence: common.absence(it, squares, shut), ..*it })
    });
    let losses = excused.collect_vec();
    let is_tight = |it: &&Loss| matches!(it.absence, Some(Absence::OffTheFile { needed: 1.., .. }));
    let mut certain =
        common.certain(&losses.iter().filter(is_tight).map(|it| it.color).collect_vec());
    // Captures that are told anyway need no announcement.
    certain.retain(|(origin, ends)| {
        ends.intersects(
            array::rank(Color::White, Rank::First) | array::rank(Color::Black, Rank::First),
        ) || captures.iter().all(|it| it.origin != *origin)
    });
    Some(Shortfall { supposed: Vec::new(), certain, losses, captures, doors, is_about_order })
}

/// Where some pawns stand while these captures are still to be made.
fn barriers(pending: &[PawnCapture], doors: &[Door]) -> Vec<Barrier> {
    let waiting = doors.iter().filter(|door| is_shut(door, pending)).map(|it| (it.shuts, it.shuts));
    pending.iter().filter_map(PawnCapture::barrier).chain(waiting).collect()
}

fn is_shut(door: &Door, pending: &[PawnCapture]) -> bool {
    pending.iter().any(|it| it.is_first && it.origin == door.opens)
}

/// A search for an order of the captures in which each finds a victim.
struct OrderSearch<'a> {
    common: &'a Assignments<'a>,
    losses: &'a ByColor<Vec<Loss>>,
    doors: &'a [Door],
    heeds_order: bool,
    tries: usize,
}

impl OrderSearch<'_> {
    /// Whether the `pending` captures may find victims besides those `taken`. After many tries they
    /// are taken to.
    fn allow(&mut self, pending: &[PawnCapture], taken: ByColor<Matching>) -> bool {
        /// Bounds the time, since the orders grow as a factorial.
        const MOST_TRIES: usize = 300;
        self.tries += 1;
        let shut = if self.heeds_order { barriers(pending, self.doors) } else { Vec::new() };
        // A capture that opens nothing loses nothing by waiting for the others.
        let choices = match pending {
            [] => return true,
            _ if self.tries > MOST_TRIES => return true,
            _ if shut.is_empty() => vec![0],
            _ => pending.iter().positions(|it| it.barrier().is_some()).collect(),
        };
        choices.into_iter().any(|next| {
            let (capture, mut taken) = (&pending[next], taken);
            let waits = |door: &Door| door.shuts == capture.origin && is_shut(door, pending);
            let losses = self.losses[!capture.color].iter();
            let there = losses.filter(|it| self.common.can_get(it, capture.squares, &shut));
            let victims: SquareSet =
                there.flat_map(|it| it.homes.into_iter().take(it.count)).collect();
            !self.doors.iter().any(waits)
                && taken[capture.color].add(victims).is_ok()
                && self.allow(&[&pending[..next], &pending[next + 1..]].concat(), taken)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::retro::model::Problem;
    use crate::{Move, Position, Role};

    /// Only pawns capture here, and they seldom step, so that victims are few and doors stay shut.
    #[test]
    fn the_captures_of_a_game_have_their_victims() {
        let (mut rng, mut with_captures) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..1_500 {
            let mut position = Position::initial();
            while position.board().occupied().len() > 27 {
                let weight = |mv: &Move| match (mv.role(), mv.captured()) {
                    (Role::Pawn, Some(_)) => 12,
                    (_, Some(_)) => 0,
                    (Role::Pawn | Role::King, None) => 1,
                    (_, None) => 4,
                };
                let moves = position.legal_moves().into_iter();
                let moves = moves.flat_map(|mv| vec![mv; weight(&mv)]).collect_vec();
                let Some(mv) = rng.choice(moves).filter(|_| rng.u8(..) > 1) else { break };
                position = position.play(mv).unwrap();
                if mv.role() == Role::Pawn && position.board().occupied().len() < 32 {
                    let bare = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
                    let problem = Problem { may_castle: position.castling(), ..bare };
                    let facts = Facts::deduce(&problem).unwrap();
                    let found = shortfalls(&facts);
                    assert_eq!(blocked_files(&facts), None, "{}", problem.board);
                    assert!(!matches!(found, Some((_, true))), "{}: {found:?}", problem.board);
                    with_captures += 1;
                }
            }
        }
        assert!(with_captures > 1_000, "only {with_captures} positions had a capture");
    }
}
