//! The ways to put the missing men on the board, or those of a rebus.
//!
//! Where they are very many, the rules on a board that still lacks men narrow them first. The rest
//! are met in a scattered order: in a row, the first men would stay on squares that no game allows
//! while the others go through all theirs.

use std::collections::VecDeque;

use itertools::{Either, Itertools};

use crate::retro::model::{MissingMan, Problem, Query};
use crate::retro::refute::missing_men::{self, Screens};
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

/// Any two men have fewer ways, and so many are gone through in a moment.
const MOST_IN_A_ROW: u64 = 400_000;

type Placed = (Square, Piece);
/// For each missing man, who and where he may be.
type Choices = Vec<Vec<Placed>>;

/// Each whole diagram once, in a fixed order, with the added men in their colors and one king a side
/// still possible. A `None` stands for a way that was passed over, so that no step takes long.
pub(crate) fn placements(query: &Query) -> impl Iterator<Item = Option<Problem>> + Send + use<> {
    let (problem, missing) = (query.problem, with_named_squares(query));
    if let Some(rebus) = &query.rebus {
        return Either::Left(rebus.boards().into_iter().map(move |it| Some(problem.colored(it))));
    }
    let ways = choices(&problem, &missing).into_iter().flat_map(one_of_each);
    Either::Right(ways.map(move |men| diagram(problem, &men, &missing)))
}

/// About how many steps [`placements`] takes.
pub(crate) fn count_placements(query: &Query) -> u64 {
    match &query.rebus {
        Some(rebus) => rebus.boards().len() as u64,
        None => choices(&query.problem, &with_named_squares(query)).iter().map(count).sum(),
    }
}

/// The placements, but for some that are refuted before they are whole.
pub(super) fn candidates(query: &Query) -> Box<dyn Iterator<Item = Option<Problem>>> {
    if count_placements(query) <= MOST_IN_A_ROW {
        return Box::new(placements(query));
    }
    let (problem, missing) = (query.problem, with_named_squares(query));
    let mut casts = choices(&problem, &missing);
    let stands = |man: &Placed| {
        let partial = with_men(problem, &[*man]);
        partial.is_some_and(|it| missing_men::test(&it, missing.len() - 1).is_ok())
    };
    let possible = casts.iter().flatten().flatten().copied().unique().filter(stands).sorted();
    let possible = possible.collect_vec();
    for list in casts.iter_mut().flatten() {
        list.retain(|man| possible.binary_search(man).is_ok());
    }
    let cases = casts.iter().cartesian_product(missing_men::screens(&problem, missing.len()));
    let cases = cases.flat_map(|(choices, screens)| screened(choices, screens, &missing));
    // They take turns, since any one may be large and have no legal diagram.
    let mut cases: VecDeque<_> = cases.map(one_of_each).collect();
    Box::new(std::iter::from_fn(move || {
        let mut case = cases.pop_front()?;
        let men = case.next();
        cases.extend(men.is_some().then_some(case));
        Some(men.and_then(|men| diagram(problem, &men, &missing)))
    }))
}

/// The choices for each way to name the kings, who would seldom come up by chance.
fn choices(problem: &Problem, missing: &[MissingMan]) -> Vec<Choices> {
    let lacking = 2usize.saturating_sub(problem.board.by_role(Role::King).len());
    let with_kings = |kings: Vec<usize>| {
        let list = |(index, man): (usize, &MissingMan)| {
            let all = (!problem.board.occupied()).into_iter().cartesian_product(Piece::ALL);
            let fits = |&(square, piece): &Placed| {
                man.fits(square, piece)
                    && (piece.role() == Role::King) == kings.contains(&index)
                    && is_sensible(man, (square, piece))
            };
            all.filter(fits).collect()
        };
        missing.iter().enumerate().map(list).collect()
    };
    (0..missing.len()).combinations(lacking).map(with_kings).collect()
}

fn count(choices: &Choices) -> u64 {
    choices.iter().map(|list| list.len() as u64).product()
}

/// The choices for each way to say which men are the screens.
fn screened(choices: &Choices, screens: Screens, missing: &[MissingMan]) -> Vec<Choices> {
    // Of men who are alike, only the first of their kind counts, which has their squares in order.
    let is_in_order = |men: &Vec<usize>| {
        men.iter().tuple_combinations().all(|(&a, &b)| a < b || missing[a] != missing[b])
    };
    let narrow = |men: Vec<usize>| {
        let list = |(index, list): (usize, &Vec<Placed>)| {
            let own = men.iter().zip(screens.filled).find(|&(&man, _)| man == index);
            let squares = own.map_or(!(screens.filled | screens.empty), |it| SquareSet::of(it.1));
            list.iter().copied().filter(|&(square, _)| squares.contains(square)).collect()
        };
        choices.iter().enumerate().map(list).collect()
    };
    (0..missing.len()).permutations(screens.filled.len()).filter(is_in_order).map(narrow).collect()
}

fn diagram(problem: Problem, men: &[Placed], missing: &[MissingMan]) -> Option<Problem> {
    is_first_of_its_kind(men, missing).then(|| with_men(problem, men))?
}

/// The missing men. Where many are alike, the first take the empty squares on which a given needs a
/// man: any of them may be he, and chance would seldom put him there.
fn with_named_squares(query: &Query) -> Vec<MissingMan> {
    const MANY: usize = 3;
    let (problem, mut missing) = (&query.problem, query.missing.clone());
    let taken: SquareSet = missing.iter().filter_map(|man| man.square).collect();
    let named = problem.rooted() | problem.givens.promoted | problem.givens.original;
    let named = named | query.fates.iter().filter_map(|fate| fate.place()).collect();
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
fn one_of_each(lists: Choices) -> impl Iterator<Item = Vec<Placed>> {
    /// It is longer than any list, so it shares no factor with the number of ways.
    const PRIME: u64 = 0x9e37_79b9_7f4a_7c55;
    let count = count(&lists);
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
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::retro::model::Node;
    use crate::retro::refute;

    /// The plain way puts all men on the board, and asks then.
    #[test]
    fn only_refuted_placements_are_left_out() {
        let man = |color, role| MissingMan { color, role: Some(role), square: None };
        let (knight, pawn) = (man(None, Role::Knight), man(None, Role::Pawn));
        let rook = man(Some(Color::White), Role::Rook);
        let on_e2 = MissingMan { square: "e2".parse().ok(), ..MissingMan::default() };
        let stands = |problem: &Problem| {
            let has_last_move = |turn| Node::new(problem, turn).predecessors().next().is_some();
            refute::count(problem).and_then(|()| refute::deduce(problem)).is_ok()
                && problem.turns().any(has_last_move)
        };
        for (placement, missing) in [
            // Double checks by discovery, by promotion and by en passant, and a check to White.
            ("3Qk3/8/2B5/7B/8/8/8/4R2K", vec![knight, knight, rook]),
            ("8/8/4k3/8/8/1B6/1r5K/4R3", vec![knight, rook, pawn]),
            ("rnbqkb1r/pp1ppppp/3p4/8/8/8/PPP2PPP/R1BQKB2", vec![knight, rook, pawn, on_e2]),
        ] {
            let query = Query::with_missing(placement.parse().unwrap(), SquareSet::EMPTY, missing);
            let query = query.unwrap();
            let boards = |it: Problem| it.board;
            let kept = candidates(&query).flatten().map(boards).collect_vec();
            let distinct = FxHashSet::from_iter(kept.iter().copied());
            assert!(!kept.is_empty() && distinct.len() == kept.len(), "{placement}");
            let left_out = placements(&query).flatten().filter(|it| !distinct.contains(&it.board));
            let (count, wrong) = left_out.fold((0, None), |(count, wrong), it| {
                (count + 1, wrong.or(stands(&it).then_some(it.board)))
            });
            assert!(count > kept.len() / 4 && wrong.is_none(), "{count} of {placement}: {wrong:?}");
        }
    }

    #[test]
    fn a_scattered_order_meets_each_way_once() {
        let list = SquareSet::ALL.into_iter().map(|square| (square, Piece::ALL[0])).collect_vec();
        let ways = one_of_each(vec![list.clone(), list.clone(), list[..2].to_vec(), list]);
        let ways = ways.collect_vec();
        assert_eq!(ways.len(), 2 * 64 * 64 * 64);
        assert!(!ways.is_sorted() && ways.iter().all_unique());
    }
}
