//! The steps that need no search.

use itertools::Itertools;

use super::kind::Kind;
use super::step::{Argument, Case, Conclusion, Step};
use super::{checks, men_of, opposite};
use crate::retro::model::{Problem, Reason};
use crate::retro::refute;
use crate::{Board, Color, Role, SquareSet};

type Rule = fn(&Problem) -> Result<(), Reason>;

fn count_and_deduce(problem: &Problem) -> Result<(), Reason> {
    refute::count(problem)?;
    refute::deduce(problem)
}

/// The plainest step that shows one of the `goals`: each is one man in a color, or the two kings.
pub(super) fn colors(known: &Problem, goals: &[Board]) -> Option<Step> {
    other_king(known, goals)
        .or_else(|| by_checks(known, goals))
        .or_else(|| by_rule(known, goals, refute::count))
        .or_else(|| by_rule(known, goals, count_and_deduce))
}

/// The side in check is to move.
pub(super) fn turn(known: &Problem) -> Option<Step> {
    let (turn, case) =
        Color::ALL.into_iter().filter(|_| known.turn.is_none()).find_map(|turn| {
            let case = case(known.with_turn(!turn), refute::count)?;
            (Kind::of(&case.reason) == Kind::OppositeCheck).then_some((turn, case))
        })?;
    let argument = Argument::Rule(Box::new(case));
    Some(Step { known: *known, conclusion: Conclusion::Turn(turn), argument })
}

/// What is known is refuted as it stands.
pub(super) fn contradiction(known: &Problem) -> Option<Step> {
    let argument = match case(*known, count_and_deduce) {
        Some(case) => Argument::Rule(Box::new(case)),
        None if checks::clash(known) => Argument::Checks(checks::sure_checkers(known)),
        None => return None,
    };
    Some(Step { known: *known, conclusion: Conclusion::Illegal, argument })
}

fn case(supposed: Problem, rule: Rule) -> Option<Case> {
    rule(&supposed).err().map(|reason| Case::new(supposed, reason))
}

fn step(known: &Problem, men: Board, argument: Argument) -> Step {
    Step { known: *known, conclusion: Conclusion::Colors(men), argument }
}

fn has_king(men: &Board) -> bool {
    !men.by_role(Role::King).is_empty()
}

fn other_king(known: &Problem, goals: &[Board]) -> Option<Step> {
    let given = (known.board.by_role(Role::King) - known.unknown).first()?;
    let other = Role::King.of(!known.color_at(given)?);
    let goal = goals.iter().find(|goal| !goal.by_piece(other).is_empty())?;
    Some(step(known, *goal, Argument::OtherKing))
}

fn by_checks(known: &Problem, goals: &[Board]) -> Option<Step> {
    let mut shown = goals.iter().filter(|goal| checks::clash(&opposite(known, goal))).peekable();
    let first = **shown.peek()?;
    if has_king(&first) {
        let checkers = checks::sure_checkers(&opposite(known, &first));
        return Some(step(known, first, Argument::Checks(checkers)));
    }
    // A clash that is there already says nothing about any man.
    if checks::clash(known) {
        return None;
    }
    let checkers = checks::sure_checkers(known);
    let is_checker = |goal: &Board| goal.occupied().intersects(checkers);
    let men = if is_checker(&first) { first } else { men_of(shown.filter(|it| !is_checker(it))) };
    Some(step(known, men, Argument::Checks(checkers - men.occupied())))
}

/// Groups the men whose other color falls to the same kind of reason.
fn by_rule(known: &Problem, goals: &[Board], rule: Rule) -> Option<Step> {
    let try_goal = |goal| Some((goal, case(opposite(known, goal), rule)?));
    let shown = goals.iter().filter_map(try_goal).min_set_by_key(|(goal, case)| {
        (!has_king(goal), Kind::of(&case.reason), goal.by_color(Color::White) == SquareSet::EMPTY)
    });
    let (&first, case) = shown.first().cloned()?;
    let men = if has_king(&first) { first } else { men_of(shown.iter().map(|(goal, _)| *goal)) };
    Some(step(known, men, Argument::Rule(Box::new(case))))
}
