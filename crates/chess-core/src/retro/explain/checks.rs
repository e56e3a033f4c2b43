//! Men that give check whatever their color.
//!
//! A man who bears on both kings checks one of them. The rules ignore men of unknown color, so
//! this tries his colors in turn.

use super::kind::Kind;
use crate::retro::model::Problem;
use crate::retro::refute;
use crate::{Color, Role, Square, SquareSet, attacks};

/// The men that give check in every coloring. There are none until the kings have colors.
pub(super) fn sure_checkers(problem: &Problem) -> SquareSet {
    let board = &problem.board;
    let checks = |man: Square, role: Role, color: Color| {
        let king = board.by_piece(Role::King.of(!color)) - problem.unknown;
        attacks::of(role.of(color), man, board.occupied()).intersects(king)
    };
    let is_sure = |man: Square, role: Role| match problem.color_at(man) {
        Some(color) => checks(man, role, color),
        None => Color::ALL.into_iter().all(|color| checks(man, role, color)),
    };
    let men = board.men_on(SquareSet::ALL);
    men.filter(|&(square, man)| is_sure(square, man.role())).map(|(square, _)| square).collect()
}

/// Whether no move gives those checks together, whoever made it.
pub(super) fn clash(problem: &Problem) -> bool {
    let problem = Problem { turn: None, ..*problem };
    refute::count(&problem).is_err_and(|reason| Kind::of(&reason).is_about_checks())
        || (sure_checkers(&problem) & problem.unknown).first().is_some_and(|man| {
            Color::ALL.into_iter().all(|color| clash(&problem.supposing(man, color)))
        })
}
