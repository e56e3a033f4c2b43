//! A node on its way through a script, and the retractions that keep to the script.

use super::events::{Event, Prey, is_event};
use super::script::Script;
use crate::retro::model::{Node, arrivals};
use crate::{Move, Role, Square, SquareSet};

#[derive(Clone, Copy)]
pub(super) struct State {
    pub node: Node,
    /// Where each actor stands, if he is on the board.
    pub places: [Option<Square>; 32],
    pub stage: usize,
}

impl State {
    /// The state of the node for which `script` was written.
    pub fn last(node: Node, script: &Script) -> State {
        let mut places = [None; 32];
        for (place, actor) in places.iter_mut().zip(&script.actors) {
            *place = actor.end.filter(|_| actor.enters == 0);
        }
        State { node, places, stage: 0 }
    }

    /// The actors who are on the board, with their squares.
    pub fn actors(&self) -> impl Iterator<Item = (usize, Square)> {
        self.places.iter().enumerate().filter_map(|(actor, &place)| Some((actor, place?)))
    }

    pub fn actor_on(&self, square: Square) -> Option<usize> {
        self.places.iter().position(|&place| place == Some(square))
    }

    /// The quiet moves of kings and officers, and the moves that are the next event.
    pub fn unmoves(&self, script: &Script) -> Vec<Move> {
        let (board, mover) = (&self.node.board, self.node.mover());
        let event = script.events.get(self.stage).copied().filter(|event| event.mover() == mover);
        let victim = event.and_then(|event| match event {
            Event::Advance { prey: Prey::Pawn, .. } | Event::PawnLost { .. } => Some(Role::Pawn),
            _ => Some(script.actors[script.victim(event)?].man.role()),
        });
        let mut men = !board.by_role(Role::Pawn);
        if let Some(Event::Advance { to, .. }) = event {
            men |= SquareSet::of(to);
        }
        let mut moves = Vec::with_capacity(128);
        for man in (men & board.by_color(mover)) - self.node.rooted() {
            arrivals(board, man, victim.as_slice(), &mut moves);
        }
        moves.retain(|&mv| match (mv, event) {
            (Move::EnPassant { .. }, _) => false,
            (Move::Castle(castling), Some(Event::Castle(due))) => castling == due,
            (Move::Castle(_), _) => false,
            _ if !is_event(mv) => true,
            (_, Some(Event::Advance { from, to, .. })) => {
                (mv.role(), mv.from(), mv.to(), mv.captured()) == (Role::Pawn, from, to, victim)
            }
            (_, Some(Event::PawnLost { on, .. })) => mv.role() != Role::Pawn && mv.to() == on,
            (_, Some(Event::OfficerLost { .. })) => mv.role() != Role::Pawn,
            (_, Some(Event::Castle(_)) | None) => false,
        });
        moves
    }

    /// The state before one of [`State::unmoves`], if it is legal and shuts nobody out.
    pub fn retract(&self, script: &Script, mv: Move) -> Option<State> {
        let node = self.node.retract(mv)?;
        let mut places = self.places;
        places
            .iter_mut()
            .filter(|place| **place == Some(mv.to()))
            .for_each(|place| *place = Some(mv.from()));
        if !ends_stage(mv) {
            return Some(State { node, places, stage: self.stage });
        }
        let (event, stage) = (script.events[self.stage], self.stage + 1);
        if let Some(victim) = script.victim(event) {
            places[victim] = Some(mv.to());
        }
        for (index, (actor, place)) in script.actors.iter().zip(&mut places).enumerate() {
            let fits = match event.birth(actor.origin) {
                Some(birth) => place.take().is_some() && self.places[index] == Some(birth),
                None => place.is_none_or(|square| actor.region(stage).contains(square)),
            };
            fits.then_some(())?;
        }
        Some(State { node, places, stage })
    }
}

/// Whether a move is of the kind that a script has to list.
pub(super) fn ends_stage(mv: Move) -> bool {
    is_event(mv) || matches!(mv, Move::Castle(_))
}
