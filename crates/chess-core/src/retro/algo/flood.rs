//! Spreading over the board, all squares at once.

use crate::{Color, Role, SquareSet};

/// `start` and all that repeating `spread` leads to, or at least `enough` of them.
pub(crate) fn flood(
    start: SquareSet,
    enough: usize,
    spread: impl Fn(SquareSet) -> SquareSet,
) -> SquareSet {
    let (mut reached, mut frontier) = (SquareSet::EMPTY, start);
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

/// The squares that these pawns attack.
#[inline]
pub(crate) fn pawn_attacks(color: Color, pawns: SquareSet) -> SquareSet {
    pawns.shifted(-1, color.forward()) | pawns.shifted(1, color.forward())
}

/// The `open` squares that a king or officer reaches in one move from some square of `from`.
#[inline]
pub(crate) fn moves(role: Role, from: SquareSet, open: SquareSet) -> SquareSet {
    let straight = || {
        ray::<1, 0>(from, open)
            | ray::<-1, 0>(from, open)
            | ray::<0, 1>(from, open)
            | ray::<0, -1>(from, open)
    };
    let diagonal = || {
        ray::<1, 1>(from, open)
            | ray::<-1, 1>(from, open)
            | ray::<1, -1>(from, open)
            | ray::<-1, -1>(from, open)
    };
    open & match role {
        Role::Pawn | Role::Knight | Role::King => steps(role, from),
        Role::Bishop => diagonal(),
        Role::Rook => straight(),
        Role::Queen => straight() | diagonal(),
    }
}

/// One direction of [`moves`], in leaps of one, two and four squares.
#[inline]
fn ray<const FILES: i8, const RANKS: i8>(mut from: SquareSet, mut open: SquareSet) -> SquareSet {
    for leap in [1, 2, 4] {
        from |= open & from.shifted(leap * FILES, leap * RANKS);
        open &= open.shifted(leap * FILES, leap * RANKS);
    }
    from.shifted(FILES, RANKS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attacks;

    #[test]
    fn moves_are_the_attacks_of_all_the_men_together() {
        let mut rng = fastrand::Rng::with_seed(1);
        for role in Role::OFFICERS.into_iter().cycle().take(400) {
            let [from, open] = [16, 200].map(|odds| -> SquareSet {
                SquareSet::ALL.into_iter().filter(|_| rng.u8(..) < odds).collect()
            });
            let each =
                from.into_iter().flat_map(|man| attacks::of(role.of(Color::White), man, !open));
            assert_eq!(moves(role, from, open), open & each.collect());
        }
    }
}
