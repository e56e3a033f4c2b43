//! What each man has to do in one stage of a script.
//!
//! A man's *duty* is to be where the next event needs him, or at least where it does not shut him
//! out. It weighs much more than his *journey* back to his birth square, which gives spare moves a
//! use. Where waiting would make that journey hard, a *haven* on it becomes his duty.

use fastrand::Rng;

use super::distances::{Distances, Way};
use super::events::{Event, side_of};
use super::script::{Actor, Script};
use super::state::State;
use super::weights::walking::{CHECKING_TAKER, CRAMPED, FAR, RECALL_ODDS, WIDE_SNAG_ODDS};
use crate::{Color, Move, Role, Square, SquareSet, attacks};

pub(super) struct Stage {
    tasks: Vec<Task>,
    /// The journey that the officer who is taken next will have to make.
    victim: Option<Distances>,
    /// If tempo is counted yet: whether pawns and later victims have an odd number of moves left.
    parity: Option<bool>,
    /// The squares of the event that ends it.
    pub scene: SquareSet,
    /// Drawn at random: in whose half a snag comes first, and how far a snag extends.
    pub first_half: Color,
    pub radius: u8,
}

struct Task {
    duty: Distances,
    journey: Distances,
    birth: Square,
    /// Where he had better be before the stage is left.
    haven: Option<SquareSet>,
}

/// What one man has left to do.
#[derive(Clone, Copy, Default)]
pub(super) struct Errand {
    pub duty: Way,
    pub journey: Way,
}

impl Stage {
    /// The stage of `entry`, whose places decide who is sent to make an officer's capture.
    pub fn new(script: &Script, entry: &State, counts_tempo: bool, rng: &mut Rng) -> Stage {
        let stage = entry.stage;
        let event = script.events.get(stage).copied();
        let taker = event.and_then(|_| taker(script, entry, rng));
        let task = |(index, actor): (usize, &Actor)| {
            let (region, birth) = (actor.region(stage), SquareSet::of(actor.birth));
            let next = actor.region(stage + 1) - event.map_or(SquareSet::EMPTY, Event::squares);
            let ambushes = taker.filter(|&(taker, _)| taker == index).map(|(_, squares)| squares);
            let haven =
                haven(actor, entry.places[index], stage, next, rng).filter(|_| ambushes.is_none());
            let is_free = event.is_some_and(|event| event.birth(actor.origin).is_none());
            let duty = ambushes.or(haven).unwrap_or(if is_free { next } else { birth });
            let distances = |target| Distances::new(actor.man, target, region);
            Task { duty: distances(duty), journey: distances(birth), birth: actor.birth, haven }
        };
        let tasks = script.actors.iter().enumerate().map(task).collect();
        let parity = counts_tempo.then(|| {
            let events = script.events[stage..].iter();
            let advances = events.filter(|event| matches!(event, Event::Advance { .. }));
            let victims = script.actors.iter().filter(|actor| {
                actor.enters > stage
                    && actor.end.is_some_and(|end| end.is_light() != actor.birth.is_light())
            });
            (advances.count() + victims.count()) % 2 == 1
        });
        Stage {
            tasks,
            victim: event.and_then(|event| script.victim(event)).map(|victim| {
                let victim = &script.actors[victim];
                Distances::new(victim.man, SquareSet::of(victim.birth), victim.region(stage + 1))
            }),
            parity,
            scene: event.map_or(SquareSet::EMPTY, Event::squares),
            first_half: if rng.bool() { Color::White } else { Color::Black },
            radius: if rng.u8(..WIDE_SNAG_ODDS) == 0 { 2 } else { 1 },
        }
    }

    /// The errand of an actor on `square`, among the men on `occupied`.
    pub fn errand(&self, actor: usize, square: Square, occupied: SquareSet) -> Errand {
        let (task, crowd) = (&self.tasks[actor], occupied.without(square));
        let changes_color = square.is_light() != task.birth.is_light();
        let far = |moves| Way { moves, squares: SquareSet::EMPTY };
        Errand {
            duty: task.duty.way(square, crowd).unwrap_or(far(2 * FAR)),
            journey: task.journey.way(square, crowd).unwrap_or(far(FAR + i32::from(changes_color))),
        }
    }

    /// What an event adds to the journeys of the man who takes it back and of his victim.
    pub fn detour(&self, state: &State, mv: Move) -> i32 {
        let moves = |distances: &Distances, square| {
            distances.moves(SquareSet::of(square)).map_or(FAR, |moves| moves as i32)
        };
        let own = state.actor_on(mv.to()).map(|actor| &self.tasks[actor].journey);
        own.map_or(0, |own| moves(own, mv.from()) - moves(own, mv.to()))
            + self.victim.as_ref().map_or(0, |victim| moves(victim, mv.to()))
    }

    /// Whether all men are in their havens.
    pub fn is_tidy(&self, state: &State) -> bool {
        let mut tasks = self.tasks.iter().zip(state.places);
        tasks.all(|(task, place)| {
            task.haven.zip(place).is_none_or(|(haven, square)| haven.contains(square))
        })
    }

    /// Whether journeys of so many moves in all would leave Black to make the game's first move.
    pub fn is_out_of_step(&self, moves: i32, turn: Color) -> bool {
        self.parity.is_some_and(|is_odd| (is_odd != (moves % 2 == 1)) != (turn == Color::Black))
    }
}

/// Where an actor on `place` should go before the event, which leaves him the squares `next`.
fn haven(
    actor: &Actor,
    place: Option<Square>,
    stage: usize,
    next: SquareSet,
    rng: &mut Rng,
) -> Option<SquareSet> {
    let (region, color) = (actor.region(stage), actor.man.color());
    if (next & region).contains(actor.birth)
        && next.len() <= CRAMPED
        && actor.region(stage + 1).len() < region.len()
    {
        // Behind the door he could not pass the others.
        return Some(SquareSet::of(actor.birth));
    }
    // Each enemy who comes back to life or to his home makes a king's way out harder.
    let is_abroad = actor.man.role() == Role::King && side_of(place?) != color;
    (is_abroad && rng.u8(..RECALL_ODDS) == 0).then_some(())?;
    let haven: SquareSet = next.into_iter().filter(|&square| side_of(square) == color).collect();
    Distances::new(actor.man, haven, region).moves(SquareSet::of(place?)).map(|_| haven)
}

/// One of the actors who can soonest make the capture that ends the stage, and where.
fn taker(script: &Script, state: &State, rng: &mut Rng) -> Option<(usize, SquareSet)> {
    let delays = state.actors().filter_map(|(index, square)| {
        let (actor, board) = (&script.actors[index], &state.node.board);
        let ambushes =
            Some(script.ambushes(actor, state.stage)).filter(|squares| !squares.is_empty())?;
        // The other side would have to get out of that check and leave him standing.
        let king = board.king(!actor.man.color())?;
        let quiet = ambushes - attacks::of(actor.man, king, board.occupied());
        let (ambushes, risk) =
            if quiet.is_empty() { (ambushes, CHECKING_TAKER) } else { (quiet, 0) };
        let distances = Distances::new(actor.man, ambushes, actor.region(state.stage));
        let moves = distances.moves(SquareSet::of(square))? as i32;
        let risk = if actor.man.role() == Role::King { risk + moves } else { risk };
        Some((2 * (moves + risk) + rng.i32(0..4), index, ambushes))
    });
    delays.min().map(|(_, index, ambushes)| (index, ambushes))
}
