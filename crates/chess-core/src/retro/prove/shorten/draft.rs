//! A game in which a side may pass.
//!
//! With passes, one side's moves can be cut or shifted without regard to the other's number.

use std::convert::identity;

use crate::retro::model::Node;
use crate::retro::model::array::INITIAL;
use crate::{Board, Color, Move, SquareSet, attacks};

/// A single move, or a pass.
pub(in crate::retro::prove) type Ply = Option<Move>;

#[derive(Clone)]
pub(super) struct Draft {
    plies: Vec<Ply>,
    /// The board before each ply, and after the last.
    boards: Vec<Board>,
    /// The men who must stay where they are throughout.
    pub rooted: SquareSet,
}

/// The side whose turn the ply with this index is.
pub(super) fn mover(index: usize) -> Color {
    Color::ALL[index % 2]
}

/// The squares that a move changes, and those that it only needs empty.
pub(super) fn footprint(mv: Move) -> (SquareSet, SquareSet) {
    let ends = SquareSet::of(mv.from()).with(mv.to()).with(mv.capture_square());
    match mv {
        Move::Castle(castling) => (
            (ends | castling.homes()).with(castling.rook_to()),
            attacks::between(castling.king_from(), castling.rook_from()),
        ),
        _ => (ends, attacks::between(mv.from(), mv.to())),
    }
}

impl Draft {
    /// The plies must be legal and lead to `end`.
    pub fn new(plies: Vec<Ply>, end: &Node) -> Draft {
        let mut boards = vec![*INITIAL];
        boards.extend(plies.iter().enumerate().scan(*INITIAL, |board, (index, ply)| {
            ply.inspect(|mv| mv.apply(board, mover(index)));
            Some(*board)
        }));
        Draft { plies, boards, rooted: end.rooted() }
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub fn len(&self) -> usize {
        self.plies.len()
    }

    /// The board before the ply with this index.
    pub fn board(&self, index: usize) -> &Board {
        &self.boards[index]
    }

    pub fn passes(&self, color: Color) -> usize {
        self.plies.iter().skip(color as usize).step_by(2).filter(|ply| ply.is_none()).count()
    }

    /// Puts `plies` in the place of as many from `start` on, if they are legal and lead to the
    /// same board. It trusts that each man can move so, and that castling rights are held.
    pub fn replace(&mut self, start: usize, plies: &[Ply]) -> bool {
        let changes = || plies.iter().zip(&self.plies[start..]).map(|(new, old)| new != old);
        let Some(first) = changes().position(identity) else { return true };
        let last = changes().rposition(identity).unwrap_or(first);
        let (start, end, plies) = (start + first, start + last + 1, &plies[first..=last]);
        let (mut board, mut boards) = (self.boards[start], Vec::with_capacity(plies.len()));
        let mut previous = start.checked_sub(1).and_then(|index| self.plies[index]);
        for (index, &ply) in (start..).zip(plies) {
            if let Some(mv) = ply {
                if !is_possible(mv, &board, mover(index)) || !may_follow(ply, previous) {
                    return false;
                }
                mv.apply(&mut board, mover(index));
            }
            if !board.checkers(mover(index)).is_empty() {
                return false;
            }
            boards.push(board);
            previous = ply;
        }
        let fits = board == self.boards[end]
            && self.plies.get(end).is_none_or(|&next| may_follow(next, previous));
        if fits {
            self.plies[start..end].copy_from_slice(plies);
            self.boards[start + 1..=end].copy_from_slice(&boards);
        }
        fits
    }

    /// Lets both sides pass before each ply that `is_chosen` by its index, if they can there.
    pub fn add_passes(&mut self, mut is_chosen: impl FnMut(usize) -> bool) {
        let (mut plies, mut boards) = (Vec::new(), Vec::new());
        for (index, &board) in self.boards.iter().enumerate() {
            let next = self.plies.get(index).copied();
            if is_chosen(index)
                && may_follow(next.flatten(), None)
                && board.checkers(mover(index)).is_empty()
            {
                plies.extend([None; 2]);
                boards.extend([board; 2]);
            }
            plies.extend(next);
            boards.push(board);
        }
        (self.plies, self.boards) = (plies, boards);
    }

    /// Strikes out the passes that answer each other.
    pub fn drop_passes(&mut self) {
        let mut kept = 0;
        for index in 0..self.len() {
            if kept > 0 && self.plies[kept - 1].is_none() && self.plies[index].is_none() {
                kept -= 1;
            } else {
                self.plies[kept] = self.plies[index];
                kept += 1;
                self.boards[kept] = self.boards[index + 1];
            }
        }
        self.plies.truncate(kept);
        self.boards.truncate(kept + 1);
    }
}

fn is_possible(mv: Move, board: &Board, mover: Color) -> bool {
    board.piece_at(mv.from()) == Some(mv.role().of(mover))
        && match mv {
            Move::Castle(castling) => {
                castling.has_men_at_home(board) && castling.has_free_path(board)
            }
            Move::EnPassant { .. } => true,
            Move::Normal { .. } | Move::Promotion { .. } => {
                board.piece_at(mv.to()) == mv.captured().map(|victim| victim.of(!mover))
                    && !attacks::between(mv.from(), mv.to()).intersects(board.occupied())
            }
        }
}

/// Only a capture en passant depends on the ply before it.
fn may_follow(ply: Ply, previous: Ply) -> bool {
    match ply {
        Some(Move::EnPassant { to, .. }) => previous.and_then(Move::skipped_square) == Some(to),
        _ => true,
    }
}
