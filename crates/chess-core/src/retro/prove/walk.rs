//! Takes back a script move by move.
//!
//! A best-first search moves kings and officers until the next event can be taken back, and then
//! goes on in the next stage. It returns to an earlier one only when the later has no moves left.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::frontier::{Frontier, Link};
use super::script::Script;
use super::stage::Stage;
use super::state::State;
use super::weights::effort::PER_WALKED_STATE;
use crate::Move;
use crate::retro::algo::{Draw, fingerprint};
use crate::retro::model::Node;
use crate::retro::work::{Effort, Limit};

/// Keeps a search under 40 MB.
const MOST_STATES: usize = 600_000;

/// How to walk. Both numbers count states in a row that come no nearer.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// When to give up.
    pub patience: usize,
    /// When to leave a stage. Lingering makes a game longer, but it gets men home while the doors
    /// are still wide, which spares them from having to pass each other on the back rank.
    pub lingering: usize,
}

struct Walk<'a> {
    script: &'a Script,
    rng: &'a mut Rng,
    /// The stages met so far.
    stages: Vec<(Stage, Frontier)>,
    /// The first stage that may be entered only with the right side to move.
    in_step_from: usize,
    /// The states expanded, each with the link that led to it.
    visited: Vec<(State, Option<Link>)>,
    seen: FxHashSet<u64>,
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
    let (stages, visited, seen) = Default::default();
    let mut walk = Walk { script, rng, stages, in_step_from, visited, seen };
    let last = State::last(node, script);
    walk.enter(&last);
    walk.expand(last, None);

    let (mut stage, mut furthest, mut idle) = (0, 0, 0);
    while idle < pace.patience + pace.lingering && walk.seen.len() < MOST_STATES {
        let frontier = |stage: usize| walk.stages.get(stage).map(|(_, frontier)| frontier);
        let is_open = |&stage: &usize| frontier(stage).is_some_and(|frontier| !frontier.is_empty());
        let lingers = frontier(stage).is_some_and(|frontier| frontier.idle < pace.lingering);
        let choices = if lingers { [stage, stage + 1] } else { [stage + 1, stage] };
        let Some(next) = choices.into_iter().chain((0..stage).rev()).find(is_open) else { break };
        stage = next;

        effort.spend(PER_WALKED_STATE)?;
        let follow = |(parent, mv): Link| walk.visited[parent].0.retract(script, mv);
        let Some((state, link)) = walk.stages[stage].1.pop(follow) else { break };
        let index = walk.visited.len();
        walk.expand(state, Some(link));
        if state.node.is_initial() {
            return Ok(walk.moves_to(index));
        }
        let furthest_stage = walk.visited[furthest].0.stage;
        if stage > furthest_stage {
            furthest = index;
        }
        let is_nearer = stage >= furthest_stage && walk.stages[stage].1.idle == 0;
        idle = if is_nearer { 0 } else { idle + 1 };
    }
    Ok(walk.moves_to(furthest))
}

impl Walk<'_> {
    fn moves_to(&self, index: usize) -> Vec<Move> {
        let links =
            std::iter::successors(self.visited[index].1, |&(parent, _)| self.visited[parent].1);
        let mut moves: Vec<Move> = links.map(|(_, mv)| mv).collect();
        moves.reverse();
        moves
    }

    /// Prepares a state's stage, if it is the first to get there.
    fn enter(&mut self, state: &State) {
        if state.stage == self.stages.len() {
            let counts_tempo =
                state.stage + 1 >= self.in_step_from && state.stage >= self.script.settled();
            let stage = Stage::new(self.script, state, counts_tempo, self.rng);
            self.stages.push((stage, Frontier::new()));
        }
    }

    fn expand(&mut self, state: State, link: Option<Link>) {
        let (parent, script) = (self.visited.len(), self.script);
        self.visited.push((state, link));
        let mut errands = self.stages[state.stage].0.errands(script, &state);
        for mv in state.unmoves(script) {
            let Some(before) = state.retract(script, mv) else { continue };
            if !self.seen.insert(fingerprint((before.node.key(), before.stage))) {
                continue;
            }
            self.enter(&before);
            let (stage, frontier) = &mut self.stages[before.stage];
            if let (Some(walker), Move::Normal { captured: None, .. }) =
                (state.actor_on(mv.to()), mv)
            {
                // The others are taken to keep to their ways, which is much quicker to reckon.
                let errand = stage.errand(script, &before, walker);
                let errand = std::mem::replace(&mut errands[walker], errand);
                frontier.push((parent, mv), stage.estimate(&before.node, &errands));
                errands[walker] = errand;
            } else {
                let errands = stage.errands(script, &before);
                if before.stage < self.in_step_from || !stage.is_out_of_step(&before.node, &errands)
                {
                    frontier.push((parent, mv), stage.estimate(&before.node, &errands));
                }
            }
        }
    }
}
