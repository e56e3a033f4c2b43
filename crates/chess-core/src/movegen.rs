//! Legal moves: every move that the men can make, less those that leave the king attacked.

use crate::attacks;
use crate::moves::Move;
use crate::piece::{Piece, Role};
use crate::position::Position;
use crate::square::{Rank, Square};
use crate::square_set::SquareSet;

impl Position {
    /// Every legal move, in a fixed order.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves_of(SquareSet::ALL)
    }

    /// Those of some `men`, and castling.
    pub(crate) fn legal_moves_of(&self, men: SquareSet) -> Vec<Move> {
        let (board, turn) = (self.board(), self.turn());
        let mut moves = Vec::with_capacity(64);
        for (from, piece) in board.men_on(men & board.by_color(turn)) {
            if piece.role() == Role::Pawn {
                self.push_pawn_moves(from, &mut moves);
                continue;
            }
            for to in attacks::of(piece, from, board.occupied()) - board.by_color(turn) {
                let captured = board.piece_at(to).map(Piece::role);
                moves.push(Move::Normal { role: piece.role(), from, to, captured });
            }
        }
        let rights = self.castling().iter().filter(|right| right.color() == turn);
        moves.extend(rights.filter(|right| right.has_free_path(board)).map(Move::Castle));
        let wary = self.men_who_may_expose_the_king();
        moves.retain(|mv| {
            !wary.contains(mv.from()) && !matches!(mv, Move::EnPassant { .. }) || {
                let mut after = *board;
                mv.apply(&mut after, turn);
                after.checkers(turn).is_empty()
            }
        });
        moves
    }

    /// In check, all. Else the king, and those next to him on a line, who may be pinned.
    fn men_who_may_expose_the_king(&self) -> SquareSet {
        let queen = Role::Queen.of(self.turn());
        match self.board().king(self.turn()) {
            Some(king) if !self.is_check() => {
                attacks::of(queen, king, self.board().occupied()).with(king)
            }
            _ => SquareSet::ALL,
        }
    }

    fn push_pawn_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let (board, turn) = (self.board(), self.turn());
        let advance = |pawn: SquareSet| pawn.shifted(0, turn.forward()) - board.occupied();
        let step = advance(SquareSet::of(from));
        let double_step = advance(step & SquareSet::rank(Rank::Third.relative_to(turn)));
        let diagonals = attacks::pawn(turn, from);
        for to in step | double_step | (diagonals & board.by_color(!turn)) {
            let captured = board.piece_at(to).map(Piece::role);
            if to.rank().relative_to(turn) == Rank::Eighth {
                moves.extend(Role::OFFICERS.map(|promoted| Move::Promotion {
                    from,
                    to,
                    captured,
                    promoted,
                }));
            } else {
                moves.push(Move::Normal { role: Role::Pawn, from, to, captured });
            }
        }
        if let Some(to) = self.en_passant().filter(|&to| diagonals.contains(to)) {
            moves.push(Move::EnPassant { from, to });
        }
    }
}
