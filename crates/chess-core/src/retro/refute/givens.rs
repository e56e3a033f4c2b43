//! Givens that the diagram contradicts, and the count of promotions.
//!
//! A man who never moved is on a home square of his kind, and a promoted man is an officer who
//! moved. A king and a rook who never moved hold their castling right.
//!
//! The two pawns of a file block each other until one of them captures or is captured. So a capture
//! frees at most two pawns, those of the capturing pawn's file, and a third only if the victim is a
//! pawn, who then is one of the missing pawns and never promotes.

use crate::retro::analysis::Facts;
use crate::retro::model::{Given, Problem, Reason, array};
use crate::{Board, Castling, CastlingRights, Color, Role};

pub(super) fn test(problem: &Problem) -> Result<(), Reason> {
    let Problem { board, givens, unknown, .. } = problem;
    let misfit = |given| Err(Reason::Misfit { given });
    if !givens.unmoved.is_empty() {
        let away = givens.unmoved - *unknown - array::men_at_home(board);
        if !away.is_empty() {
            return misfit(Given::Unmoved(away));
        }
    }
    if !givens.promoted.is_empty() {
        let officers = board.occupied() - board.by_role(Role::Pawn) - board.by_role(Role::King);
        let never_pawns = givens.promoted - (officers - givens.original - problem.rooted());
        if !never_pawns.is_empty() {
            return misfit(Given::Promoted(never_pawns));
        }
    }
    if !(givens.original - board.occupied()).is_empty() {
        return misfit(Given::Original(givens.original - board.occupied()));
    }
    if let Some(held) = problem.castling {
        for lost in Castling::ALL.into_iter().filter(|&right| !held.contains(right)) {
            if problem.may_castle.contains(lost) {
                return misfit(Given::MayCastle(CastlingRights::NONE.with(lost)));
            }
            if (lost.homes() - givens.unmoved).is_empty() {
                return misfit(Given::Unmoved(lost.homes()));
            }
        }
    }
    within(problem, givens.promoted.len())
}

/// The same count, with the officers whom the facts show to be promoted.
pub(super) fn count_promotions(problem: &Problem, facts: &Facts) -> Result<(), Reason> {
    if problem.givens.promotions.is_none() {
        return Ok(());
    }
    within(problem, facts.promoted(Color::White) + facts.promoted(Color::Black))
}

fn within(problem: &Problem, least: usize) -> Result<(), Reason> {
    let Some(given) = problem.givens.promotions.map(usize::from) else { return Ok(()) };
    let most = most_promotions(&problem.board);
    if (least..=most).contains(&given) {
        Ok(())
    } else {
        Err(Reason::Promotions { given, least, most })
    }
}

fn most_promotions(board: &Board) -> usize {
    let missing_pawns = 16usize.saturating_sub(board.by_role(Role::Pawn).len());
    let captures = 32usize.saturating_sub(board.occupied().len());
    let is_possible = |&count: &usize| count <= 2 * captures + captures.min(missing_pawns - count);
    (0..=missing_pawns).rfind(is_possible).unwrap_or(0)
}
