//! The balance of the pawns' captures, and what follows if they have none to spare.

use chess_core::retro::{
    Argument, CaptureBalance, Case, Conclusion, Consequence, Evidence, ExactBalance, FileChange,
    Problem, Reason, Step,
};
use chess_core::{Board, Color, File, Move, Role, Square, SquareSet, attacks};
use itertools::Itertools;

use crate::plain::{self, at_home, lost, men_of, pawns_of, within};
use crate::{CaseClaim, Known, StepClaim, each};

pub const OF_CASES: &[CaseClaim] = claims![
    losses_are_counted,
    captures_outnumber_victims,
    balance_brings_the_pawns,
    men_out_of_reach_are_missing
];
pub const OF_STEPS: &[StepClaim] = claims![
    balance_is_exact,
    real_pawns_spent_the_balance,
    pawns_split_as_told,
    no_pawn_is_left_to_promote,
    a_side_would_have_too_many_men,
    files_leave_no_such_pawn,
    a_victim_would_be_shut_in,
];

fn missing(problem: &Problem) -> usize {
    32 - problem.board().occupied().len()
}

fn losses_are_counted(Case { supposed, reason, .. }: &Case) -> Option<bool> {
    match *reason {
        Reason::History { lost: told, .. } => {
            each(Color::ALL.map(|it| told[it] == lost(supposed, it)))
        }
        Reason::Sharing { lost, .. } => Some(lost == missing(supposed)),
        _ => None,
    }
}

fn captures_outnumber_victims(case: &Case) -> Option<bool> {
    let Reason::Captures { color, needed, lost: told, out_of_reach, .. } = case.reason else {
        return None;
    };
    let lost = color.map_or_else(|| missing(&case.supposed), |it| lost(&case.supposed, !it));
    let is_spent = !matches!(&case.evidence, Evidence::Captures { balance: Some(it), .. } if it.captures() != needed);
    Some(told == lost && needed + out_of_reach.len() > lost && is_spent)
}

/// Whether each item has the captures that its purpose takes.
fn is_priced(
    problem: &Problem,
    CaptureBalance { file_changes, passings, opened, .. }: &CaptureBalance,
) -> bool {
    let pawns = problem.board().by_role(Role::Pawn);
    let is_right = |&FileChange { origin, man, promotion, captures, .. }: &FileChange| {
        let gap = |end: Square| origin.file().index().abs_diff(end.file().index());
        if pawns.contains(man) {
            captures == gap(man)
        } else {
            promotion.is_none_or(|it| captures >= gap(it))
        }
    };
    file_changes.iter().all(is_right)
        && file_changes.iter().map(|it| it.man).all_unique()
        && passings.iter().all(|(_, captures)| (1..=2).contains(captures))
        && (passings.is_empty() || opened.len() <= (16 - pawns.len()) / 2)
}

fn balance_brings_the_pawns(case: &Case) -> Option<bool> {
    let (Evidence::Captures { balance, .. } | Evidence::History { balance, .. }) = &case.evidence
    else {
        return None;
    };
    Some(is_priced(&case.supposed, balance.as_ref()?))
}

fn men_out_of_reach_are_missing(case: &Case) -> Option<bool> {
    let (Reason::Captures { out_of_reach, .. } | Reason::History { out_of_reach, .. }) =
        case.reason
    else {
        return None;
    };
    each(Board::initial().men_on(out_of_reach).map(|(home, man)| {
        let is_shut_in =
            within(attacks::pawn(man.color(), home), pawns_of(&case.supposed, man.color()));
        case.supposed.color_at(home).is_none_or(|_| !at_home(&case.supposed).contains(home))
            && (man.role() != Role::Bishop || is_shut_in)
    }))
}

fn exact(step: &Step) -> Option<&ExactBalance> {
    if let Argument::Balance(exact) = &step.argument { Some(exact) } else { None }
}

fn balance_is_exact(step: &Step, _: &Known) -> Option<bool> {
    let ExactBalance { balance, out_of_reach, promotions, surplus, .. } = exact(step)?;
    Some(
        balance.captures() + out_of_reach.len() == missing(&step.known)
            && is_priced(&step.known, balance)
            && plain::surplus(step.known.board(), *surplus, 2) <= *promotions,
    )
}

fn real_pawns_spent_the_balance(step: &Step, known: &Known) -> Option<bool> {
    let ExactBalance { balance, promotions, .. } = exact(step)?;
    let is_by_pawn = |mv: &&Move| mv.role() == Role::Pawn && mv.captured().is_some();
    each(known.games.iter().map(|game| {
        game.iter().filter(is_by_pawn).count() == balance.captures()
            && game.iter().filter_map(|mv| mv.promoted()).count() >= *promotions
    }))
}

fn files(board: &Board, color: Color) -> Vec<File> {
    board.by_piece(Role::Pawn.of(color)).into_iter().map(Square::file).sorted().collect()
}

fn pawns_split_as_told(step: &Step, known: &Known) -> Option<bool> {
    let ExactBalance { files: Some(told), others, .. } = exact(step)? else { return None };
    each(known.boards.iter().map(|board| {
        Color::ALL.into_iter().all(|color| told[color] == files(board, color))
            && others.iter().flatten().all(|it| it.files != files(board, Color::White))
    }))
}

/// With the men whom the step colors.
fn consequence(step: &Step) -> Option<(Consequence, Board)> {
    match (&step.argument, step.conclusion) {
        (&Argument::Consequence(it), Conclusion::Colors(men)) => Some((it, men)),
        _ => None,
    }
}

fn no_pawn_is_left_to_promote(step: &Step, known: &Known) -> Option<bool> {
    let (Consequence::Promotions { color, pawns, .. }, men) = consequence(step)? else {
        return None;
    };
    let surplus = |man| plain::surplus(step.known.board(), men_of(&step.known, color).with(man), 1);
    Some(
        men.occupied().into_iter().all(|man| pawns + surplus(man) > 8)
            && known.boards.iter().all(|board| files(board, color).len() == pawns),
    )
}

fn a_side_would_have_too_many_men(step: &Step, known: &Known) -> Option<bool> {
    let (Consequence::Men { color, captures, shared, count, .. }, men) = consequence(step)? else {
        return None;
    };
    let [king, pawns] = [Role::King, Role::Pawn].map(|role| step.known.board().by_role(role));
    let officers = (men_of(&step.known, color) - king - pawns) | men.occupied();
    each(known.boards.iter().map(|board| {
        board.by_color(color).len() + captures <= 16
            && (board.by_color(color) & shared).len() >= count
            && 1 + files(board, color).len() + officers.len() + count + captures > 16
    }))
}

fn files_leave_no_such_pawn(step: &Step, known: &Known) -> Option<bool> {
    let (Consequence::Files, men) = consequence(step)? else { return None };
    each(known.boards.iter().cartesian_product(men.men_on(SquareSet::ALL).collect_vec()).map(
        |(board, (square, man))| {
            let others =
                board.by_piece(Role::Pawn.of(!man.color())) & SquareSet::file(square.file());
            within(others, pawns_of(&step.known, !man.color()))
        },
    ))
}

fn a_victim_would_be_shut_in(step: &Step, _: &Known) -> Option<bool> {
    let (Consequence::Victims(homes), _) = consequence(step)? else { return None };
    let supposed = step.opposite();
    each(Board::initial().men_on(homes).map(|(home, man)| {
        let is_shut_in = within(attacks::pawn(man.color(), home), pawns_of(&supposed, man.color()));
        !at_home(&supposed).contains(home) && (man.role() != Role::Bishop || is_shut_in)
    }))
}
