//! Takes back a script move by move.
//!
//! A best-first search moves kings and officers until the next event can be taken back, and then
//! goes on in the next stage. It returns to an earlier one only when the later has no moves left.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::frontier::{Frontier, Link};
use super::script::Script;
use super::stage::Stage;
use super::state::{State, ends_stage};
use super::survey::Survey;
use super::weights::effort::PER_WALKED_STATE;
use super::weights::walking::{EXITS, UNTIDY};
use crate::Move;
use crate::retro::algo::{Draw, fingerprint};
use crate::retro::model::Node;
use crate::retro::work::{Effort, Limit};

/// These keep a search under 40 MB.
const MOST_STATES: usize = 30_000;
const MOST_LEADS: usize = 500_000;

/// How to walk. Both numbers are in the turns that a [`Frontier`] counts as idle.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// When to give up.
    pub patience: usize,
    /// When to leave a stage. Lingering makes a game longer, but it gets men home while the doors
    /// are still wide.
    pub lingering: usize,
}

struct Walk<'a> {
    script: &'a Script,
    pace: Pace,
    rng: &'a mut Rng,
    /// The stages met so far.
    legs: Vec<Leg>,
    /// The first stage that may be entered only with the right side to move.
    in_step_from: usize,
    /// The states expanded, each with the link that led to it.
    visited: Vec<(State, Option<Link>)>,
    seen: FxHashSet<u64>,
    leads: usize,
}

/// The search within one stage.
struct Leg {
    stage: Stage,
    frontier: Frontier,
    /// Whether some way into it leaves the stage before it tidy.
    has_tidy_entry: bool,
}

/// The moves taken back from `node`, newest first, to the initial array or into the last stage
/// that was reached.
pub(super) fn follow(
    node: Node,
    script: &Script,
    pace: Pace,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Vec<Move>, Limit> {
    let in_step_from = script.rigid().saturating_sub(rng.within(..4)).max(script.settled());
    let (legs, visited, seen, leads) = Default::default();
    let mut walk = Walk { script, pace, rng, legs, in_step_from, visited, seen, leads };
    let last = State::last(node, script);
    walk.enter(&last);
    walk.expand(last, None);

    let (mut stage, mut furthest, mut idle) = (0, 0, 0);
    while idle < pace.patience + pace.lingering && walk.has_memory() {
        let Some(next) = walk.next_stage(stage) else { break };
        stage = next;
        effort.spend(PER_WALKED_STATE)?;
        let follow = |(parent, mv): Link| {
            let state = walk.visited[parent as usize].0.retract(script, mv)?;
            (!walk.seen.contains(&identity(&state))).then_some(state)
        };
        let frontier = &mut walk.legs[stage].frontier;
        let was_idle = frontier.idle;
        let Some((state, link)) = frontier.pop(follow) else { continue };
        idle += frontier.idle.saturating_sub(was_idle);
        let furthest_stage = walk.visited[furthest].0.stage;
        if stage > furthest_stage || (stage == furthest_stage && frontier.idle < was_idle) {
            idle = 0;
        }
        let index = walk.visited.len();
        walk.expand(state, Some(link));
        if state.node.is_initial() {
            return Ok(walk.moves_to(index));
        } else if stage > furthest_stage {
            furthest = index;
        }
    }
    Ok(walk.moves_to(furthest))
}

fn identity(state: &State) -> u64 {
    fingerprint((state.node.key(), state.stage))
}

impl Walk<'_> {
    fn has_memory(&self) -> bool {
        self.visited.len() < MOST_STATES && self.leads < MOST_LEADS
    }

    /// The stage to work on after a turn in `stage`.
    fn next_stage(&self, stage: usize) -> Option<usize> {
        let is_tidy = self.legs.get(stage + 1).is_some_and(|next| next.has_tidy_entry);
        let wait = self.pace.lingering + if is_tidy { 0 } else { self.pace.patience / 2 };
        let stays = self.legs[stage].frontier.idle < wait;
        let choices = if stays { [stage, stage + 1] } else { [stage + 1, stage] };
        let is_open =
            |&stage: &usize| self.legs.get(stage).is_some_and(|leg| !leg.frontier.is_empty());
        choices.into_iter().chain((0..stage).rev()).find(is_open)
    }

    fn moves_to(&self, index: usize) -> Vec<Move> {
        let earlier = |&(parent, _): &Link| self.visited[parent as usize].1;
        let links = std::iter::successors(self.visited[index].1, earlier);
        let mut moves: Vec<Move> = links.map(|(_, mv)| mv).collect();
        moves.reverse();
        moves
    }

    /// Prepares a state's stage, if it is the first to get there.
    fn enter(&mut self, state: &State) {
        if state.stage == self.legs.len() {
            let counts_tempo =
                state.stage + 1 >= self.in_step_from && state.stage >= self.script.settled();
            let stage = Stage::new(self.script, state, counts_tempo, self.rng);
            self.legs.push(Leg { stage, frontier: Frontier::default(), has_tidy_entry: false });
        }
    }

    fn expand(&mut self, state: State, link: Option<Link>) {
        let (parent, moves) = (self.visited.len() as u32, state.unmoves(self.script));
        self.visited.push((state, link));
        self.seen.insert(identity(&state));
        self.leads += moves.len();

        let Leg { stage, frontier, .. } = &mut self.legs[state.stage];
        let (survey, is_tidy) = (Survey::new(stage, &state), stage.is_tidy(&state));
        for &mv in moves.iter().filter(|&&mv| !ends_stage(mv)) {
            let Some(walker) = state.actor_on(mv.to()) else { continue };
            let (cost, snag) = survey.estimate_after(walker, mv.to(), mv.from());
            frontier.push((parent, mv), cost, snag);
        }
        let script = self.script;
        let exits = moves.into_iter().filter(|&mv| ends_stage(mv));
        let exits = exits.sorted_by_cached_key(|&mv| stage.detour(&state, mv));
        for (mv, before) in
            exits.filter_map(|mv| Some((mv, state.retract(script, mv)?))).take(EXITS)
        {
            self.enter(&before);
            let Leg { stage, frontier, has_tidy_entry } = &mut self.legs[before.stage];
            let survey = Survey::new(stage, &before);
            if before.stage < self.in_step_from || !survey.is_out_of_step() {
                let (cost, snag) = survey.estimate();
                frontier.push((parent, mv), cost + if is_tidy { 0 } else { UNTIDY }, snag);
                *has_tidy_entry |= is_tidy;
            }
        }
    }
}
