//! Men that give check whatever their color.
//!
//! A man who bears on both kings checks one of them. The rules ignore men of unknown color, so
//! this tries his colors in turn.

use itertools::Itertools;

use super::reasons::checks::{check, impossibility};
use super::{Kind, opposite};
use crate::retro::model::{Problem, VICTIMS, arrivals, undo};
use crate::retro::refute;
use crate::retro::words::english::{self, adjective, agree, sentence};
use crate::retro::words::{Diagram, by_color, moves};
use crate::{Board, Color, Move, Role, Square, SquareSet, attacks};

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
        for man in problem.board.occupied() {
            let Some(supposed) = agreeing(&checking, man, mover) else { continue };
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
    let board = rooks.into_iter().fold(*problem, |it, rook| it.supposing(rook, mover)).board;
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

/// Who gives check, of men who do so in any colors.
fn sure_checks(diagram: Diagram, checkers: SquareSet) -> String {
    let known = |color: Color| {
        let king = diagram.men_of(!color) & diagram.board().by_role(Role::King);
        let attackers = king.first().map(|king| diagram.board().attackers(king, color));
        attackers.unwrap_or_default() & checkers & diagram.men_of(color)
    };
    let open = checkers - known(Color::White) - known(Color::Black);
    let verb = agree(open, "checks", "each check");
    let either = format!("{} {verb} one king or the other", diagram.men(open));
    let sides = Color::ALL.into_iter().filter(|&color| !known(color).is_empty());
    let facts = sides.map(|color| check(diagram, known(color), !color));
    facts.chain((!open.is_empty()).then_some(either)).join(", and ")
}

/// That no move leaves the `checkers` giving check, if some `men` have the other color or as it is.
pub(super) fn told(diagram: Diagram, men: &Board, checkers: SquareSet) -> String {
    let has_kings = !men.by_role(Role::King).is_empty();
    if !has_kings && *men != Board::EMPTY {
        return no_further_check(diagram, men, checkers);
    }
    let opening = if has_kings { "With the kings the other way round, " } else { "" };
    let checks =
        sure_checks(Diagram { problem: &opposite(diagram.problem, men), ..diagram }, checkers);
    format!("{opening}{checks}, and {}.", impossibility(checkers))
}

/// That the other color of each of the `men` would clash with the `checkers`.
fn no_further_check(diagram: Diagram, men: &Board, checkers: SquareSet) -> String {
    let in_check = checkers.first().and_then(|man| diagram.problem.color_at(man)).map(|it| !it);
    let clause = |(share, color): (SquareSet, Color)| {
        let names = diagram.any_of(share);
        let effect = match checkers.len() {
            _ if in_check == Some(!color) => "leave both kings in check".to_string(),
            1 if in_check.is_some() => "check him too".to_string(),
            1 => format!("check the {} king", adjective(color)),
            _ => "give a third check".to_string(),
        };
        format!("a {} {names} would {effect}", adjective(!color))
    };
    let supposed = by_color(men, SquareSet::ALL).map(clause).join(", and ");
    if in_check.is_some() && checkers.len() > 1 {
        return sentence(&supposed);
    }
    let is_second = checkers.len() == 1 && in_check.is_none_or(|it| !men.by_color(it).is_empty());
    let limit = if is_second { " No move gives two such checks at once." } else { "" };
    format!("{} already. {}{limit}", sure_checks(diagram, checkers), sentence(&supposed))
}

/// That only these `moves` of `mover` can have left the `checkers` giving check, which colors `men`.
pub(super) fn last_check(
    diagram: Diagram,
    checkers: SquareSet,
    mover: Color,
    moves: &[Move],
    men: &Board,
) -> String {
    let idea = moves::idea(moves, checkers).map_or(String::new(), |idea| format!("{idea}: "));
    let (checks, listed) = (sure_checks(diagram, checkers), diagram.routes(moves, "or"));
    let those = agree(checkers, "that check", "both checks");
    sentence(&format!("{idea}{checks}, and only {mover:?}'s {listed} can have given {those}"))
        + &reversed(diagram, men, mover, moves)
}

/// Why the same move does not check the other king, if the man attacked that one before it.
fn reversed(diagram: Diagram, men: &Board, mover: Color, moves: &[Move]) -> String {
    let own = men.by_piece(Role::King.of(mover));
    match moves.iter().map(|mv| (mv.role(), mv.from())).all_equal_value() {
        Ok((role, from))
            if attacks::of(role.of(mover), from, diagram.board().occupied()).intersects(own) =>
        {
            let (man, king) = (english::noun(role), diagram.men(own));
            let other = adjective(!mover);
            format!(" A {other} {king} would have been in check from the {man} on {from} already.")
        }
        _ => String::new(),
    }
}
