//! A line of abstract states as a walk follows it: one stage for each [stop](super::stops).
//!
//! The walk may fail, since floating men pass through each other and real men do not.

use fastrand::Rng;

use super::stops::{Station, Stop, stops};
use crate::retro::analysis::Action;
use crate::retro::model::Node;
use crate::retro::prove::walk::{Itinerary, ManGoals, Stage, WalkState, walk};
use crate::retro::work::{Effort, Limit};
use crate::{Move, Role, SquareSet};

const STEPS_FOR_A_STATION: u64 = 100;
const PATIENCE: usize = 160;

struct LineWalk<'a> {
    line: &'a [Station],
    stops: Vec<Stop>,
}

/// The moves taken back from `node`, newest first, and the first station that was not reached, if any.
pub(super) fn realize(
    node: Node,
    line: &[Station],
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<(Vec<Move>, Option<usize>), Limit> {
    effort.spend(STEPS_FOR_A_STATION * line.len() as u64)?;
    let itinerary = LineWalk { line, stops: stops(line) };
    let places = std::array::from_fn(|man| line[0].state.men.get(man)?.domain.first());
    let (moves, last) =
        walk(WalkState { node, places, stage: 0 }, &itinerary, PATIENCE, rng, effort)?;
    let missed = (itinerary.stops[last.stage].station + 1).min(line.len() - 1);
    Ok((moves, (!itinerary.is_done(&last)).then_some(missed)))
}

impl LineWalk<'_> {
    fn is_at_stop(&self, state: &WalkState) -> bool {
        state.men().all(|(man, square)| self.stops[state.stage].needs[man].is_target(square))
    }
}

impl Itinerary for LineWalk<'_> {
    fn stage(&self, entry: &WalkState, rng: &mut Rng) -> Stage {
        let stop = &self.stops[entry.stage];
        let goal = |&subgoal| ManGoals { subgoal, is_optional: false, home: None };
        let squares = stop.action.map_or(SquareSet::EMPTY, Action::squares);
        Stage::new(stop.needs.iter().map(goal).collect(), squares, rng)
    }

    fn exits(&self, state: &WalkState) -> Vec<Move> {
        let action = self.stops[state.stage].action.filter(|_| self.is_at_stop(state));
        let Some(action) = action else { return Vec::new() };
        let (place, mut moves) =
            (action.man().and_then(|it| state.places[it]), state.node.unmoves());
        moves.retain(|&mv| match action {
            Action::Exact(_, due) => mv == due,
            Action::Roam(..) | Action::RoamFromPawn(..) => {
                (Some(mv.to()), mv.captured(), mv.promoted()) == (place, action.victim(), None)
            }
        });
        moves
    }

    fn exit(&self, state: &WalkState, mv: Move) -> Option<WalkState> {
        let mut before = WalkState { stage: state.stage + 1, ..state.retract(mv)? };
        if mv.captured().is_some_and(|victim| victim != Role::Pawn) {
            let number = self.line[self.stops[state.stage].station].state.men.len();
            *before.places.get_mut(number)? = Some(mv.to());
        }
        Some(before)
    }

    fn is_done(&self, state: &WalkState) -> bool {
        state.stage + 1 == self.stops.len() && self.is_at_stop(state) && !state.node.is_check()
    }
}
