//! The ways to put the missing men on the board.
//!
//! Nothing is concluded from a board that still lacks a man, since he may block a check or be a
//! missing victim. So where the ways are very many, they are met in a scattered order: in a row, the
//! first men would stay on squares that no game allows while the others go through all theirs.

use itertools::Itertools;

use crate::retro::model::{MissingMan, Problem, Query};
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

type Placed = (Square, Piece);

/// Each whole diagram once, in a fixed order, with the added men in their colors and one king a side
/// still possible. A `None` stands for a way that was passed over, so that no step takes long.
pub(crate) fn placements(query: &Query) -> impl Iterator<Item = Option<Problem>> + Send + use<> {
    let (problem, missing) = (query.problem, with_named_squares(query));
    let lacking = 2usize.saturating_sub(problem.board.by_role(Role::King).len());
    // Who the kings are is chosen first, or a diagram without them would wait long for a first pair.
    let casts = (0..missing.len()).combinations(lacking).collect_vec().into_iter();
    casts.flat_map(move |kings| {
        let choices = |(index, man): (usize, &MissingMan)| {
            let all = (!problem.board.occupied()).into_iter().cartesian_product(Piece::ALL);
            let fits = |&(square, piece): &Placed| {
                man.fits(square, piece)
                    && (piece.role() == Role::King) == kings.contains(&index)
                    && is_sensible(man, (square, piece))
            };
            all.filter(fits).collect_vec()
        };
        let choices = missing.iter().enumerate().map(choices).collect_vec();
        let missing = missing.clone();
        one_of_each(choices).map(move |men| {
            is_first_of_its_kind(&men, &missing).then(|| with_men(problem, &men))?
        })
    })
}

/// The missing men. Where many are alike, the first take the empty squares on which a given needs a
/// man: any of them may be he, and chance would seldom put him there.
fn with_named_squares(query: &Query) -> Vec<MissingMan> {
    const MANY: usize = 3;
    let (problem, mut missing) = (&query.problem, query.missing.clone());
    let taken: SquareSet = missing.iter().filter_map(|man| man.square).collect();
    let named = problem.rooted() | problem.givens.promoted | problem.givens.original;
    let unplaced = missing.iter_mut().filter(|man| man.square.is_none()).collect_vec();
    if unplaced.len() >= MANY && unplaced.iter().all_equal() {
        for (man, square) in unplaced.into_iter().zip(named - (problem.board.occupied() | taken)) {
            man.square = Some(square);
        }
    }
    missing
}

/// Nobody would put a pawn on a back rank, unless he is asked to. Then he is owed the reason.
fn is_sensible(man: &MissingMan, (square, piece): Placed) -> bool {
    piece.role() != Role::Pawn
        || !matches!(square.rank(), Rank::First | Rank::Eighth)
        || (man.role.is_some() && man.square.is_some())
}

/// Every way to take one item from each list, once.
fn one_of_each(lists: Vec<Vec<Placed>>) -> impl Iterator<Item = Vec<Placed>> {
    /// Any two men have fewer ways, and so many are gone through in a moment.
    const MOST_IN_A_ROW: u64 = 400_000;
    /// It is longer than any list, so it shares no factor with the number of ways.
    const PRIME: u64 = 0x9e37_79b9_7f4a_7c55;
    let count: u64 = lists.iter().map(|list| list.len() as u64).product();
    let stride = if count > MOST_IN_A_ROW { PRIME % count } else { 1 };
    (0..count).scan(0, move |next, _| {
        let mut digits = std::mem::replace(next, (*next + stride) % count);
        let pick = |list: &Vec<Placed>| {
            let item = list[(digits % list.len() as u64) as usize];
            digits /= list.len() as u64;
            item
        };
        let mut way = lists.iter().rev().map(pick).collect_vec();
        way.reverse();
        Some(way)
    })
}

/// Whether no other way to hand out the same men comes before this one.
fn is_first_of_its_kind(men: &[Placed], missing: &[MissingMan]) -> bool {
    let suits = |(&it, man): (&Placed, &MissingMan)| man.fits(it.0, it.1) && is_sensible(man, it);
    let fits = |men: &Vec<Placed>| men.iter().zip(missing).all(suits);
    men.iter().copied().permutations(men.len()).filter(fits).all(|other| other[..] >= *men)
}

fn with_men(mut problem: Problem, men: &[Placed]) -> Option<Problem> {
    for &(square, man) in men {
        if problem.board.put(square, man).is_some() {
            return None;
        }
    }
    let kings = |color| (problem.board.by_piece(Role::King.of(color)) - problem.unknown).len();
    Color::ALL.into_iter().all(|color| kings(color) <= 1).then(|| problem.without_idle_marks())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scattered_order_meets_each_way_once() {
        let list = SquareSet::ALL.into_iter().map(|square| (square, Piece::ALL[0])).collect_vec();
        let ways = one_of_each(vec![list.clone(), list.clone(), list[..2].to_vec(), list]);
        let ways = ways.collect_vec();
        assert_eq!(ways.len(), 2 * 64 * 64 * 64);
        assert!(!ways.is_sorted() && ways.iter().all_unique());
    }
}
