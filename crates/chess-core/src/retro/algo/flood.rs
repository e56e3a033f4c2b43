//! Spreading over the board, all squares at once.

use crate::{Role, Square, SquareSet};

/// `start` and all that repeating `spread` leads to, or at least `enough` of them.
pub(crate) fn flood(
    start: Square,
    enough: usize,
    spread: impl Fn(SquareSet) -> SquareSet,
) -> SquareSet {
    let (mut reached, mut frontier) = (SquareSet::EMPTY, SquareSet::of(start));
    while !frontier.is_empty() && reached.len() < enough {
        reached |= frontier;
        frontier = spread(frontier) - reached;
    }
    reached
}

/// Where a man's shortest moves lead from `from`.
#[inline]
pub(crate) fn steps(role: Role, from: SquareSet) -> SquareSet {
    let sideways = |files: i8| from.shifted(files, 0) | from.shifted(-files, 0);
    let up_and_down = |set: SquareSet, ranks: i8| set.shifted(0, ranks) | set.shifted(0, -ranks);
    match role {
        Role::Pawn => SquareSet::EMPTY,
        Role::Knight => up_and_down(sideways(1), 2) | up_and_down(sideways(2), 1),
        Role::Bishop => up_and_down(sideways(1), 1),
        Role::Rook => sideways(1) | up_and_down(from, 1),
        Role::Queen | Role::King => sideways(1) | up_and_down(sideways(1) | from, 1),
    }
}

/// The `open` squares that a king or officer reaches in one move from some square of `from`.
pub(crate) fn moves(role: Role, from: SquareSet, open: SquareSet) -> SquareSet {
    let slide = |files: i8, ranks: i8| {
        let mut rays = from.shifted(files, ranks) & open;
        let mut clear = open;
        for length in [1, 2, 4] {
            rays |= rays.shifted(length * files, length * ranks) & clear;
            clear &= clear.shifted(length * files, length * ranks);
        }
        rays
    };
    let straight = || slide(1, 0) | slide(-1, 0) | slide(0, 1) | slide(0, -1);
    let diagonal = || slide(1, 1) | slide(-1, 1) | slide(1, -1) | slide(-1, -1);
    match role {
        Role::Pawn | Role::Knight | Role::King => steps(role, from) & open,
        Role::Bishop => diagonal(),
        Role::Rook => straight(),
        Role::Queen => straight() | diagonal(),
    }
}
