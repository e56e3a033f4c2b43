//! The steps that need no search.

use itertools::Itertools;

use super::{Argument, Case, Conclusion, Kind, Step, checks, men_of, only, opposite, routes};
use crate::retro::analysis::Facts;
use crate::retro::model::{Problem, Reason};
use crate::retro::refute::{self, CaptureCount};
use crate::{Board, Color, Role, SquareSet};

type Rule = fn(&Problem) -> Result<(), Reason>;

fn count_and_deduce(problem: &Problem) -> Result<(), Reason> {
    refute::count(problem)?;
    refute::deduce(problem)
}

/// All rules that a reader can check without a search.
pub(super) fn plain(problem: &Problem) -> Result<(), Reason> {
    count_and_deduce(problem)?;
    CaptureCount::new(problem, &Facts::deduce(problem)?).test()
}

/// The plainest step that shows one of the `goals`: each is one man in a color, or the two kings.
pub(super) fn colors(known: &Problem, goals: &[Board]) -> Option<Step> {
    other_king(known, goals)
        .or_else(|| by_last_check(known, goals))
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
    Some(Step::new(known, Conclusion::Turn(turn), argument))
}

/// What is known is refuted as it stands.
pub(super) fn contradiction(known: &Problem) -> Option<Step> {
    let argument = match case(*known, plain) {
        Some(case) => Argument::Rule(Box::new(case)),
        None if checks::clash(known) => Argument::Checks(checks::sure_checkers(known)),
        None => {
            let (checkers, ways) = checks::last_checks(known);
            let is_double =
                checkers.len() > 1 && !checkers.intersects(known.board.by_role(Role::King));
            (is_double && ways.is_empty() && known.turn.is_none())
                .then_some(Argument::Checks(checkers))?
        }
    };
    Some(Step::new(known, Conclusion::Illegal, argument))
}

fn case(supposed: Problem, rule: Rule) -> Option<Case> {
    rule(&supposed).err().map(|reason| Case::new(supposed, reason))
}

fn step(known: &Problem, men: Board, argument: Argument) -> Step {
    Step::new(known, Conclusion::Colors(men), argument)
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

/// A check that only a move or two can have given tells whose men took part in it.
fn by_last_check(known: &Problem, goals: &[Board]) -> Option<Step> {
    /// With more, it is a case for each move and no single remark.
    const MOST_MOVES: usize = 2;
    let (checkers, ways) = checks::last_checks(known);
    let supposed = ways.iter().map(|(supposed, _)| supposed).all_equal_value().ok()?;
    let moves = ways.iter().map(|&(_, mv)| mv).collect_vec();
    let men = only(supposed.board, known.unknown - supposed.unknown);
    let is_wanted = goals.iter().any(|goal| goal.occupied().intersects(men.occupied()));
    let is_few = routes(moves.iter().copied()) <= MOST_MOVES;
    let argument = Argument::LastCheck { checkers, mover: !supposed.turn?, moves };
    (is_wanted && is_few).then(|| step(known, men, argument))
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
pub(super) fn by_rule(known: &Problem, goals: &[Board], rule: Rule) -> Option<Step> {
    let try_goal = |goal| Some((goal, case(opposite(known, goal), rule)?));
    let shown = goals.iter().filter_map(try_goal).min_set_by_key(|(goal, case)| {
        (!has_king(goal), Kind::of(&case.reason), goal.by_color(Color::White) == SquareSet::EMPTY)
    });
    let (&first, case) = shown.first().cloned()?;
    // Men who fail for different causes get steps of their own.
    let alike = shown.iter().filter(|(_, other)| is_same_cause(&case, other, known));
    let men = if has_king(&first) { first } else { men_of(alike.map(|(goal, _)| *goal)) };
    Some(step(known, men, Argument::Rule(Box::new(case))))
}

/// Whether the words for one case hold for the other, but for the name of the supposed man.
fn is_same_cause(one: &Case, other: &Case, known: &Problem) -> bool {
    let kind = |case: &Case| {
        let man = (known.unknown - case.supposed.unknown).first()?;
        case.supposed.board.piece_at(man)
    };
    let is_alike = match (&one.reason, &other.reason) {
        (
            Reason::Material { color, pawns, promoted, .. },
            Reason::Material { color: side, pawns: count, promoted: extra, .. },
        ) => (color, pawns, promoted) == (side, count, extra),
        (Reason::OppositeCheck { .. }, Reason::OppositeCheck { .. }) => return true,
        (Reason::NoLastMove { checkers, .. }, Reason::NoLastMove { checkers: those, .. })
            if [(one, checkers), (other, those)]
                .iter()
                .all(|(case, men)| known.unknown - case.supposed.unknown == **men) =>
        {
            return kind(one).map(|it| it.color()) == kind(other).map(|it| it.color());
        }
        (reason, another) => reason == another,
    };
    is_alike && kind(one) == kind(other)
}
