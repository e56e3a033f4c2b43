//! Boards that still lack some men.
//!
//! The facts leave out the men of unknown color, and count them as lost. A man who is still to come
//! can be left out alike: he frees no route and no origin, and he was nobody's victim. Nor does he
//! make the material less. So what those rules refute stays refuted, whoever is added.
//!
//! He may block a check. But a check that he leaves open is there in the end, and
//! [`checks`](super::checks) says which can be there together. Of two, one was uncovered by the man
//! who gives the other, unless a capture en passant has uncovered both.

use itertools::Itertools;

use super::material;
use crate::retro::analysis::Facts;
use crate::retro::model::{Problem, Reason, array, arrivals};
use crate::{Color, Rank, Role, Square, SquareSet, attacks};

/// Tests a diagram to which so many men are `to_come`.
pub(crate) fn test(problem: &Problem, to_come: usize) -> Result<(), Reason> {
    material::test(problem)?;
    let facts = Facts::deduce(problem)?;
    let needed = Color::ALL.into_iter().map(|color| facts.captures_needed(color)).sum();
    let lost = 32usize.saturating_sub(problem.board.occupied().len() + to_come);
    if needed > lost {
        let (men, out_of_reach) = (problem.board.by_role(Role::Pawn), SquareSet::EMPTY);
        return Err(Reason::Captures { color: None, men, needed, lost, out_of_reach });
    }
    Ok(())
}

/// One way to block some of a diagram's checks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Screens {
    /// The squares that get a man.
    pub filled: SquareSet,
    /// Those that get none.
    pub empty: SquareSet,
}

/// A check by a man of known color, with the squares between him and the king.
#[derive(Clone, Copy)]
struct CheckLine {
    mover: Color,
    checker: Square,
    between: SquareSet,
}

/// The ways in which so many men `to_come` leave only checks that one move can give. No whole
/// board fits two of them, and a legal one fits one.
pub(crate) fn screens(problem: &Problem, to_come: usize) -> Vec<Screens> {
    let Problem { board, unknown, .. } = *problem;
    let lines = board.men_on(board.by_role(Role::King) - unknown).flat_map(|(at, king)| {
        let (mover, checkers) = (!king.color(), board.attackers(at, !king.color()) - unknown);
        let line =
            move |checker| CheckLine { mover, checker, between: attacks::between(checker, at) };
        checkers.into_iter().map(line)
    });
    let (lines, mut ways) = (lines.collect_vec(), vec![Screens::default()]);
    for line in &lines {
        ways = ways.into_iter().flat_map(|way| way.on(line.between)).collect();
        ways.retain(|way| way.filled.len() <= to_come);
    }
    ways.retain(|way| {
        let open = lines.iter().filter(|line| !line.between.intersects(way.filled));
        can_be_given(problem, &open.copied().collect_vec())
    });
    ways
}

impl Screens {
    /// Splits this by the first square of a line that gets a man, if any does.
    fn on(mut self, line: SquareSet) -> Vec<Screens> {
        let mut ways = Vec::new();
        if !line.intersects(self.filled) {
            for square in line - self.empty {
                ways.push(Screens { filled: self.filled.with(square), ..self });
                self.empty = self.empty.with(square);
            }
        }
        ways.push(self);
        ways
    }
}

fn can_be_given(problem: &Problem, checks: &[CheckLine]) -> bool {
    let uncovers = |mover: CheckLine, other: CheckLine| {
        let mut moves = Vec::new();
        arrivals(&problem.board, mover.checker, &[Role::Knight], &mut moves);
        moves.iter().any(|mv| other.between.contains(mv.from()))
    };
    let by_en_passant = |one: CheckLine, other: CheckLine| {
        let vacated = one.between & array::rank(one.mover, Rank::Fifth);
        (vacated.shifted(-1, 0) | vacated.shifted(1, 0)).intersects(other.between)
    };
    checks.iter().all(|it| it.mover == checks[0].mover && problem.turn != Some(it.mover))
        && match *checks {
            [] | [_] => true,
            [one, other] => {
                uncovers(one, other) || uncovers(other, one) || by_en_passant(one, other)
            }
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::retro::algo::Draw;
    use crate::{Move, Position};

    /// These games give all the checks that they can, and seldom capture.
    #[test]
    fn any_men_may_be_missing_from_a_played_position() {
        let (mut rng, mut screened, mut double_checks) = (fastrand::Rng::with_seed(1), 0, 0);
        for _ in 0..60 {
            let mut position = Position::initial();
            for _ in 0..200 {
                let mut moves = position.legal_moves();
                rng.mix(&mut moves);
                let may_capture = rng.u8(..8) == 0;
                let promise = |&mv: &Move| {
                    let after = position.after(mv);
                    let checks = after.board().checkers(after.turn()).len();
                    (checks == 2, may_capture || mv.captured().is_none(), checks)
                };
                let Some(mv) = moves.into_iter().max_by_key(promise) else { break };
                position = position.after(mv);

                let (whole, mut board) = (position.board().occupied(), *position.board());
                let mut men = Vec::from_iter(whole);
                rng.mix(&mut men);
                men.iter().take(4).for_each(|&man| _ = board.take(man));
                let Ok(problem) = Problem::new(board, SquareSet::EMPTY) else { continue };
                let problem = problem.with_turn(position.turn());
                assert_eq!(test(&problem, 4), Ok(()), "{board} of {position}");
                let fits =
                    |it: &Screens| (it.filled - whole).is_empty() && !it.empty.intersects(whole);
                let fitting = screens(&problem, 4).into_iter().filter(fits).exactly_one();
                let Ok(way) = fitting else { panic!("{board} of {position}") };
                screened += way.filled.len();
                double_checks += usize::from(board.checkers(position.turn()).len() == 2);
            }
        }
        assert!(screened > 100 && double_checks > 20, "{screened} and {double_checks}");
    }
}
