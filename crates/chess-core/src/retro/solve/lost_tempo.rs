//! Whether one turn of a diagram can arise from the other, as a man loses a tempo.
//!
//! A search backwards from the later turn then meets all that one from the earlier would, so the
//! earlier can wait. That saves a quarter of the time on hard positions with both turns left. It only
//! shares out the effort: no verdict rests on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::retro::model::{Node, is_quiet};

/// A few milliseconds.
const MOST_NODES: usize = 10_000;

/// Whether quiet moves are found that lead from `earlier` to `later`. It takes them back, and tries
/// those nodes first in which the fewest men have left their squares.
pub(super) fn leads_to(earlier: &Node, later: &Node) -> bool {
    let (earlier, later) = (earlier.ignoring_death(), later.ignoring_death());
    let (mut nodes, mut seen) = (vec![later.key()], FxHashSet::from_iter([later.key()]));
    let (goal, mut queue) = (earlier.key(), BinaryHeap::from([Reverse((0, 0))]));
    while let Some(Reverse((_, index))) = queue.pop().filter(|_| nodes.len() < MOST_NODES) {
        for (_, before) in nodes[index].node().predecessors().filter(|&(mv, _)| is_quiet(mv)) {
            if before.key() == goal {
                return true;
            }
            if seen.insert(before.key()) {
                let away = before.board.occupied() - earlier.board.occupied();
                queue.push(Reverse((away.len(), nodes.len())));
                nodes.push(before.key());
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::retro::model::Problem;
    use crate::{Color, SquareSet};

    /// Whether White's turn can arise from Black's, and the reverse.
    fn arises(placement: &str) -> [bool; 2] {
        let problem = Problem::new(placement.parse().unwrap(), SquareSet::EMPTY).unwrap();
        Color::ALL.map(|turn| leads_to(&Node::new(&problem, !turn), &Node::new(&problem, turn)))
    }

    #[test]
    fn one_free_king_loses_a_tempo_for_both_sides() {
        assert_eq!(arises("rnbqkbnr/pppppppp/8/8/3K4/4P3/PPPP1PPP/RNBQ1BNR"), [true, true]);
    }

    #[test]
    fn knights_lose_none() {
        assert_eq!(arises("rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R"), [false, false]);
    }

    #[test]
    fn none_is_lost_while_the_other_side_cannot_wait() {
        assert_eq!(arises("5brk/4p1pp/8/8/3K4/8/8/8"), [false, false]);
    }
}
