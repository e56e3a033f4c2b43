//! A node on a walk, where each king and officer keeps his number.

use crate::retro::model::{Node, arrivals};
use crate::{Move, Role, Square};

#[derive(Clone, Copy)]
pub(in crate::retro::prove) struct WalkState {
    pub node: Node,
    /// By his number in the itinerary, where each stands, if he is on the board.
    pub places: [Option<Square>; 32],
    pub stage: usize,
}

impl WalkState {
    /// The numbers of the men who are on the board, with their squares.
    pub fn men(&self) -> impl Iterator<Item = (usize, Square)> {
        self.places.iter().enumerate().filter_map(|(man, &place)| Some((man, place?)))
    }

    pub fn man_on(&self, square: Square) -> Option<usize> {
        self.places.iter().position(|&place| place == Some(square))
    }

    /// The unmoves that are no events.
    pub fn quiet_unmoves(&self) -> Vec<Move> {
        let (board, mut moves) = (&self.node.board, Vec::with_capacity(64));
        let men = board.by_color(self.node.mover()) - board.by_role(Role::Pawn);
        for man in men - self.node.rooted() {
            arrivals(board, man, &[], &mut moves);
        }
        moves.retain(|mv| matches!(mv, Move::Normal { .. }));
        moves
    }

    /// The state before a move, in the same stage. An uncaptured man has no number yet.
    pub fn retract(&self, mv: Move) -> Option<WalkState> {
        let mut before = WalkState { node: self.node.retract(mv)?, ..*self };
        let mut shift = |to: Square, from: Option<Square>| {
            if let Some(man) = self.man_on(to) {
                before.places[man] = from;
            }
        };
        shift(mv.to(), Some(mv.from()).filter(|_| mv.promoted().is_none()));
        if let Move::Castle(castling) = mv {
            shift(castling.rook_to(), Some(castling.rook_from()));
        }
        Some(before)
    }
}
