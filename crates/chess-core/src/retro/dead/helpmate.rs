//! The search for a mate that both sides help to bring about.
//!
//! It meets every position that play can lead to, but for those in which the winner can form no
//! mate. So if it runs out of positions, he never mates. Its order has no part in that argument.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::map::{Entry, IndexMap};
use rustc_hash::FxBuildHasher;

use super::guide::Guide;
use super::picture::may_mate;
use crate::retro::model::{PackedBoard, can_capture_en_passant};
use crate::retro::work::{Effort, Finding, Halt, Limit};
use crate::{CastlingRights, Color, Move, Position, Role, Square};

/// Keeps a search under 80 MB.
const MOST_POSITIONS: usize = 900_000;
const STEPS_FOR_A_MOVE: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PackedPosition(PackedBoard, Color, CastlingRights, Option<Square>);

impl PackedPosition {
    pub fn new(position: &Position) -> PackedPosition {
        let en_passant = position.en_passant().filter(|_| can_capture_en_passant(position));
        let board = PackedBoard::new(position.board());
        PackedPosition(board, position.turn(), position.castling(), en_passant)
    }

    fn unpack(self) -> Position {
        Position::unchecked(self.0.unpack(), self.1, self.2, self.3)
    }
}

/// Each position, with the index of the one that it was first reached from.
type Tree = IndexMap<PackedPosition, u32, FxBuildHasher>;

/// Moves to a mate, which may happen to be the other side's. Else how many positions there are.
pub(super) fn search(
    root: &Position,
    mut guide: Guide,
    effort: &mut Effort,
) -> Finding<Vec<Move>, usize> {
    let mut tree = Tree::from_iter([(PackedPosition::new(root), 0)]);
    let mut queue = BinaryHeap::from([(Reverse(0), 0u32, true)]);
    while let Some((_, index, is_new_phase)) = queue.pop() {
        let position = position_at(&tree, index);
        if is_new_phase && !may_mate(&position, guide.winner) {
            continue;
        }
        let moves = position.legal_moves();
        effort.spend(STEPS_FOR_A_MOVE * (moves.len() as u64 + 2))?;
        if tree.len() + moves.len() > MOST_POSITIONS {
            return Err(Limit::Memory.into());
        }
        let is_check = position.is_check();
        for mv in moves {
            let (after, next) = (position.after(mv), tree.len() as u32);
            let Entry::Vacant(entry) = tree.entry(PackedPosition::new(&after)) else { continue };
            entry.insert(index);
            if after.is_checkmate() {
                return Ok(line(&tree, next));
            }
            // Other moves seldom narrow a range.
            let is_new_phase = is_check || mv.role() == Role::Pawn || mv.captured().is_some();
            queue.push((Reverse(guide.rank(&after, mv)), next, is_new_phase));
        }
    }
    Err(Halt::Refuted(tree.len()))
}

fn position_at(tree: &Tree, index: u32) -> Position {
    tree.keys()[index as usize].unpack()
}

fn line(tree: &Tree, mut index: u32) -> Vec<Move> {
    let mut moves = Vec::new();
    while index > 0 {
        let (after, parent) = (tree.keys()[index as usize], tree[index as usize]);
        let before = position_at(tree, parent);
        let leads_on = |&mv: &Move| PackedPosition::new(&before.after(mv)) == after;
        moves.extend(before.legal_moves().into_iter().find(leads_on));
        index = parent;
    }
    moves.reverse();
    moves
}
