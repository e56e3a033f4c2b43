//! Claims about dead positions.

use chess_core::{CastlingRights, Position, Role};
use piece_colors::Letters;

use super::Claim;
use super::place::{Place, side};

pub const CLAIMS: &[Claim] = &[
    ("the position is dead: neither side has the men to mate", |at, _| is_bare(&position(at))),
    ("the position is dead: SIDE's only move, MOVE, leaves too few men to mate", |at, it| {
        let position = position(at);
        matches!(position.legal_moves()[..], [only] if position.turn() == side(&it[1])
            && Letters::En.long_move(only) == it[2]
            && is_bare(&position.play(only).unwrap()))
    }),
];

fn position(at: &Place) -> Position {
    Position::new(at.scene.board, at.scene.turn.unwrap(), CastlingRights::NONE, None).unwrap()
}

/// Whether there is at most a knight or a bishop beside the kings.
fn is_bare(position: &Position) -> bool {
    let board = position.board();
    let minors = board.by_role(Role::Knight) | board.by_role(Role::Bishop);
    minors.len() <= 1 && board.occupied() - minors == board.by_role(Role::King)
}
