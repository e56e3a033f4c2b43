//! What each man has to do in one stage of a script, and an estimate of the work that is left.
//!
//! A man's *duty* is to be where the next event needs him, or at least where it does not shut him
//! out. It weighs much more than his way back to his birth square, which gives spare moves a use.

use fastrand::Rng;

use super::distances::{Distances, Way};
use super::events::Event;
use super::script::Script;
use super::state::State;
use super::weights::walking::{FAR, MOVE, OBSTACLE, OUT_OF_STEP, URGENCY};
use crate::retro::model::Node;
use crate::{Color, Role, SquareSet};

pub(super) struct Stage {
    /// For each actor, the distances to his duty and to his birth square.
    tasks: Vec<[Distances; 2]>,
    /// If tempo is counted yet: whether pawns and later victims have an odd number of moves left.
    parity: Option<bool>,
}

/// One man's share of an estimate.
#[derive(Clone, Copy, Default)]
pub(super) struct Errand {
    duty: Way,
    journey: Way,
}

impl Stage {
    /// The stage of `entry`, whose places decide who is sent to make an officer's capture.
    pub fn new(script: &Script, entry: &State, counts_tempo: bool, rng: &mut Rng) -> Stage {
        let stage = entry.stage;
        let event = script.events.get(stage).copied();
        let taker = event.and_then(|_| taker(script, entry, rng));
        let tasks = script.actors.iter().enumerate().map(|(index, actor)| {
            let (region, birth) = (actor.region(stage), SquareSet::of(actor.birth));
            let duty = match event {
                None => birth,
                Some(event) if event.promotion().is_some_and(|(pawn, _)| pawn == actor.origin) => {
                    birth
                }
                Some(_) if taker == Some(index) => script.ambushes(actor, stage),
                Some(event) => actor.region(stage + 1) - event.squares(),
            };
            [duty, birth].map(|target| Distances::new(actor.man, target, region))
        });
        let parity = counts_tempo.then(|| {
            let events = script.events[stage..].iter();
            let advances = events.filter(|event| matches!(event, Event::Advance { .. }));
            let victims = script.actors.iter().filter(|actor| {
                actor.enters > stage
                    && actor.end.is_some_and(|end| end.is_light() != actor.birth.is_light())
            });
            (advances.count() + victims.count()) % 2 == 1
        });
        Stage { tasks: tasks.collect(), parity }
    }

    pub fn errand(&self, script: &Script, state: &State, actor: usize) -> Errand {
        let Some(square) = state.places[actor] else { return Errand::default() };
        let occupied = state.node.board.occupied();
        let [duty, journey] =
            self.tasks[actor].each_ref().map(|task| task.way(square, occupied.without(square)));
        let changes_color = square.is_light() != script.actors[actor].birth.is_light();
        let far = |moves| Way { moves, squares: SquareSet::EMPTY };
        Errand {
            duty: duty.unwrap_or(far(2 * FAR)),
            journey: journey.unwrap_or(far(FAR + i32::from(changes_color))),
        }
    }

    pub fn errands(&self, script: &Script, state: &State) -> Vec<Errand> {
        (0..self.tasks.len()).map(|actor| self.errand(script, state, actor)).collect()
    }

    pub fn estimate(&self, node: &Node, errands: &[Errand]) -> i32 {
        let occupied = node.board.occupied();
        let cost = |way: Way| MOVE * way.moves + OBSTACLE * (way.squares & occupied).len() as i32;
        let work: i32 =
            errands.iter().map(|errand| URGENCY * cost(errand.duty) + cost(errand.journey)).sum();
        work + if self.is_out_of_step(node, errands) { OUT_OF_STEP } else { 0 }
    }

    /// Whether the shortest ways home would leave Black to make the first move of the game.
    pub fn is_out_of_step(&self, node: &Node, errands: &[Errand]) -> bool {
        self.parity.is_some_and(|is_odd| {
            let moves: i32 = errands.iter().map(|errand| errand.journey.moves).sum();
            (is_odd != (moves % 2 == 1)) != (node.turn == Color::Black)
        })
    }
}

/// One of the actors who can soonest make the capture that ends the stage.
fn taker(script: &Script, &State { stage, places, .. }: &State, rng: &mut Rng) -> Option<usize> {
    let delays = script.actors.iter().enumerate().filter_map(|(index, actor)| {
        let ambushes =
            Distances::new(actor.man, script.ambushes(actor, stage), actor.region(stage));
        let moves = ambushes.way(places[index]?, SquareSet::EMPTY)?.moves;
        let risk = if actor.man.role() == Role::King { 2 * moves } else { 0 };
        Some((2 * moves + risk + rng.i32(0..4), index))
    });
    delays.min().map(|(_, index)| index)
}
