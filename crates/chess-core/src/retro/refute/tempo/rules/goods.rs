//! Goods: what one history shows of other signatures.
//!
//! A signature would be a [nogood](super::nogoods) if it had no history. So if that nogood would cover
//! a board which has one, the signature has one too, and needs no search. A good only lets states
//! pass, so no refutation rests on it. With goods, three long races for tempi make 10 to 25% more visits
//! a second.

use rustc_hash::FxHashMap;

use super::nogoods::{Nogood, Pawns};
use crate::retro::analysis::Routes;
use crate::retro::model::PackedBoard;
use crate::{Board, Piece, SquareSet};

/// By the order of the pawns and the material: the routes of the last history found, and the boards.
#[derive(Default)]
pub(super) struct Goods {
    lists: FxHashMap<(u64, [u8; 12]), (Routes, Vec<Good>)>,
    count: usize,
}

struct Good {
    pawns: Pawns,
    walls: SquareSet,
    board: PackedBoard,
}

impl Goods {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        250 * self.lists.len() + 100 * self.count
    }

    pub fn add(&mut self, board: &Board, pawns: Pawns, walls: SquareSet, routes: Routes) {
        let (last, goods) = self.lists.entry(key(board, pawns)).or_insert((routes, Vec::new()));
        *last = routes;
        goods.push(Good { pawns, walls, board: PackedBoard::new(board) });
        self.count += 1;
    }

    /// The routes that are likeliest to do for a board.
    pub fn routes(&self, board: &Board, pawns: Pawns) -> Option<Routes> {
        Some(self.lists.get(&key(board, pawns))?.0)
    }

    /// Whether one shows that a `board` has a history, given the `nogood` that it would be otherwise.
    pub fn vouch_for(&self, board: &Board, nogood: &Nogood) -> bool {
        let goods = self
            .lists
            .get(&key(board, nogood.pawns))
            .into_iter()
            .flat_map(|(_, goods)| goods)
            .rev();
        let mut behind = goods.filter(|good| nogood.is_ahead_of(&good.pawns, good.walls));
        behind.any(|good| nogood.covers_board(&good.board.unpack()))
    }
}

fn key(board: &Board, pawns: Pawns) -> (u64, [u8; 12]) {
    (pawns.order, Piece::ALL.map(|piece| board.by_piece(piece).len() as u8))
}
