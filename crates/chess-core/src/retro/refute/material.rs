//! Material.
//!
//! A side starts with one queen, two rooks, two knights and a bishop on each color of square, and
//! no bishop changes his color. Every officer beyond those is one of the side's eight pawns.

use crate::retro::analysis::OfficerKind;
use crate::retro::model::{Problem, Reason};
use crate::{Color, PositionError, Rank, Role, SquareSet};

pub(crate) fn test(problem: &Problem) -> Result<(), Reason> {
    let board = &problem.board;
    let back_ranks = SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth);
    if let Some(pawn) = (board.by_role(Role::Pawn) & back_ranks).first() {
        return Err(Reason::Setup(PositionError::PawnOnBackRank(pawn)));
    }
    for color in [Some(Color::White), Some(Color::Black), None] {
        let (men, sides) = match color {
            Some(color) => (board.by_color(color) - problem.unknown, 1),
            None => (board.occupied(), 2),
        };
        let pawns = (board.by_role(Role::Pawn) & men).len();
        let (promoted, surplus) = surplus(problem, men, sides);
        if pawns + promoted > 8 * sides {
            return Err(Reason::Material { color, pawns, promoted, surplus });
        }
    }
    Ok(())
}

/// How many of `men` must be promoted if they belong to so many `sides`, and who may be.
fn surplus(problem: &Problem, men: SquareSet, sides: usize) -> (usize, SquareSet) {
    let board = &problem.board;
    let (mut count, mut officers) = (0, SquareSet::EMPTY);
    for kind in OfficerKind::ALL {
        let all = kind.on(board) & men;
        let extra = all.len().saturating_sub(kind.at_start * sides);
        // Three white knights need a promotion, even if there are only four knights in all.
        let owned = Color::ALL.map(|color| (all & board.by_color(color)) - problem.unknown);
        let excess = owned.map(|own| kind.surplus(own.len()));
        if excess[0] + excess[1] > extra {
            count += excess[0] + excess[1];
            owned
                .into_iter()
                .filter(|own| own.len() > kind.at_start)
                .for_each(|own| officers |= own);
        } else if extra > 0 {
            count += extra;
            officers |= all;
        }
    }
    (count, officers)
}
