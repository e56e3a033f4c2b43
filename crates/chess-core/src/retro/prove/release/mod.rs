//! The release of a composed retro: the retro-play that opens its cage.
//!
//! The tempo search finds lines of abstract states to where both sides have room and few men are
//! caged. Real men are walked along such a line, as their [`itinerary`], and an ordinary attempt goes
//! on from its end. If they cannot follow it, or the rules refute them once they have, the line is
//! abandoned from that place on, and unless an attempt from there succeeds the search goes another way.

mod itinerary;
mod stops;

use fastrand::Rng;
use itertools::Itertools;

use self::itinerary::realize;
use self::stops::Station;
use super::attempt::{Attempt, FIRST_STEPS};
use crate::Move;
use crate::retro::analysis::Action;
use crate::retro::model::{Node, is_quiet};
use crate::retro::refute::{
    Context, Selective, TempoCache, TempoSearch, WayOut, Weights, first_refuted,
};
use crate::retro::work::{Effort, Limit};

/// For each rule that searches, on a node of a line that was walked.
const STEPS_PER_RULE: u64 = 200_000;
/// One in so many steps may go to lines that leave men caged. Without those, hard positions take 14%
/// more steps.
const SHARE_OF_EARLY_TRIES: u64 = 3;

const PLAIN: Weights = Weights::PLAIN;
/// No one choice of weights suits all cages, and a search that has gone astray seldom recovers. So
/// these take turns.
pub(super) const PORTFOLIO: [Weights; 4] = [
    // For a way out that is not through the nearest room.
    Weights { staleness: [2, 0], caged: 3, rates: (0, [0, 2, 0, 0]), ..Weights::FEW_CAGED },
    // For men who cannot pass each other, as floating men would.
    Weights { is_abstract: false, ..PLAIN },
    // For men who only seem free, and a search that should not dwell on one arrangement.
    Weights { freedom: 18, staleness: [1, 1], arrangements: 1, rates: (3, [1, 2, 1, 1]), ..PLAIN },
    // For a long way through one room.
    Weights { rates: (0, [1, 1, 4, 0]), ..Weights::FEW_CAGED },
];

pub(super) struct Releaser<'a> {
    end: Node,
    context: &'a Context<'a>,
    search: TempoSearch<Selective>,
    effort: Effort<'a>,
    rng: Rng,
    attempts: u32,
}

impl<'a> Releaser<'a> {
    /// The moves of a game, oldest first, unless the steps run out or it stops being wanted.
    pub fn afresh(
        end: Node,
        weights: Weights,
        mut rng: Rng,
        steps: u64,
        context: &'a Context<'a>,
        is_wanted: impl Fn() -> bool,
    ) -> Option<Vec<Move>> {
        let (mut effort, cache) = (Effort::new(steps, context.deadline), TempoCache::default());
        let mut search = TempoSearch::new(&end, weights, rng.fork(), cache, &mut effort).ok()?;
        let first = search.next(&mut effort).ok()??;
        Releaser { end, context, search, effort, rng, attempts: 0 }.run(first, is_wanted)
    }

    /// The same, but it goes on with the refuter's search for as long again as that took, and at
    /// least for `steps`.
    pub fn taking_over(
        end: Node,
        WayOut { search, visit, spent }: WayOut,
        rng: Rng,
        steps: u64,
        context: &'a Context<'a>,
        is_wanted: impl Fn() -> bool,
    ) -> Option<Vec<Move>> {
        let mut effort = Effort::new(spent + steps.max(spent), context.deadline);
        effort.spend(spent).ok()?;
        Releaser { end, context, search, effort, rng, attempts: 0 }.run(visit, is_wanted)
    }

    /// Starts with a visit that the search has handed out already.
    fn run(mut self, mut number: u32, is_wanted: impl Fn() -> bool) -> Option<Vec<Move>> {
        let (mut spent_on_tries, histories) = (0, self.context.histories());
        loop {
            if number.is_multiple_of(256) && !is_wanted() {
                return None;
            }
            // An attempt may free a few men by itself. The more are caged, the seldomer it is tried.
            let (visit, spent) = (self.search.visit(number), self.effort.spent());
            let is_tried = visit.is_open
                || (visit.has_room
                    && SHARE_OF_EARLY_TRIES * spent_on_tries <= spent
                    && self.rng.u64(..1 << (2 * visit.caged.min(16))) == 0);
            if self.search.spot_check(number, is_tried, histories, &mut self.effort).ok()?
                && is_tried
            {
                if let Some((moves, start)) = self.follow(number).ok()?
                    && let Some(opening) = self.attempt(start).ok()?
                {
                    return Some(opening.into_iter().chain(moves.into_iter().rev()).collect());
                }
                spent_on_tries += self.effort.spent() - spent;
            }
            number = self.search.next(&mut self.effort).ok()??;
        }
    }

    /// Every second attempt gets the least steps, every fourth twice those, and so on.
    fn attempt(&mut self, start: Node) -> Result<Option<Vec<Move>>, Limit> {
        self.attempts += 1;
        let steps = FIRST_STEPS << self.attempts.trailing_zeros().min(3);
        let opening = Attempt::new(start, self.rng.fork(), steps, self.context).run(|| true);
        if opening.is_none() {
            self.effort.spend(steps)?;
        }
        Ok(opening)
    }

    /// The moves of the line to a visit, newest first, and the node before them.
    ///
    /// A line that fails is abandoned there. If it has room by then, its moves so far still count,
    /// since an attempt may end it another way. That proves 5 more of 37 positions that only some seeds do.
    fn follow(&mut self, last: u32) -> Result<Option<(Vec<Move>, Node)>, Limit> {
        let line = self.search.line(last);
        let stations = self.stations(&line);
        let (moves, mut missed) = realize(self.end, &stations, &mut self.rng, &mut self.effort)?;
        let goes_on = |missed: Option<usize>| {
            missed.is_none_or(|it| {
                line[..it].last().is_some_and(|&it| self.search.visit(it).has_room)
            })
        };
        let mut trail = self.end.back_through(moves).collect_vec();
        if goes_on(missed)
            && let Some((kept, station)) =
                first_refuted_event(&trail, &stations, self.context, &mut self.effort)?
        {
            trail.truncate(kept);
            missed = Some(station);
        }
        let start = goes_on(missed).then(|| trail.last().map_or(self.end, |it| it.1));
        if let Some(missed) = missed {
            self.search.abandon(line[missed]);
        }
        Ok(start.map(|start| (trail.into_iter().map(|it| it.0).collect(), start)))
    }

    fn stations(&mut self, line: &[u32]) -> Vec<Station> {
        let station = |(index, &visit): (usize, &u32)| Station {
            state: self.search.visit(visit).state.unpack(),
            entry: self.search.entry(visit),
            spread: self.search.visit(visit).spread,
            action: line.get(index + 1).and_then(|&next| Some(self.search.visit(next).link?.1)),
        };
        line.iter().enumerate().map(station).collect()
    }
}

/// The first pawn move or capture before which the rules refute the real men: its place in their
/// `trail`, and the station that it leads to.
fn first_refuted_event(
    trail: &[(Move, Node)],
    stations: &[Station],
    context: &Context,
    effort: &mut Effort,
) -> Result<Option<(usize, usize)>, Limit> {
    let events = trail.iter().positions(|it| !is_quiet(it.0)).collect_vec();
    let nodes = events.iter().map(|&place| trail[place].1).collect_vec();
    let counts = |action: Action| action.is_event() && !action.is_castling();
    let mut places = stations.iter().positions(|it| it.action.is_some_and(counts));
    Ok(first_refuted(&nodes, STEPS_PER_RULE, context, effort)?.map(|event| {
        (events[event], places.nth(event).map_or(stations.len() - 1, |place| place + 1))
    }))
}
