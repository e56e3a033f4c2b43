//! Checks.
//!
//! No move leaves the mover's king attacked, so only the side to move can be in check, and all its
//! checks come from the last move. That move checks with at most one man who lands (in castling
//! only the rook can) and uncovers the others. It vacates one square, or two in en passant, and a
//! square lies on one line to the king; an en passant that uncovers two lines gives no check of its
//! own. So there are at most two checks, and one of two is uncovered, from afar.

use crate::retro::model::{Problem, Reason};
use crate::{Board, ByColor, Color, Role, Square, SquareSet, attacks};

pub(super) fn test(problem: &Problem) -> Result<(), Reason> {
    let Problem { board, unknown, turn, .. } = *problem;
    let king = |color| (board.by_piece(Role::King.of(color)) - unknown).first();
    let all_checkers = ByColor::from_fn(|color| {
        king(color).map_or(SquareSet::EMPTY, |king| board.attackers(king, !color) - unknown)
    });
    if Color::ALL.iter().all(|&color| !all_checkers[color].is_empty()) {
        return Err(Reason::BothInCheck { checkers: all_checkers });
    }
    for color in Color::ALL {
        let (Some(king), checkers) = (king(color), all_checkers[color]) else { continue };
        if !checkers.is_empty() && turn == Some(!color) {
            return Err(Reason::OppositeCheck { color, checkers });
        }
        if checkers.len() > 2 || (checkers & unblockable(&board, king)).len() > 1 {
            return Err(Reason::ImpossibleCheck { color, checkers });
        }
    }
    Ok(())
}

/// The squares from which a check cannot have been uncovered.
fn unblockable(board: &Board, king: Square) -> SquareSet {
    attacks::king(king) | board.by_role(Role::Knight)
}
