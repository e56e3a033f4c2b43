//! What the search of the pawns' histories ran into: captures without victims, and near misses.

use chess_core::retro::{
    Absence, Case, Door, Evidence, HistoryFailure, Loss, NearMiss, PawnCapture, PawnRoute, Problem,
    Reason, Remedy, Shortfall,
};
use chess_core::{Board, Color, File, Rank, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use crate::plain::{self, at_home, lost, man, men_of, pawns_of, shade, within};
use crate::{CaseClaim, each};

pub const OF_CASES: &[CaseClaim] = claims![
    captures_are_on_the_way,
    supposed_pawns_end_so,
    losses_are_the_missing_men,
    victims_are_too_few,
    bishop_is_of_the_other_shade,
    shut_in_man_cannot_get_there,
    waiting_pawn_finds_no_victim,
    pawn_has_no_capture_to_spare,
    officer_waits_for_the_door,
    a_pawn_of_the_blocked_file_has_moved,
    near_miss_is_a_history,
    near_miss_lacks_its_remedy,
    late_men_and_origins_are_of_one_side,
];

fn failure(case: &Case) -> Option<&HistoryFailure> {
    if let Evidence::History { failure, .. } = &case.evidence { Some(failure) } else { None }
}

fn shortfalls(case: &Case) -> &[Shortfall] {
    if let Some(HistoryFailure::Shortfalls { shortfalls, .. }) = failure(case) {
        shortfalls
    } else {
        &[]
    }
}

/// Each loss, with the captures for which it is wanted.
fn losses(case: &Case) -> impl Iterator<Item = (&Loss, Vec<&PawnCapture>)> {
    shortfalls(case).iter().flat_map(|Shortfall { losses, captures, .. }| {
        losses
            .iter()
            .map(|loss| (loss, captures.iter().filter(|it| it.color != loss.color).collect()))
    })
}

fn gap(one: File, other: File) -> usize {
    one.index().abs_diff(other.index())
}

fn captures_are_on_the_way(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let captures = shortfalls(case).iter().flat_map(|it| &it.captures);
    each(captures.map(|&PawnCapture { color, origin, file, squares, behind, .. }| {
        let height = |square: Square| square.rank().relative_to(color).index();
        let is_passed = |pawn: Square, square| {
            pawns_of(supposed, !color).contains(pawn)
                && pawn.file() == file
                && height(pawn) < height(square)
        };
        !at_home(supposed).contains(origin)
            && squares.into_iter().all(|square| {
                square.file() == file
                    && gap(origin.file(), file).max(1) < height(square)
                    && behind.is_none_or(|pawn| is_passed(pawn, square))
            })
    }))
}

fn supposed_pawns_end_so(case: &Case) -> Option<bool> {
    let supposed = shortfalls(case)
        .iter()
        .flat_map(|it| &it.supposed)
        .map(|&(origin, end)| (origin, SquareSet::of(end)));
    let certain = shortfalls(case).iter().flat_map(|it| it.certain.iter().copied());
    each(supposed.chain(certain).map(|(origin, ends)| {
        let color = Board::initial().piece_at(origin).unwrap().color();
        within(
            ends,
            pawns_of(&case.supposed, color) | SquareSet::rank(Rank::Eighth.relative_to(color)),
        )
    }))
}

fn losses_are_the_missing_men(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    each(shortfalls(case).iter().map(|Shortfall { captures, losses, .. }| {
        let count =
            |color| losses.iter().filter(|it| it.color == color).map(|it| it.count).sum::<usize>();
        let lacks = |loss: &Loss| {
            let (home, own) = Board::initial().men_on(loss.homes).next().unwrap();
            let squares = if own.role() == Role::Bishop { shade(home) } else { SquareSet::ALL };
            let left = (supposed.board().by_piece(own) & squares).len();
            let homes = plain::homes(home, own);
            let gone: usize =
                losses.iter().filter(|it| within(it.homes, homes)).map(|it| it.count).sum();
            match own.role() {
                Role::Pawn => loss.count <= (loss.homes - at_home(supposed)).len(),
                _ => homes.len() <= left + gone,
            }
        };
        captures.iter().all(|it| count(!it.color) == lost(supposed, !it.color))
            && losses.iter().all(lacks)
    }))
}

fn victims_are_too_few(case: &Case) -> Option<bool> {
    each(shortfalls(case).iter().map(|it| {
        let there = it.losses.iter().filter(|loss| loss.absence.is_none());
        there.map(|loss| loss.count).sum::<usize>() < it.captures.len()
    }))
}

fn bishop_is_of_the_other_shade(case: &Case) -> Option<bool> {
    each(losses(case).filter(|it| it.0.absence == Some(Absence::Shade)).map(|(loss, captures)| {
        let own = shade(loss.homes.first().unwrap());
        loss.role() == Role::Bishop && captures.iter().all(|it| !it.squares.intersects(own))
    }))
}

/// Where the officers from `homes` get to. Of the men `in_the_way`, those at home are walls, and a
/// pawn on his third rank bars the steps that he may have made. The `waiting` pawns are at home.
fn room(
    problem: &Problem,
    homes: SquareSet,
    in_the_way: SquareSet,
    waiting: SquareSet,
) -> SquareSet {
    let walls = (in_the_way & at_home(problem)) | waiting;
    let bars = |from: Square, to: Square, color| {
        (in_the_way & pawns_of(problem, color)).contains(to)
            && [from, to].map(|it| it.rank().relative_to(color)) == [Rank::Second, Rank::Third]
    };
    let (_, man) = Board::initial().men_on(homes).next().unwrap();
    plain::reach(man, homes, |from, to| {
        !walls.contains(to) && !Color::ALL.iter().any(|&it| bars(from, to, it))
    })
}

fn shut_in_man_cannot_get_there(case: &Case) -> Option<bool> {
    each(losses(case).filter_map(|(loss, captures)| {
        let Absence::ShutIn { by, until, .. } = loss.absence? else { return None };
        let room = room(&case.supposed, loss.homes, by, until);
        Some(captures.iter().any(|it| !it.squares.intersects(room)))
    }))
}

fn waiting_pawn_finds_no_victim(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let middle = SquareSet::rank(Rank::Fourth) | SquareSet::rank(Rank::Fifth);
    each(losses(case).filter_map(|(pawn, _)| {
        let Absence::Waits { until, prey, .. } = pawn.absence? else { return None };
        let is_missing =
            |(_, man)| supposed.board().by_piece(man).len() < Board::initial().by_piece(man).len();
        let is_shut_in = |it: &Loss| {
            !room(supposed, it.homes, supposed.board().occupied(), until).intersects(middle)
        };
        let mut victims = losses(case)
            .map(|it| it.0)
            .filter(|it| it.color != pawn.color && it.role() != Role::Pawn);
        Some(Board::initial().men_on(prey).all(is_missing) && victims.all(is_shut_in))
    }))
}

fn pawn_has_no_capture_to_spare(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    each(losses(case).filter_map(|(&Loss { color, homes, absence, .. }, _)| {
        let Absence::OffTheFile { needed, spare, opposite, king, .. } = absence? else {
            return None;
        };
        let bishops = Board::initial().by_piece(Role::Bishop.of(!color)) - at_home(supposed);
        let shut_in =
            bishops.into_iter().filter(|&it| within(attacks::pawn(!color, it), at_home(supposed)));
        let is_near = |square: Square, files| {
            homes.into_iter().any(|it| gap(it.file(), square.file()) == files)
        };
        Some(
            (spare > 0 || needed + shut_in.count() == lost(supposed, !color))
                && needed + spare <= lost(supposed, !color)
                && opposite.is_none_or(|it| is_near(it, 0))
                && king.is_none_or(|it| is_near(it, 1)),
        )
    }))
}

fn officer_waits_for_the_door(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    each(shortfalls(case).iter().flat_map(|it| &it.doors).map(
        |&Door { man: officer, opens, shuts, to, .. }| {
            let homes = Board::initial().by_piece(man(supposed, officer));
            Board::initial().piece_at(shuts) == Some(man(supposed, to))
                && !at_home(supposed).contains(shuts)
                && !room(supposed, homes, supposed.board().occupied(), SquareSet::of(opens))
                    .contains(officer)
        },
    ))
}

fn a_pawn_of_the_blocked_file_has_moved(case: &Case) -> Option<bool> {
    let HistoryFailure::BlockedFiles(files) = failure(case)? else { return None };
    let homes = Board::initial().by_role(Role::Pawn) - at_home(&case.supposed);
    each(files.iter().map(|&file| homes.intersects(SquareSet::file(file))))
}

fn near_miss(case: &Case) -> Option<&NearMiss> {
    if let HistoryFailure::NearMiss(miss) = failure(case)? { Some(miss) } else { None }
}

/// The routes bring the pawns to their files, give the promotions, and find their victims if the
/// side that is short of one has it.
fn near_miss_is_a_history(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let NearMiss { remedy, routes, .. } = near_miss(case)?;
    each(Color::ALL.map(|color| {
        let own = routes.iter().filter(|it| it.color == color).collect_vec();
        let files = |it: &PawnRoute| {
            [it.file].into_iter().chain(it.captures.iter().map(|it| it.file())).collect_vec()
        };
        let is_a_path = |it: &&PawnRoute| {
            files(it).windows(2).all(|pair| gap(pair[0], pair[1]) == 1)
                && it
                    .captures
                    .iter()
                    .map(|it| it.rank().relative_to(color))
                    .is_sorted_by(|a, b| a < b)
        };
        let standing = own.iter().filter(|it| !it.is_lost && it.promotion.is_none());
        let ends = standing.flat_map(|it| files(it).pop()).sorted();
        let promoted =
            case.promoted().iter().filter(|it| it.men.intersects(men_of(supposed, color)));
        let victims = lost(supposed, !color) + usize::from(*remedy == Remedy::Victim(!color));
        ends.eq(pawns_of(supposed, color).into_iter().map(Square::file).sorted())
            && own.iter().all(is_a_path)
            && own.iter().filter_map(|it| it.promotion).count() >= promoted.map(|it| it.count).sum()
            && own.iter().map(|it| it.captures.len()).sum::<usize>() <= victims
    }))
}

fn near_miss_lacks_its_remedy(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let is_on_third_rank = |pawn: Square| {
        let own = man(supposed, pawn);
        own.role() == Role::Pawn && pawn.rank().relative_to(own.color()) == Rank::Third
    };
    match near_miss(case)?.remedy {
        Remedy::Bishop(home) => {
            let bishop = Board::initial().piece_at(home)?;
            Some(
                bishop.role() == Role::Bishop
                    && !supposed.board().by_piece(bishop).intersects(shade(home)),
            )
        }
        Remedy::Elsewhere { behind, .. } => each(behind.into_iter().map(is_on_third_rank)),
        _ => None,
    }
}

fn late_men_and_origins_are_of_one_side(case: &Case) -> Option<bool> {
    let Reason::Doors { color, men, origins, .. } = case.reason else { return None };
    Some(
        within(men, men_of(&case.supposed, color))
            && within(origins, Board::initial().by_color(color)),
    )
}
