//! The moves that can be taken back, and those that cannot.

use chess_core::retro::{
    Argument, Case, Evidence, Exclusions, FailedMoves, Given, Problem, Query, Reason, Retractions,
    Step,
};
use chess_core::{Color, Move, Role, SquareSet, attacks};

use crate::plain::{self, routes, within};
use crate::{CaseClaim, Known, StepClaim, each};

pub const OF_CASES: &[CaseClaim] = claims![
    no_last_move_is_left,
    every_last_move_fails,
    dismissed_moves_leave_a_check,
    rooted_men_are_given,
    tempi_are_all_there_are,
    tries_lead_back,
];
pub const OF_STEPS: &[StepClaim] = claims![every_retraction_is_told, the_real_move_is_kept];

/// The last moves, found by playing them, but for those that the conditions leave out.
fn left_over(problem: &Problem, mover: Color, exclusions: &Exclusions) -> Option<Vec<Move>> {
    let Exclusions { double_step, pattern, rooted, forbidden, .. } = exclusions;
    let is_check = !problem.board().checkers(!mover).is_empty();
    let check = pattern.and_then(|it| it.check).filter(|_| is_check);
    let mut moves =
        problem.unknown().is_empty().then(|| plain::last_moves(problem.board(), mover))?;
    moves.retain(|&mv| {
        let passes = |skipped| {
            mv.role() == Role::Pawn && attacks::between(mv.from(), mv.to()).contains(skipped)
        };
        !rooted.contains(mv.to())
            && !forbidden.contains(&mv)
            && pattern.is_none_or(|it| it.fits(mv, check))
            && double_step.is_none_or(passes)
    });
    Some(moves)
}

fn exclusions(case: &Case) -> Option<&Exclusions> {
    if let Evidence::LastMoves { exclusions, .. } = &case.evidence {
        Some(exclusions)
    } else {
        None
    }
}

fn no_last_move_is_left(case: &Case) -> Option<bool> {
    let (mover, board) = match case.reason {
        Reason::NoLastMove { mover, .. } | Reason::LastMoves { mover, positions: 0, .. } => {
            (mover, case.supposed.board())
        }
        _ => return None,
    };
    let left = left_over(&case.supposed, mover, exclusions(case)?)?;
    let has_other_checkers = matches!(case.reason, Reason::NoLastMove { checkers, .. } if checkers != board.checkers(!mover));
    Some(left.is_empty() && !has_other_checkers)
}

fn moves(failed: &[FailedMoves]) -> impl Iterator<Item = &Move> {
    failed.iter().flat_map(|it| &it.moves)
}

/// Each move that is worked out, with the position before it.
fn worked_out(failed: &[FailedMoves]) -> impl Iterator<Item = (&Move, &Case)> {
    failed.iter().flat_map(|it| it.moves.iter().zip([&it.case].into_iter().chain(&it.alike)))
}

fn every_last_move_fails(case @ Case { supposed, .. }: &Case) -> Option<bool> {
    let failed = Some(case.failed_moves()).filter(|it| !it.is_empty())?;
    let left = left_over(supposed, failed[0].case.supposed.turn()?, exclusions(case)?)?;
    let leads_here = |(&mv, before): (_, &Case)| {
        plain::replay(&before.supposed, &[mv]) == Some(*supposed.board())
    };
    Some(routes(&left) == routes(moves(failed)) && worked_out(failed).all(leads_here))
}

fn leaves_a_check(problem: &Problem, mv: Move) -> bool {
    let mover = plain::man(problem, mv.to()).color();
    !plain::moved_back(*problem.board(), mv).checkers(!mover).is_empty()
}

fn dismissed_moves_leave_a_check(case: &Case) -> Option<bool> {
    each(exclusions(case)?.checking.iter().map(|&mv| leaves_a_check(&case.supposed, mv)))
}

fn rooted_men_are_given(case: &Case) -> Option<bool> {
    let rooted = Some(exclusions(case)?.rooted).filter(|it| !it.is_empty())?;
    let for_rights =
        case.supposed.held_rights().iter().flat_map(|it| [it.king_from(), it.rook_from()]);
    let unmoved = |given| if let Given::Unmoved(men) = given { men } else { SquareSet::EMPTY };
    let given = Query::from(case.supposed).givens().into_iter().flat_map(unmoved);
    Some(within(rooted, for_rights.chain(given).collect()))
}

fn tempi_are_all_there_are(Case { supposed, evidence, .. }: &Case) -> Option<bool> {
    let Evidence::DeadEnd { tempi: Some((side, tempi)), .. } = evidence else { return None };
    let played = plain::last_moves(supposed.board(), *side);
    // A given may forbid any of them, and a castling right those of the men at home.
    let has_givens = Query::from(*supposed).givens().iter().any(|it| !matches!(it, Given::Turn(_)));
    let is_barred = |mv: &Move| has_givens || plain::at_home(supposed).contains(mv.to());
    let is_named = |mv: &Move| routes(tempi).contains(&(mv.from(), mv.to()));
    Some(
        tempi.iter().all(|mv| played.contains(mv))
            && played.iter().all(|mv| is_named(mv) || is_barred(mv)),
    )
}

fn tries_lead_back(case: &Case) -> Option<bool> {
    let Evidence::DeadEnd { tries, .. } = &case.evidence else { return None };
    each(
        tries
            .iter()
            .map(|it| plain::replay(&it.end.supposed, &it.moves) == Some(*case.supposed.board())),
    )
}

fn every_retraction_is_told(step: &Step, _: &Known) -> Option<bool> {
    let Argument::Retractions(all) = &step.argument else { return None };
    let Retractions { mover, checkers, exclusions, kept, failed, later, .. } = &**all;
    let left = left_over(&step.known, *mover, exclusions)?;
    let is_told = |mv: &Move| kept.contains(mv) || moves(failed).any(|it| it == mv);
    // The board shows only one of the men whom the later moves may uncapture.
    let is_played = |mv: &Move| !later.is_empty() || left.contains(mv);
    Some(
        *checkers == step.known.board().checkers(!*mover)
            && left.iter().all(is_told)
            && kept.iter().chain(moves(failed)).all(is_played)
            && worked_out(failed)
                .all(|(&mv, before)| plain::replay(&before.supposed, &[mv]).is_some())
            && exclusions.checking.iter().all(|&mv| leaves_a_check(&step.known, mv)),
    )
}

fn the_real_move_is_kept(step: &Step, known: &Known) -> Option<bool> {
    let Argument::Retractions(it) = &step.argument else { return None };
    each(known.games.iter().filter_map(|game| {
        let (earlier, later) = game.split_at(game.len().checked_sub(it.later.len())?);
        let is_same =
            later.iter().rev().zip(&it.later).all(|(own, told)| routes([own]) == routes([told]));
        (is_same && plain::end(earlier).turn() != it.mover)
            .then_some(it.kept.contains(earlier.last()?))
    }))
}
