//! The release of a composed retro, where unlocking move by move gets lost.
//!
//! The refuter's search through sketches finds lines to where both sides have room and few men are
//! shut in. Each is [realized](mod@realize), and an ordinary attempt goes on from its end. A line
//! that real men cannot follow, or that the rules refute once they have, is struck from that place on.

mod realize;
mod stops;

use fastrand::Rng;

use self::realize::realize;
use self::stops::Station;
use super::attempt::Attempt;
use super::events::is_event;
use super::weights::{effort::FIRST_STEPS, releasing};
use crate::Move;
use crate::retro::model::Node;
use crate::retro::refute::{self, Context, Lore, Search, Weights};
use crate::retro::work::{Effort, Halt, Limit};

struct Release<'a> {
    end: Node,
    context: &'a Context<'a>,
    effort: Effort<'a>,
    rng: Rng,
    /// How many lines were followed, and the steps that that took.
    tries: (u32, u64),
}

/// The moves of a game, oldest first, unless the steps run out or it stops being wanted.
pub(super) fn release(
    end: Node,
    seed: u64,
    steps: u64,
    context: &Context,
    is_wanted: impl Fn() -> bool,
) -> Option<Vec<Move>> {
    let (effort, rng) = (Effort::new(steps, context.deadline), Rng::with_seed(seed));
    let mut release = Release { end, context, effort, rng, tries: (0, 0) };
    let mut lore = Lore::default();
    let mut seed = seed;
    // A search that ends early has struck too much or is out of memory, and the next goes another way.
    while release.effort.spend(FIRST_STEPS / 8).is_ok() && is_wanted() {
        if let Ok(Some(moves)) = release.search(releasing::weights(seed), &mut lore, &is_wanted) {
            return Some(moves);
        }
        lore.keep_small();
        seed += 1;
    }
    None
}

impl Release<'_> {
    fn search(
        &mut self,
        weights: Weights,
        lore: &mut Lore,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut search = Search::new(&self.end, weights, self.rng.u64(..), lore, &mut self.effort)?;
        while let Some(visit) = search.next(&mut self.effort)? {
            if visit % 256 == 0 && !is_wanted() {
                break;
            }
            if !search.is_struck(visit) && self.is_worth_a_try(&search, visit) {
                let spent = self.effort.spent();
                if let Some(moves) = self.try_line(&mut search, visit)? {
                    return Ok(Some(moves));
                }
                let spent = self.effort.spent() - spent;
                self.tries.1 += spent;
                search.charge(visit, releasing::REGRET * spent);
            }
        }
        Ok(None)
    }

    /// The more men are shut in, the seldomer, and only while such tries take a fair share.
    fn is_worth_a_try(&mut self, search: &Search, visit: usize) -> bool {
        let visit = &search.visits()[visit];
        let has_time = releasing::SHARE_OF_TRIES * self.tries.1 <= self.effort.spent();
        visit.is_open
            || (visit.has_room && has_time && self.rng.u64(..1 << (2 * visit.strays.min(16))) == 0)
    }

    fn try_line(&mut self, search: &mut Search, last: usize) -> Result<Option<Vec<Move>>, Limit> {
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
                search.strike(line[missed]);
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
            search.strike(station.map_or(last, |(index, _)| line[index + 1]));
            return Ok(None);
        }
        // Every second try gets the least, every fourth twice that, and so on.
        self.tries.0 += 1;
        let steps = FIRST_STEPS << self.tries.0.trailing_zeros().min(3);
        let open = nodes.last().copied().unwrap_or(self.end);
        let opening = Attempt::new(open, self.rng.u64(..), steps, self.context).run(|| true);
        if opening.is_none() {
            self.effort.spend(steps)?;
        }
        Ok(opening.map(|opening| opening.into_iter().chain(moves.into_iter().rev()).collect()))
    }

    /// The place of the first node that the rules refute, if they refute the last.
    fn first_refuted(&mut self, nodes: &[&Node]) -> Result<Option<usize>, Limit> {
        let mut screen = refute::Screen::new(u64::MAX, self.context);
        let mut stands = |node: &&Node| {
            !matches!(screen.test_deeply(node, releasing::STEPS_PER_RULE), Err(Halt::Refuted(_)))
        };
        let place =
            nodes.last().is_some_and(|last| !stands(last)).then(|| nodes.partition_point(stands));
        self.effort.spend(screen.effort.spent())?;
        Ok(place)
    }
}
