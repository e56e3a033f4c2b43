//! The ways to share out the pawns between the sides, and why most fail.

use itertools::Itertools;

use super::{PawnSplit, SplitFlaw};
use crate::retro::analysis::OfficerKind;
use crate::retro::model::Problem;
use crate::retro::refute::{CaptureCount, PawnColorings};
use crate::{ByColor, Color, File, Role, SquareSet};

pub(super) fn files(problem: &Problem, white: SquareSet) -> ByColor<Vec<File>> {
    let pawns = problem.board.by_role(Role::Pawn);
    let share = |color| if color == Color::White { white } else { pawns - white };
    ByColor::from_fn(|color| share(color).into_iter().map(|it| it.file()).sorted().collect())
}

/// The unknown officers whom the other side, with so many `pawns`, cannot all have; and how many of
/// them are `color`'s at least.
pub(super) fn surplus(problem: &Problem, color: Color, pawns: usize) -> (SquareSet, usize) {
    let own = problem.board.by_color(color) - problem.unknown;
    let (mut men, mut count) = (SquareSet::EMPTY, 0);
    for kind in OfficerKind::ALL {
        if let surplus @ 1.. = kind.surplus((kind.on(&problem.board) - own).len()) {
            men |= kind.on(&problem.board) & problem.unknown;
            count += surplus;
        }
    }
    (men, count.saturating_sub(8usize.saturating_sub(pawns)))
}

/// The fewest men that a side has, if the sides have so many `pawns`.
pub(super) fn fewest_men(problem: &Problem, color: Color, pawns: ByColor<usize>) -> usize {
    let Problem { board, unknown, .. } = *problem;
    let officers =
        board.by_color(color) - unknown - board.by_role(Role::Pawn) - board.by_role(Role::King);
    1 + pawns[color] + officers.len() + surplus(problem, color, pawns[!color]).1
}

/// A side that lacks the victims for its `captures`, if these pawns are `white`.
fn debtor(problem: &Problem, white: SquareSet, captures: &ByColor<usize>) -> Option<Color> {
    let files = files(problem, white);
    let pawns = ByColor::from_fn(|color| files[color].len());
    Color::ALL.into_iter().find(|&color| captures[color] + fewest_men(problem, !color, pawns) > 16)
}

/// The `ways` in which each side finds its victims.
pub(super) fn paid(problem: &Problem, ways: &PawnColorings) -> PawnColorings {
    let mut ways = ways.clone();
    ways.retain(|&white, all| {
        all.retain(|captures| debtor(problem, white, captures).is_none());
        !all.is_empty()
    });
    ways
}

/// The shares in which White's pawns are not on the `kept` files. `passing` are the ways that would
/// be paid if pawns could pass each other. `None` if known colors are what makes the budget tight.
pub(super) fn others(
    rule: &CaptureCount,
    kept: &[File],
    passing: &PawnColorings,
) -> Option<Vec<PawnSplit>> {
    let known = &rule.problem;
    let colored = known.board.by_role(Role::Pawn) - known.unknown;
    let mut blind = *rule;
    blind.problem.unknown |= colored;
    let (_, ways) = blind.exact()?;
    let (paid, whites) = (paid(known, &ways), known.board.by_color(Color::White) & colored);
    let files_of = |white: SquareSet| files(known, white)[Color::White].clone();
    let share = |files: Vec<File>| {
        let clashes = paid.keys().filter(|&&it| files_of(it) == files);
        let clashes = clashes.map(|&it| ((it - whites) | (whites - it)) & colored).collect_vec();
        let is_in_all = |man: &_| clashes.iter().all(|men| men.contains(*man));
        let men = colored.into_iter().find(is_in_all).map(SquareSet::of);
        let men = men.unwrap_or(clashes.iter().copied().flatten().collect());
        let flaw = if clashes.is_empty() {
            let (&white, captures) = ways.iter().find(|&(&it, _)| files_of(it) == files)?;
            SplitFlaw::Victims(debtor(known, white, captures.first()?)?)
        } else if passing.keys().any(|&it| files_of(it) == files) {
            SplitFlaw::Passing(men)
        } else {
            SplitFlaw::Colors(men)
        };
        Some(PawnSplit { files, flaw })
    };
    ways.keys().map(|&it| files_of(it)).unique().filter(|it| it != kept).map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::retro::algo::Draw;
    use crate::retro::analysis::Facts;
    use crate::{Move, Position};

    /// Only pawns capture here, and seldom, so that they often need every capture.
    #[test]
    fn the_pawns_of_a_game_pay_for_its_end() {
        let (mut rng, mut tight) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..40 {
            let (mut position, mut captures) = (Position::initial(), 0);
            for ply in 0..100 {
                let mut moves: Vec<Move> = position.legal_moves().into_iter().collect();
                let spares_pawns = |mv: &Move| mv.captured() != Some(Role::Pawn) || ply % 7 == 0;
                moves.retain(|mv| {
                    mv.captured().is_none() || (mv.role() == Role::Pawn && spares_pawns(mv))
                });
                rng.mix(&mut moves);
                let Some(&mv) = moves.iter().take(4).min_by_key(|mv| mv.role()) else { break };
                position = position.play(mv).unwrap();
                captures += usize::from(mv.captured().is_some());
                if ply % 2 == 0 {
                    continue;
                }
                let board = *position.board();
                let hidden = board.occupied().into_iter().filter(|_| rng.bool()).collect();
                let problem = Problem::new(board, hidden).unwrap();
                let rule = CaptureCount::new(&problem, &Facts::deduce(&problem).unwrap());
                assert!(!rule.exceeds(captures), "{problem:?}");
                if let Some((balance, ways)) = rule.exact() {
                    assert_eq!(balance.captures(), captures, "{problem:?}");
                    let white = board.by_piece(Role::Pawn.of(Color::White));
                    assert!(paid(&problem, &ways).contains_key(&white), "{problem:?}");
                    tight += usize::from(captures > 1);
                }
            }
        }
        assert!(tight > 20, "only {tight} budgets were spent");
    }
}
