//! The solution of a version beside those of the problem, and what gives its men their colors.

use itertools::Itertools;

use crate::retro::model::{Change, Coloring, Intention, Mate, Problem, Reason};
use crate::retro::refute;
use crate::retro::solve::lines::{Track, track};
use crate::{Board, Color, Move, Piece, Role, SquareSet, attacks};

/// Each solution of a coloring: the moves that it takes back, and those that it plays.
fn lines(coloring: &Coloring) -> Vec<(Vec<Move>, Vec<Move>)> {
    fn plays<'a>(mates: impl Iterator<Item = &'a Mate>) -> Vec<Vec<Move>> {
        let parts = mates.flat_map(|mate| &mate.parts);
        let plays = parts.flat_map(|part| match part.solutions.is_empty() {
            true => part.keys.iter().map(|&key| vec![key]).collect(),
            false => part.solutions.clone(),
        });
        plays.pad_using(1, |_| Vec::new()).collect()
    }
    let endings = coloring.last_moves.iter();
    let endings =
        endings.map(|it| (it.moves.iter().map(|last| last.mv).collect(), it.mate.as_ref()));
    let with_plays = |(retracted, mate): (Vec<Move>, Option<&Mate>)| {
        let plays = plays(mate.into_iter().chain(&coloring.mates));
        plays.into_iter().map(move |play| (retracted.clone(), play))
    };
    endings.pad_using(1, |_| Default::default()).flat_map(with_plays).collect()
}

/// Whether a version has some `men` in their colors. A man who is moved, or changes his kind, counts
/// where he went, unless he is given another color.
fn has_men(version: &Board, men: &Board, change: Change) -> bool {
    men.men_on(SquareSet::ALL).all(|(square, man)| match (change.before(), change.after()) {
        (Some(before), after) if before.square == square => after.is_none_or(|after| {
            after.color.is_some() || version.by_color(man.color()).contains(after.square)
        }),
        // A missing man has to go elsewhere if the change takes his square.
        (_, after) => {
            version.piece_at(square) == Some(man) && after.is_none_or(|it| it.square != square)
        }
    })
}

/// Whether the solution of a `version` is one of those of a `coloring`: all of it, if that `is_sound`.
/// A last move has to uncapture the same man, while a move of the play only has to go the same way.
pub fn keeps(version: &Coloring, coloring: &Coloring, change: Change, is_sound: bool) -> bool {
    let ways = |coloring| -> Vec<(Vec<Move>, Vec<Track>)> {
        let way =
            |(retracted, play): (_, Vec<Move>)| (retracted, play.into_iter().map(track).collect());
        lines(coloring).into_iter().map(way).collect()
    };
    has_men(&version.board, &coloring.board, change) && {
        let (own, theirs) = (ways(version), ways(coloring));
        own.iter().all(|it| theirs.contains(it))
            && (!is_sound || theirs.iter().all(|it| own.contains(it)))
    }
}

pub fn is_intended(version: &Coloring, intention: &Intention, change: Change) -> bool {
    let fits = |(retracted, play): &(Vec<Move>, Vec<Move>)| {
        let moves = [&retracted[..], play].concat();
        // A composer may name the play beyond a key, but not moves where none are asked for.
        (intention.moves.is_empty() || !moves.is_empty())
            && intention.moves.iter().zip(moves).all(|(pattern, mv)| pattern.fits_but_for_check(mv))
    };
    has_men(&version.board, &intention.men, change) && lines(version).iter().any(fits)
}

/// The men of unknown color whose other color fails on the checks alone, and the others. All but the
/// kings are tried with the kings as in the `solution`. A king whose opponent is given is neither.
pub fn what_colors(problem: &Problem, solution: &Board) -> (SquareSet, SquareSet) {
    let (kings, mut unknown) = (solution.by_role(Role::King), problem.unknown);
    if !(kings - unknown).is_empty() {
        unknown -= kings;
    }
    let problem = Problem { unknown, ..problem.colored(*solution) };
    let color = |man| solution.piece_at(man).map_or(Color::White, |it| it.color());
    let crowned = Problem { unknown: unknown - kings, ..problem };
    let reversed = kings.into_iter().fold(problem, |it, king| it.supposing(king, !color(king)));
    let is_forced = |&man: &_| match kings.contains(man) {
        true => !passes_checks(&reversed),
        false => !passes_checks(&crowned.supposing(man, !color(man))),
    };
    let by_check = unknown.into_iter().filter(is_forced).collect();
    (by_check, unknown - by_check)
}

/// Whether some coloring has no check that is plainly impossible. The kings have their colors.
fn passes_checks(problem: &Problem) -> bool {
    use Reason::{BothInCheck, ImpossibleCheck, OppositeCheck};
    if let Err(BothInCheck { .. } | OppositeCheck { .. } | ImpossibleCheck { .. }) =
        refute::count(problem)
    {
        return false;
    }
    let board = &problem.board;
    let may_check = |&(square, man): &(_, Piece)| {
        Color::ALL.into_iter().any(|color| {
            let attacked = attacks::of(man.role().of(color), square, board.occupied());
            attacked.intersects(board.by_piece(Role::King.of(!color)))
        })
    };
    board.men_on(problem.unknown).find(may_check).is_none_or(|(man, _)| {
        Color::ALL.into_iter().any(|color| passes_checks(&problem.supposing(man, color)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::retro::model::ShownMan;

    #[test]
    fn a_missing_man_whose_square_the_change_takes_is_not_where_he_was() {
        let solution = "k1K5/1P6/8/8/8/8/8/8".parse().unwrap();
        let version = "k1K5/1P6/8/8/8/8/P7/8".parse().unwrap();
        let (role, color) = (Role::Pawn, Some(Color::White));
        let add =
            |square: &str| Change::Add(ShownMan { square: square.parse().unwrap(), role, color });
        assert!(has_men(&version, &solution, add("a2")));
        assert!(!has_men(&version, &solution, add("b7")));
    }
}
