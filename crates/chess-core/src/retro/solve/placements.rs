//! The ways to put the missing men on the board.
//!
//! Nothing is concluded from a board that still lacks a man, since he may block a check or be a
//! missing victim.

use itertools::Itertools;

use crate::retro::model::{MissingMan, Problem, Query};
use crate::{Color, Piece, Role, Square};

type Placed = (Square, Piece);

/// Each whole diagram once, in a fixed order, with the added men in their colors and one king a side
/// still possible. A `None` stands for a way that was passed over, so that no step takes long.
pub(crate) fn placements(query: &Query) -> impl Iterator<Item = Option<Problem>> + Send + use<> {
    let (problem, missing) = (query.problem, query.missing.clone());
    let lacking = 2usize.saturating_sub(problem.board.by_role(Role::King).len());
    // Who the kings are is chosen first, or a diagram without them would wait long for a first pair.
    let casts = (0..missing.len()).combinations(lacking).collect_vec().into_iter();
    casts.flat_map(move |kings| {
        let choices = |(index, man): (usize, &MissingMan)| {
            let all = (!problem.board.occupied()).into_iter().cartesian_product(Piece::ALL);
            let fits = |&(square, piece): &Placed| {
                man.fits(square, piece) && (piece.role() == Role::King) == kings.contains(&index)
            };
            all.filter(fits).collect_vec()
        };
        let choices = missing.iter().enumerate().map(choices).collect_vec();
        let missing = missing.clone();
        choices.into_iter().multi_cartesian_product().map(move |men| {
            is_first_of_its_kind(&men, &missing).then(|| with_men(problem, &men))?
        })
    })
}

/// Whether no other way to hand out the same men comes before this one.
fn is_first_of_its_kind(men: &[Placed], missing: &[MissingMan]) -> bool {
    let fits = |men: &Vec<Placed>| men.iter().zip(missing).all(|(it, man)| man.fits(it.0, it.1));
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
