//! Men that give check whatever their color.
//!
//! A man who bears on both kings checks one of them. The rules ignore men of unknown color, so
//! this tries his colors in turn.

use itertools::Itertools;

use super::kind::Kind;
use crate::retro::model::{Problem, VICTIMS, arrivals, undo};
use crate::retro::refute;
use crate::{Color, Move, Role, Square, SquareSet, attacks};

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

/// The men that give check however they and the kings are colored, and each move that can have left
/// them so, with the colors that it takes.
pub(super) fn last_checks(problem: &Problem) -> (SquareSet, Vec<(Problem, Move)>) {
    let kings = problem.board.by_role(Role::King).into_iter().permutations(2);
    let crowned = kings.filter_map(|kings| {
        let colors = kings.into_iter().zip(Color::ALL);
        colors.into_iter().try_fold(*problem, |it, (king, color)| agreeing(&it, king, color))
    });
    let crowned = crowned.collect_vec();
    let checkers = crowned.iter().fold(SquareSet::ALL, |all, it| all & sure_checkers(it));
    let mut ways = Vec::new();
    for (problem, mover) in crowned.iter().cartesian_product(Color::ALL) {
        // Only one king can be in check.
        let checking = checkers.into_iter().try_fold(*problem, |it, man| agreeing(&it, man, mover));
        let Some(checking) = checking.filter(|it| !checkers.is_empty() && it.turn != Some(mover))
        else {
            continue;
        };
        for supposed in
            problem.board.occupied().into_iter().map(|it| (it, agreeing(&checking, it, mover)))
        {
            let (man, Some(supposed)) = supposed else { continue };
            let moves = moves_into_check(&supposed, man, mover);
            ways.extend(moves.into_iter().map(|mv| (supposed.with_turn(!mover), mv)));
        }
    }
    (checkers, ways)
}

/// The problem with a man in a color, unless he has the other.
fn agreeing(problem: &Problem, man: Square, color: Color) -> Option<Problem> {
    (problem.color_at(man) != Some(!color)).then(|| problem.supposing(man, color))
}

/// The last moves of `man` before which no man of known color checked the other king.
fn moves_into_check(problem: &Problem, man: Square, mover: Color) -> Vec<Move> {
    let Problem { board, unknown, .. } = *problem;
    // Castling takes a rook, whose color may be open.
    let rooks = board.by_role(Role::Rook) & unknown;
    let board = rooks
        .into_iter()
        .fold(Problem { board, ..*problem }, |it, rook| it.supposing(rook, mover))
        .board;
    let king = (board.by_piece(Role::King.of(!mover)) - unknown).first();
    let mut moves = Vec::new();
    arrivals(&board, man, &VICTIMS, &mut moves);
    moves.retain(|&mv| {
        let mut before = board;
        undo(&mut before, mv, mover);
        king.is_some_and(|king| (before.attackers(king, mover) - unknown).is_empty())
    });
    moves
}
