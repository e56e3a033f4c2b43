//! The officers who must be promoted: there are too many of them, or they cannot have left home.

use crate::retro::algo::Matching;
use crate::retro::analysis::Facts;
use crate::retro::model::{Problem, array};
use crate::{Board, Color, Rank, Role, Square, SquareSet};

/// The officers by kinds that can stand in for each other, each with how many a side starts with.
pub(super) fn kinds(board: &Board) -> [(SquareSet, usize); 5] {
    let bishops = board.by_role(Role::Bishop);
    [
        (board.by_role(Role::Queen), 1),
        (board.by_role(Role::Rook), 2),
        (bishops & SquareSet::LIGHT, 1),
        (bishops - SquareSet::LIGHT, 1),
        (board.by_role(Role::Knight), 2),
    ]
}

/// The homes where an officer of `color` may have started.
pub(super) fn homes(facts: &Facts, color: Color, man: Square) -> SquareSet {
    facts.births[man.index()] & array::rank(color, Rank::First)
}

/// How many of these officers find no home of their own, counting only those known to be `color`'s.
pub(super) fn among(facts: &Facts, color: Color, men: SquareSet) -> usize {
    let mut originals = Matching::default();
    let men = (men & facts.board.by_color(color)).into_iter();
    men.filter(|&man| originals.add(homes(facts, color, man)).is_err()).count()
}

/// The same of both sides' officers, with those of unknown color.
pub(super) fn in_all(problem: &Problem, facts: &Facts) -> usize {
    let of_kind = |(men, at_start): (SquareSet, usize)| {
        let known = among(facts, Color::White, men) + among(facts, Color::Black, men);
        known.max(men.len().saturating_sub(2 * at_start))
    };
    kinds(&problem.board).into_iter().map(of_kind).sum()
}
