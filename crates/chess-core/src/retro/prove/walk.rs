//! Takes back a script move by move.
//!
//! A best-first search moves kings and officers until the next event can be taken back, and prefers
//! any node of a later stage to all of an earlier one. Most moves have nothing to do with what
//! holds a stage up, and their combinations would drown the search. So a node waits its turn unless
//! it is *novel*: the best so far to have some man on some square with that side to move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::events::{Event, Prey};
use super::script::{Actor, Script};
use super::stage::{MOVE, Places, Stage};
use crate::retro::effort::{Effort, Exhausted};
use crate::retro::node::Node;
use crate::retro::unmoves::arrivals;
use crate::{Move, Role, Square, SquareSet};

/// What a node loses by not being novel.
const STALE: i32 = 16 * MOVE;

/// A position of the search.
#[derive(Clone, Copy)]
struct State {
    node: Node,
    places: Places,
    stage: usize,
}

/// A retraction that waits to be followed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    stage: usize,
    cost: Reverse<i32>,
    parent: usize,
    is_stale: bool,
    mv: Move,
}

struct Walk<'a> {
    script: &'a Script,
    rng: &'a mut Rng,
    /// The stages met so far, each with its best estimates by turn, actor and square.
    stages: Vec<(Stage, Vec<i16>)>,
    /// The first stage that may be entered only with the right side to move.
    in_step_from: usize,
    /// The states expanded, each with its parent and the move taken back from there.
    visited: Vec<(State, Option<(usize, Move)>)>,
    seen: FxHashSet<u64>,
    leads: BinaryHeap<Lead>,
}

/// The moves taken back from `node`, newest first: to the initial array, or else to the last stage
/// reached when `patience` nodes in a row have not reached another.
pub(super) fn follow(
    node: &Node,
    script: &Script,
    patience: usize,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Vec<Move>, Exhausted> {
    const STEPS_PER_NODE: u64 = 200;
    let mut places = Places::default();
    for (place, actor) in places.iter_mut().zip(&script.actors) {
        *place = actor.end.filter(|_| actor.enters == 0);
    }
    let (settled, rigid) = (script.settled(), script.rigid());
    let in_step_from =
        rng.usize(settled..=rigid.max(settled)).max(rigid.saturating_sub(rng.usize(..4)));
    let (stages, visited, seen, leads) = Default::default();
    let mut walk = Walk { script, rng, stages, in_step_from, visited, seen, leads };
    let start = State { node: *node, places, stage: 0 };
    walk.enter(&start);
    walk.expand(start, None);

    let mut furthest = 0;
    while let Some((state, link)) = walk.next() {
        effort.spend(STEPS_PER_NODE)?;
        let index = walk.visited.len();
        walk.expand(state, Some(link));
        if state.node.is_initial() {
            return Ok(walk.moves_to(index));
        } else if state.stage > walk.visited[furthest].0.stage {
            furthest = index;
        } else if index > furthest + patience {
            break;
        }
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
            let stage = Stage::new(self.script, state.stage, &state.places, counts_tempo, self.rng);
            self.stages.push((stage, vec![i16::MAX; 2 * 64 * self.script.actors.len()]));
        }
    }

    fn next(&mut self) -> Option<(State, (usize, Move))> {
        loop {
            let lead = self.leads.pop()?;
            let state = self.retract(&self.visited[lead.parent].0, lead.mv)?;
            if lead.is_stale || self.is_novel(&state, lead.cost.0) {
                return Some((state, (lead.parent, lead.mv)));
            }
            self.leads.push(Lead { cost: Reverse(lead.cost.0 + STALE), is_stale: true, ..lead });
        }
    }

    fn is_novel(&mut self, state: &State, cost: i32) -> bool {
        let records = &mut self.stages[state.stage].1;
        let mut is_novel = false;
        for (actor, place) in state.places.into_iter().enumerate() {
            let Some(square) = place else { continue };
            let record = &mut records[(actor * 64 + square.index()) * 2 + state.node.turn as usize];
            is_novel |= (cost as i16) < *record;
            *record = (*record).min(cost as i16);
        }
        is_novel
    }

    fn expand(&mut self, state: State, link: Option<(usize, Move)>) {
        let (parent, script) = (self.visited.len(), self.script);
        self.visited.push((state, link));
        let occupied = state.node.board.occupied();
        let mut errands = self.stages[state.stage].0.errands(script, &state.places, occupied);
        for mv in self.unmoves(&state) {
            let Some(before) = self.retract(&state, mv) else { continue };
            if !self.seen.insert(FxBuildHasher.hash_one((before.node.key(), before.stage))) {
                continue;
            }
            self.enter(&before);
            let (stage, occupied) = (&self.stages[before.stage].0, before.node.board.occupied());
            let walker = before.places.iter().position(|&place| place == Some(mv.from()));
            let cost = match (walker, mv) {
                (Some(walker), Move::Normal { captured: None, .. }) => {
                    let errand = stage.errand(script, walker, mv.from(), occupied);
                    let errand = std::mem::replace(&mut errands[walker], errand);
                    let cost = stage.estimate(&before.node, &errands);
                    errands[walker] = errand;
                    cost
                }
                _ => {
                    let errands = stage.errands(script, &before.places, occupied);
                    if before.stage >= self.in_step_from
                        && stage.is_out_of_step(&before.node, &errands)
                    {
                        continue;
                    }
                    stage.estimate(&before.node, &errands)
                }
            };
            self.leads.push(Lead {
                stage: before.stage,
                cost: Reverse(cost),
                parent,
                is_stale: false,
                mv,
            });
        }
    }

    /// The quiet moves of kings and officers, and the moves that are the next event.
    fn unmoves(&self, state: &State) -> Vec<Move> {
        let (board, mover) = (&state.node.board, state.node.mover());
        let event =
            self.script.events.get(state.stage).copied().filter(|event| event.mover() == mover);
        let victim = event.and_then(|event| match event {
            Event::Advance { prey: Prey::Pawn, .. } | Event::PawnLost { .. } => Some(Role::Pawn),
            _ => Some(self.script.actors[self.script.victim(event)?].man.role()),
        });
        let mut men = board.by_color(mover) - board.by_role(Role::Pawn);
        if let Some(Event::Advance { to, .. }) = event {
            men |= board.by_color(mover) & SquareSet::of(to);
        }
        let mut moves = Vec::with_capacity(128);
        for man in men {
            arrivals(board, man, victim.as_slice(), &mut moves);
        }
        moves.retain(|&mv| match (mv, event) {
            (Move::EnPassant { .. }, _) => false,
            (Move::Castle(_), _) => state.stage >= self.script.settled(),
            _ if !is_event(mv) => true,
            (_, Some(Event::Advance { from, to, .. })) => {
                (mv.role(), mv.from(), mv.to(), mv.captured()) == (Role::Pawn, from, to, victim)
            }
            (_, Some(Event::PawnLost { on, .. })) => mv.role() != Role::Pawn && mv.to() == on,
            (_, Some(Event::OfficerLost { .. })) => mv.role() != Role::Pawn,
            (_, None) => false,
        });
        moves
    }

    /// The state before one of [`Walk::unmoves`], if it is legal and everyone is where he can be.
    fn retract(&self, state: &State, mv: Move) -> Option<State> {
        let (actors, mut places) = (&self.script.actors, state.places);
        let actor_on = |square| state.places.iter().position(|&place| place == Some(square));
        if let Some(actor) = actor_on(mv.to()) {
            places[actor] = Some(mv.from()).filter(|_| mv.promoted().is_none());
        }
        let stage = state.stage + usize::from(is_event(mv));
        if is_event(mv) {
            if let Some(victim) = self.script.victim(self.script.events[state.stage]) {
                places[victim] = Some(mv.to());
            }
            let fits = |(actor, place): (&Actor, Option<Square>)| match place {
                Some(square) => actor.region(stage).contains(square),
                None => actor.region(stage).is_empty(),
            };
            actors.iter().zip(places).all(fits).then_some(())?;
        } else if let Move::Castle(castling) = mv {
            places[actor_on(castling.rook_to())?] = Some(castling.rook_from());
            let is_shut_out = |(actor, place): (&Actor, Option<Square>)| {
                actor.man.color() == castling.color()
                    && actor.man.role() == Role::Rook
                    && place != Some(actor.birth)
            };
            (!actors.iter().zip(places).any(is_shut_out)).then_some(())?;
        }
        Some(State { node: state.node.retract(mv)?, places, stage })
    }
}

pub(super) fn is_event(mv: Move) -> bool {
    mv.role() == Role::Pawn || mv.captured().is_some()
}
