//! Walks real men back along an [`Itinerary`], one move at a time.
//!
//! An itinerary is cut into *stages*. In each, a greedy best-first search takes back quiet moves of
//! kings and officers, led by an [`estimate`], until it can take back a move that ends the stage. It
//! returns to the stage before, nearer the diagram, only when this one has no moves left.

mod estimate;
mod queues;
mod stage;
mod state;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::estimate::Estimate;
use self::queues::{Link, Queues};
pub(super) use self::stage::{ManGoals, MoveParity, Stage};
pub(super) use self::state::WalkState;
use crate::Move;
use crate::retro::algo::fingerprint;
use crate::retro::work::{Effort, Limit};

const STEPS_FOR_A_STATE: u64 = 150;
/// These keep a search under 40 MB.
const MOST_STATES: usize = 30_000;
const MOST_LINKS: usize = 500_000;
/// How many ways to end a stage are followed from one state. Taking those with the least detour
/// saves 8% on played positions, and 3% of their games.
const MOST_EXITS: usize = 4;
/// The cost of ending a stage while some optional subgoal is not met. It saves 8% of the steps on
/// played positions.
const HASTE: i32 = 64;

/// What a walk has to keep to.
pub(super) trait Itinerary {
    /// What the men have to do in the stage of `entry`, the first state to get there.
    fn stage(&self, entry: &WalkState, rng: &mut Rng) -> Stage;

    /// The unmoves that would end the stage of a state.
    fn exits(&self, state: &WalkState) -> Vec<Move>;

    /// The state before one of those, in the next stage, if that is legal and keeps to the itinerary.
    fn exit(&self, state: &WalkState, mv: Move) -> Option<WalkState>;

    fn is_done(&self, state: &WalkState) -> bool;
}

struct Walk<'a, I> {
    itinerary: &'a I,
    patience: usize,
    rng: &'a mut Rng,
    /// One for each stage met so far.
    searches: Vec<StageSearch>,
    /// The states expanded, each with the link that led to it.
    expanded: Vec<(WalkState, Option<Link>)>,
    seen: FxHashSet<u64>,
    link_count: usize,
}

struct StageSearch {
    stage: Stage,
    queues: Queues,
    /// Whether some way into it meets the optional subgoals of the stage before.
    has_good_entry: bool,
}

/// The moves taken back from `start`, newest first, and the state before them. Unless the itinerary
/// is done there, that is the first state of the furthest stage that was reached. It gives up
/// after `patience` [idle](Queues::idle) turns.
pub(super) fn walk(
    start: WalkState,
    itinerary: &impl Itinerary,
    patience: usize,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<(Vec<Move>, WalkState), Limit> {
    if itinerary.is_done(&start) {
        return Ok((Vec::new(), start));
    }
    let (searches, expanded, seen, link_count) = Default::default();
    let mut walk = Walk { itinerary, patience, rng, searches, expanded, seen, link_count };
    walk.enter(&start);
    walk.expand(start, None);

    let (mut stage, mut furthest, mut idle) = (0, 0, 0);
    while idle < patience && walk.has_memory() {
        let Some(next) = walk.next_stage(stage) else { break };
        stage = next;
        effort.spend(STEPS_FOR_A_STATE)?;
        let follow = |(parent, mv): Link| {
            let (later, _) = &walk.expanded[parent as usize];
            let state =
                if later.stage == stage { later.retract(mv) } else { itinerary.exit(later, mv) };
            state.filter(|state| !walk.seen.contains(&hash(state)))
        };
        let queues = &mut walk.searches[stage].queues;
        let was_idle = queues.idle;
        let Some((state, link)) = queues.pop(follow) else { continue };
        idle += queues.idle.saturating_sub(was_idle);
        let furthest_stage = walk.expanded[furthest].0.stage;
        if stage > furthest_stage || (stage == furthest_stage && queues.idle < was_idle) {
            idle = 0;
        }
        let is_done = itinerary.is_done(&state);
        if is_done || stage > furthest_stage {
            furthest = walk.expanded.len();
        }
        walk.expand(state, Some(link));
        if is_done {
            break;
        }
    }
    let (state, link) = walk.expanded[furthest];
    let links = std::iter::successors(link, |&(parent, _)| walk.expanded[parent as usize].1);
    let mut moves = links.map(|(_, mv)| mv).collect_vec();
    moves.reverse();
    Ok((moves, state))
}

fn hash(state: &WalkState) -> u64 {
    fingerprint((state.node.key(), state.stage))
}

impl<I: Itinerary> Walk<'_, I> {
    fn has_memory(&self) -> bool {
        self.expanded.len() < MOST_STATES && self.link_count < MOST_LINKS
    }

    /// The stage to work on after a turn in `stage`.
    fn next_stage(&self, stage: usize) -> Option<usize> {
        let has_good_exit = self.searches.get(stage + 1).is_some_and(|next| next.has_good_entry);
        let stays = !has_good_exit && self.searches[stage].queues.idle < self.patience / 2;
        let choices = if stays { [stage, stage + 1] } else { [stage + 1, stage] };
        let has_moves =
            |&stage: &usize| self.searches.get(stage).is_some_and(|it| !it.queues.is_empty());
        choices.into_iter().chain((0..stage).rev()).find(has_moves)
    }

    /// Prepares a state's stage, if it is the first to get there.
    fn enter(&mut self, state: &WalkState) {
        if state.stage == self.searches.len() {
            let (stage, queues) = (self.itinerary.stage(state, self.rng), Queues::default());
            self.searches.push(StageSearch { stage, queues, has_good_entry: false });
        }
    }

    fn expand(&mut self, state: WalkState, link: Option<Link>) {
        let (parent, itinerary) = (self.expanded.len() as u32, self.itinerary);
        self.expanded.push((state, link));
        self.seen.insert(hash(&state));

        let StageSearch { stage, queues, .. } = &mut self.searches[state.stage];
        let (estimate, is_good) = (Estimate::new(stage, &state), stage.meets_options(&state));
        for mv in state.quiet_unmoves() {
            let Some(man) = state.man_on(mv.to()) else { continue };
            queues.push((parent, mv), estimate.after(man, mv.to(), mv.from()));
            self.link_count += 1;
        }
        let exits = itinerary.exits(&state).into_iter();
        let exits = exits.sorted_by_cached_key(|&mv| stage.detour(&state, mv));
        let exits = exits.filter_map(|mv| Some((mv, itinerary.exit(&state, mv)?)));
        for (mv, before) in exits.take(MOST_EXITS) {
            self.enter(&before);
            let StageSearch { stage, queues, has_good_entry } = &mut self.searches[before.stage];
            let estimate = Estimate::new(stage, &before);
            if estimate.may_enter() {
                let (cost, pattern) = estimate.now();
                queues.push((parent, mv), (cost + if is_good { 0 } else { HASTE }, pattern));
                *has_good_entry |= is_good;
            }
        }
    }
}
