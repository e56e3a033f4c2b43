//! Men who cannot be untangled.

use chess_core::retro::{Cage, Case, Evidence, Problem, Try};
use chess_core::{Board, Color, Move, Rank, Role, Square, SquareSet, attacks};

use crate::plain::{self, at_home, man, within};
use crate::{CaseClaim, each};

pub const OF_CASES: &[CaseClaim] = claims![
    caged_men_are_away_from_home,
    ranges_are_within_reach,
    illegal_moves_mean_a_check,
    blocked_men_have_no_free_square,
    stuck_men_are_all_told,
    tries_open_the_cage,
];

fn cage(case: &Case) -> Option<(&Problem, &Cage)> {
    if let Evidence::Cage { cage, .. } = &case.evidence {
        Some((&case.supposed, cage))
    } else {
        None
    }
}

fn caged_men_are_away_from_home(case: &Case) -> Option<bool> {
    let (problem, Cage { men, walls, .. }) = cage(case)?;
    Some(
        within(*men, problem.board().occupied() - at_home(problem))
            && within(*walls, problem.board().occupied() - *men),
    )
}

/// Among the cage's pawns, and its bishops who cannot move.
fn ranges_are_within_reach(case: &Case) -> Option<bool> {
    let (problem, Cage { walls, ranges, .. }) = cage(case)?;
    let fixed =
        *walls & (problem.board().by_role(Role::Pawn) | problem.board().by_role(Role::Bishop));
    let reach = |square| {
        plain::reach(man(problem, square), SquareSet::of(square), |_, to| !fixed.contains(to))
    };
    each(
        ranges
            .iter()
            .map(|&(men, squares)| within(squares, men.into_iter().flat_map(reach).collect())),
    )
}

fn illegal_moves_mean_a_check(case: &Case) -> Option<bool> {
    let (problem, Cage { men, walls, ranges, illegal, guards, .. }) = cage(case)?;
    let mut now = Board::EMPTY;
    for (square, man) in problem.board().men_on(*men | *walls) {
        now.put(square, man);
    }
    let is_check = |mv: Move| {
        let before = plain::moved_back(now, mv);
        let checkers = now.checkers(man(problem, mv.to()).color())
            | before.checkers(Color::White)
            | before.checkers(Color::Black);
        checkers.intersects(if guards.is_empty() { SquareSet::ALL } else { guards.with(mv.from()) })
    };
    let pawns_at_home = at_home(problem) & problem.board().by_role(Role::Pawn);
    // Where the men can shuffle, the board of the move is not known here.
    each(
        illegal
            .iter()
            .map(|&mv| !pawns_at_home.contains(mv.from()) && (!ranges.is_empty() || is_check(mv))),
    )
}

/// The last squares of a man's ways to his square, as what he is and as a pawn who promotes there.
fn approaches(problem: &Problem, square: Square) -> [SquareSet; 2] {
    let man = man(problem, square);
    let behind =
        (-1..=1).filter_map(|files| square.offset(files, -man.color().forward())).collect();
    match (man.role(), square.rank().relative_to(man.color())) {
        (Role::Pawn, _) => [behind, SquareSet::EMPTY],
        (role, Rank::Eighth) if role != Role::King => {
            [attacks::of(man, square, SquareSet::ALL), behind]
        }
        _ => [attacks::of(man, square, SquareSet::ALL), SquareSet::EMPTY],
    }
}

fn is_blocked(problem: &Problem, cage: &Cage, man: Square) -> bool {
    approaches(problem, man).into_iter().all(|it| within(it, cage.men | cage.walls))
}

fn blocked_men_have_no_free_square(case: &Case) -> Option<bool> {
    let (problem, cage) = cage(case)?;
    each(cage.blocked.iter().map(|it| {
        let mut ways = approaches(problem, it.man).into_iter().zip([it.steps, it.promotions]);
        is_blocked(problem, cage, it.man)
            && ways.all(|(all, named)| within(named, all) && within(all - named, at_home(problem)))
    }))
}

fn stuck_men_are_all_told(case: &Case) -> Option<bool> {
    let (problem, cage) =
        cage(case).filter(|(_, it)| it.ranges.is_empty() && it.exits.is_empty())?;
    let is_told = |square| {
        is_blocked(problem, cage, square)
            || cage.illegal.iter().any(|mv| mv.role() == man(problem, square).role())
    };
    each(((cage.men | cage.walls) - at_home(problem)).into_iter().map(is_told))
}

/// The moves need not alternate, and need only bring the cage's men to their squares.
fn tries_open_the_cage(case: &Case) -> Option<bool> {
    let (problem, cage) = cage(case)?;
    each(case.tries().iter().map(|Try { moves, end, .. }| {
        let (mut board, men) = (*end.supposed.board(), cage.men | cage.walls);
        for &mv in moves.iter().rev() {
            let color = board.take(mv.from()).unwrap().color();
            board.put(mv.to(), mv.promoted().unwrap_or(mv.role()).of(color));
            if let Move::Castle(castling) = mv {
                board.take(castling.rook_from());
                board.put(castling.rook_to(), Role::Rook.of(color));
            }
        }
        board.men_on(men).eq(problem.board().men_on(men))
            && plain::routes(&cage.exits).contains(&plain::routes(moves.last())[0])
    }))
}
