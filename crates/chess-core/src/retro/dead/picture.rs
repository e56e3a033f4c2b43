//! Whether the men can form a mate at all.
//!
//! In a mate, the king's square is attacked, and each of his flights is attacked or blocked by a man
//! of his own. Every man stands on one square of his range. If no choice of squares does all that,
//! even with only the walls in the way of the attacks, that side never mates.

use super::reach::{RangingMan, Reach};
use crate::{Color, Position, Role, Square, SquareSet, attacks};

/// `false` only if no play from here ends in a mate by `winner`.
pub(super) fn may_mate(position: &Position, winner: Color) -> bool {
    position.board().by_color(winner).len() > 1
        && Reach::of(position).is_none_or(|reach| has_picture(&reach, winner))
}

/// The men who never move and are never captured, and whether either side may mate.
pub(super) fn walls_and_mate(position: &Position) -> (SquareSet, bool) {
    let Some(reach) = Reach::of(position) else { return (SquareSet::EMPTY, true) };
    (reach.walls, Color::ALL.into_iter().any(|winner| has_picture(&reach, winner)))
}

fn has_picture(reach: &Reach, winner: Color) -> bool {
    reach.men.iter().filter(|man| man.piece == Role::King.of(!winner)).any(|king| {
        // He can enter no square outside his range, so those need no cover.
        let field = |square| (attacks::king(square) & king.range).with(square);
        king.range.into_iter().any(|square| can_cover(reach, winner, square, field(square)))
    })
}

fn can_cover(reach: &Reach, winner: Color, king: Square, field: SquareSet) -> bool {
    let cover = |man: &RangingMan, at: Square| match (man.piece.color() == winner, man.piece.role())
    {
        (true, Role::King) if attacks::king(king).contains(at) => SquareSet::EMPTY,
        (true, _) => attacks::of(man.piece, at, reach.walls.without(king)) & field,
        (false, Role::King) => SquareSet::EMPTY,
        (false, _) => SquareSet::of(at) & field,
    };
    let mut covers = vec![SquareSet::EMPTY];
    for man in &reach.men {
        let own = largest(man.range.without(king).into_iter().map(|at| cover(man, at)));
        if !own.is_empty() {
            covers = largest(covers.iter().flat_map(|&all| own.iter().map(move |&it| all | it)));
        }
        if covers == [field] {
            return true;
        }
    }
    false
}

/// The sets that are part of no other.
fn largest(sets: impl Iterator<Item = SquareSet>) -> Vec<SquareSet> {
    let mut largest: Vec<SquareSet> = Vec::new();
    for set in sets.filter(|set| !set.is_empty()) {
        if !largest.iter().any(|&other| (set - other).is_empty()) {
            largest.retain(|&other| !(other - set).is_empty());
            largest.push(set);
        }
    }
    largest
}
