//! The release of a composed retro, where unlocking move by move gets lost.
//!
//! The refuter's search through sketches finds lines to where both sides have room and few men are
//! shut in. Each is [realized](mod@realize), and an ordinary attempt goes on from its end. A line
//! that real men cannot follow, or that the rules refute once they have, is abandoned from that place on.

mod failures;
mod precedents;
mod realize;
mod stops;

use fastrand::Rng;

use self::failures::Guesswork;
use self::precedents::Precedents;
use self::realize::realize;
use self::stops::Station;
use super::attempt::Attempt;
use super::events::is_event;
use super::weights::{effort::FIRST_STEPS, releasing};
use crate::Move;
use crate::retro::model::Node;
use crate::retro::refute::{self, Backtracking, Context, Lore, Weights};
use crate::retro::work::{Effort, Halt, Limit};

/// What to do with the line to a new visit.
enum Interest {
    None,
    /// See whether real men can follow it.
    SpotCheck,
    /// That, and go on from its end.
    Attempt,
}

struct Release<'a> {
    end: Node,
    context: &'a Context<'a>,
    effort: Effort<'a>,
    rng: Rng,
    attempts: u32,
    /// The steps spent on lines that were meant for an attempt, and on spot checks.
    trying: u64,
    checking: u64,
}

/// The moves of a game, oldest first, unless the steps run out or it stops being wanted.
pub(super) fn release(
    end: Node,
    number: u32,
    context: &Context,
    is_wanted: impl Fn() -> bool,
) -> Option<Vec<Move>> {
    let (weights, steps) = releasing::search(number);
    let (effort, rng) = (Effort::new(steps, context.deadline), Rng::with_seed(number.into()));
    let mut release = Release { end, context, effort, rng, attempts: 0, trying: 0, checking: 0 };
    release.search(weights, &mut Lore::for_one_search(), is_wanted).ok()?
}

impl Release<'_> {
    fn search(
        &mut self,
        weights: Weights,
        lore: &mut Lore<Precedents>,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut search =
            Guesswork::new(&self.end, weights, self.rng.u64(..), lore, &mut self.effort)?;
        while let Some(visit) = search.next(&mut self.effort)? {
            if visit % 256 == 0 && !is_wanted() {
                break;
            }
            let spent = self.effort.spent();
            match self.interest(&search, visit) {
                Interest::None => {}
                Interest::SpotCheck => {
                    self.follow(&mut search, visit)?;
                    self.checking += self.effort.spent() - spent;
                }
                Interest::Attempt => {
                    let line = self.follow(&mut search, visit)?;
                    if let Some((moves, open)) = line
                        && let Some(opening) = self.attempt(open)?
                    {
                        return Ok(Some(
                            opening.into_iter().chain(moves.into_iter().rev()).collect(),
                        ));
                    }
                    self.trying += self.effort.spent() - spent;
                    search.charge(visit, releasing::REGRET * (self.effort.spent() - spent));
                }
            }
        }
        Ok(None)
    }

    /// The more men are shut in, the seldomer an attempt, and only while those take a fair share.
    /// Spot checks fall where the search is busiest, so it does not stay long beyond a false step.
    fn interest(&mut self, search: &Guesswork, visit: usize) -> Interest {
        let is_shunned = search.backtracking.is_abandoned(visit)
            || self.rng.u32(..=3 * search.refutations(visit)) > 0;
        let (visit, spent) = (&search.visits()[visit], self.effort.spent());
        let may_try = visit.has_room && releasing::SHARE_OF_TRIES * self.trying <= spent;
        if is_shunned {
            Interest::None
        } else if visit.is_open || (may_try && self.rng.u64(..1 << (2 * visit.strays.min(16))) == 0)
        {
            Interest::Attempt
        } else if visit.is_calm
            && releasing::SHARE_OF_CHECKS * (self.checking + FIRST_STEPS / 8) <= spent
        {
            Interest::SpotCheck
        } else {
            Interest::None
        }
    }

    /// Every second attempt gets the least steps, every fourth twice those, and so on.
    fn attempt(&mut self, open: Node) -> Result<Option<Vec<Move>>, Limit> {
        self.attempts += 1;
        let steps = FIRST_STEPS << self.attempts.trailing_zeros().min(3);
        let opening = Attempt::new(open, self.rng.u64(..), steps, self.context).run(|| true);
        if opening.is_none() {
            self.effort.spend(steps)?;
        }
        Ok(opening)
    }

    /// The moves of the line to a visit, newest first, and the node before them, unless it is abandoned.
    fn follow(
        &mut self,
        search: &mut Guesswork,
        last: usize,
    ) -> Result<Option<(Vec<Move>, Node)>, Limit> {
        let visits = search.visits();
        let mut line: Vec<usize> =
            std::iter::successors(Some(last), |&visit| Some(visits[visit].link?.0 as usize))
                .collect();
        line.reverse();
        let station = |(index, &visit): (usize, &usize)| Station {
            sketch: visits[visit].sketch.unpack(),
            spread: visits[visit].spread,
            action: line.get(index + 1).and_then(|&next| Some(visits[next].link?.1)),
        };
        let stations: Vec<Station> = line.iter().enumerate().map(station).collect();
        let moves = match realize(&self.end, &stations, &mut self.effort)? {
            Ok(moves) => moves,
            Err(missed) => {
                search.note_unreachable(line[missed]);
                return Ok(None);
            }
        };
        let nodes = moves
            .iter()
            .scan(self.end, |node, &mv| node.retract(mv).inspect(|before| *node = *before));
        let nodes: Vec<Node> = nodes.collect();
        let after_events: Vec<&Node> = nodes
            .iter()
            .zip(&moves)
            .filter(|&(_, &mv)| is_event(mv))
            .map(|(node, _)| node)
            .collect();
        if let Some(event) = self.first_refuted(&after_events)? {
            let is_script_event = |station: &Station| {
                station.action.is_some_and(|it| it.is_event() && !it.is_castling())
            };
            let station =
                stations.iter().enumerate().filter(|(_, it)| is_script_event(it)).nth(event);
            search.note_refuted(station.map_or(last, |(index, _)| line[index + 1]));
            return Ok(None);
        }
        Ok(Some((moves, nodes.last().copied().unwrap_or(self.end))))
    }

    /// The place of the first node that the rules refute, if they refute the last.
    fn first_refuted(&mut self, nodes: &[&Node]) -> Result<Option<usize>, Limit> {
        let mut screen = refute::Pruner::new(u64::MAX, self.context);
        let mut stands = |node: &&Node| {
            !matches!(screen.test_deeply(node, releasing::STEPS_PER_RULE), Err(Halt::Refuted(_)))
        };
        let place =
            nodes.last().is_some_and(|last| !stands(last)).then(|| nodes.partition_point(stands));
        self.effort.spend(screen.effort.spent())?;
        Ok(place)
    }
}
