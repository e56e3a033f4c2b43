//! Checks that no last move explains, however the unknown colors turn out.
//!
//! Before the last move the king was not in check. So one of the checking side's men, or of those
//! who may turn out to be, must have a retraction after which no known man attacks the king.

use crate::retro::model::{Problem, Reason, arrivals, undo};
use crate::{Color, Role};

pub(super) fn test(problem: &Problem) -> Result<(), Reason> {
    let unknown = problem.unknown;
    for mover in Color::ALL {
        let Some(king) = (problem.board.by_piece(Role::King.of(!mover)) - unknown).first() else {
            continue;
        };
        let checkers = problem.board.attackers(king, mover) - unknown;
        if checkers.is_empty() {
            continue;
        }
        let board =
            unknown.into_iter().fold(*problem, |problem, man| problem.supposing(man, mover)).board;
        let mut moves = Vec::new();
        let mut explains = |man| {
            // Any victim screens as well as another; the pawn is there for en passant.
            arrivals(&board, man, &[Role::Knight, Role::Pawn], &mut moves);
            moves.drain(..).any(|mv| {
                let mut before = board;
                undo(&mut before, mv, mover);
                (before.attackers(king, mover) - unknown).is_empty()
            })
        };
        if !checkers.into_iter().chain(board.by_color(mover) - checkers).any(&mut explains) {
            return Err(Reason::NoLastMove { mover, checkers });
        }
    }
    Ok(())
}
