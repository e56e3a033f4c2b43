//! A node on its way through a script, and the retractions that keep to the script.

use super::events::{Event, Prey, is_event};
use super::script::{Actor, Script};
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
        for man in men & board.by_color(mover) {
            arrivals(board, man, victim.as_slice(), &mut moves);
        }
        moves.retain(|&mv| match (mv, event) {
            (Move::EnPassant { .. }, _) => false,
            // King and rook are walls from then on, which the script has not allowed for.
            (Move::Castle(_), _) => self.stage >= script.settled(),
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

    /// The state before one of [`State::unmoves`], if it is legal and shuts nobody out.
    pub fn retract(&self, script: &Script, mv: Move) -> Option<State> {
        let (mut places, stage) = (self.places, self.stage + usize::from(is_event(mv)));
        if let Some(actor) = self.actor_on(mv.to()) {
            places[actor] = Some(mv.from()).filter(|_| mv.promoted().is_none());
        }
        if is_event(mv) {
            if let Some(victim) = script.victim(script.events[self.stage]) {
                places[victim] = Some(mv.to());
            }
            let fits = |(actor, place): (&Actor, Option<Square>)| match place {
                Some(square) => actor.region(stage).contains(square),
                None => actor.region(stage).is_empty(),
            };
            script.actors.iter().zip(places).all(fits).then_some(())?;
        } else if let Move::Castle(castling) = mv {
            places[self.actor_on(castling.rook_to())?] = Some(castling.rook_from());
            let may_be_barred = |(actor, place): (&Actor, Option<Square>)| {
                actor.man == Role::Rook.of(castling.color()) && place != Some(actor.birth)
            };
            (!script.actors.iter().zip(places).any(may_be_barred)).then_some(())?;
        }
        Some(State { node: self.node.retract(mv)?, places, stage })
    }
}
