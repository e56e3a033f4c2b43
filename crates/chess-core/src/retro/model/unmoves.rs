//! Taking a move back.
//!
//! Every refutation by retraction rests on this list being complete: it holds each uncapture,
//! unpromotion, en passant capture and castling that can have led to a node.

use super::{Check, EnPassant, LastMove, MovePattern, Node, can_capture_en_passant};
use crate::{Board, Castling, Color, Move, Position, Rank, Role, Square, SquareSet, attacks};

impl Node {
    /// Every legal last move, with the node before it.
    pub fn predecessors(&self) -> impl Iterator<Item = (Move, Node)> + use<> {
        let node = *self;
        node.unmoves().into_iter().filter_map(move |mv| Some((mv, node.retract(mv)?)))
    }

    /// The moves that fit the board, whether or not [`Node::retract`] accepts them.
    pub fn unmoves(&self) -> Vec<Move> {
        let mover = self.mover();
        let victims: &[Role] =
            if self.board.by_color(self.turn).len() < 16 { &VICTIMS } else { &[] };
        let mut moves = Vec::with_capacity(128);
        for square in self.board.by_color(mover) {
            arrivals(&self.board, square, victims, &mut moves);
        }
        moves
    }

    /// Each of some `moves`, newest first, with the node before it, as far as they can be taken back.
    pub fn back_through(
        self,
        moves: impl IntoIterator<Item = Move>,
    ) -> impl Iterator<Item = (Move, Node)> {
        moves.into_iter().scan(self, |node, mv| {
            *node = node.retract(mv)?;
            Some((mv, *node))
        })
    }

    /// The node before one of [`Node::unmoves`], if the move was legal there and leads here.
    pub fn retract(&self, mv: Move) -> Option<Node> {
        if self.rooted().contains(mv.to()) || !self.fits_en_passant(mv) {
            return None;
        }
        let (givens, dead_rule) =
            (self.givens.before(mv, self.mover())?, self.dead_rule.before(mv));
        let mut before =
            Node { turn: self.mover(), en_passant: EnPassant::Unknown, givens, dead_rule, ..*self };
        undo(&mut before.board, mv, self.mover());
        match mv {
            Move::Castle(castling) if !castling.has_free_path(&before.board) => return None,
            Move::Castle(castling) => before.held = self.held.with(castling),
            Move::EnPassant { to, .. } => before.en_passant = EnPassant::DoubleStep(to),
            Move::Normal { .. } | Move::Promotion { .. } => {}
        }
        before.board.checkers(self.turn).is_empty().then_some(before)
    }

    /// The same for a move that fits `pattern`, told with the check that it gave.
    pub fn take_back(&self, mv: Move, pattern: &MovePattern) -> Option<(LastMove, Node)> {
        let before = pattern.fits_but_for_check(mv).then(|| self.retract(mv))??;
        let position = || Position::new(self.board, self.turn, self.held, mv.skipped_square()).ok();
        let check = self.is_check().then(position).flatten().and_then(|it| Check::of(&it));
        pattern.fits(mv, check).then_some((LastMove { mv, mover: self.mover(), check }, before))
    }

    /// Whether a last move agrees with what is given of en passant.
    pub fn fits_en_passant(&self, mv: Move) -> bool {
        match (self.en_passant, mv.skipped_square()) {
            (EnPassant::DoubleStep(square), skipped) => skipped == Some(square),
            (EnPassant::NoCapture, skipped @ Some(_)) => {
                let position = Position::new(self.board, self.turn, self.held, skipped);
                !position.is_ok_and(|position| can_capture_en_passant(&position))
            }
            _ => true,
        }
    }
}

pub(crate) const VICTIMS: [Role; 5] =
    [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::Pawn];

/// Adds the moves that can have brought the man to `to`, taking nothing or one of `victims`.
pub(crate) fn arrivals(board: &Board, to: Square, victims: &[Role], moves: &mut Vec<Move>) {
    let Some(man) = board.piece_at(to) else { return };
    let (color, role, empty) = (man.color(), man.role(), !board.occupied());
    let on_back_rank = matches!(to.rank(), Rank::First | Rank::Eighth);
    let victims = victims.iter().copied().filter(|&victim| victim != Role::Pawn || !on_back_rank);
    let pawn_sources = |captured: Option<Role>| match captured {
        Some(_) => pawn_capture_sources(color, to) & empty,
        None => pawn_step_sources(color, to, empty),
    };
    let sources = attacks::of(man, to, board.occupied()) & empty;
    for captured in std::iter::once(None).chain(victims.map(Some)) {
        let sources = if role == Role::Pawn { pawn_sources(captured) } else { sources };
        moves.extend(sources.into_iter().map(|from| Move::Normal { role, from, to, captured }));
        match (role, to.rank().relative_to(color)) {
            (Role::Pawn, Rank::Sixth) if captured == Some(Role::Pawn) => {
                let double_step = [-1, 1].into_iter().filter_map(|ranks| to.offset(0, ranks));
                if !double_step.collect::<SquareSet>().intersects(board.occupied()) {
                    moves.extend(sources.into_iter().map(|from| Move::EnPassant { from, to }));
                }
            }
            (Role::Pawn | Role::King, _) => {}
            (promoted, Rank::Eighth) => {
                let promotion = |from| Move::Promotion { from, to, captured, promoted };
                moves.extend(pawn_sources(captured).into_iter().map(promotion));
            }
            _ => {}
        }
    }
    if role == Role::King {
        let has_castled = |castling: &Castling| {
            let was_empty = attacks::between(castling.king_from(), castling.rook_from());
            let landed = SquareSet::of(to).with(castling.rook_to());
            (castling.color(), castling.king_to()) == (color, to)
                && board.piece_at(castling.rook_to()) == Some(Role::Rook.of(color))
                && (was_empty | castling.homes()) & board.occupied() == landed
        };
        moves.extend(Castling::ALL.into_iter().filter(has_castled).map(Move::Castle));
    }
}

fn pawn_capture_sources(color: Color, to: Square) -> SquareSet {
    attacks::pawn(!color, to) - SquareSet::rank(Rank::First.relative_to(color))
}

fn pawn_step_sources(color: Color, to: Square, empty: SquareSet) -> SquareSet {
    let rank = |rank: Rank| SquareSet::rank(rank.relative_to(color));
    let behind = |squares: SquareSet| squares.shifted(0, -color.forward()) & empty;
    let step = behind(SquareSet::of(to)) - rank(Rank::First);
    step | behind(step & rank(Rank::Third))
}

impl LastMove {
    /// The men as they stood before it, given the men after it.
    pub fn before(&self, after: &Board) -> Board {
        let mut board = *after;
        undo(&mut board, self.mv, self.mover);
        board
    }
}

/// Takes back a move of `mover`, without asking whether it was legal.
pub(crate) fn undo(board: &mut Board, mv: Move, mover: Color) {
    board.take(mv.to());
    board.put(mv.from(), mv.role().of(mover));
    if let Some(victim) = mv.captured() {
        board.put(mv.capture_square(), victim.of(!mover));
    }
    if let Move::Castle(castling) = mv {
        board.take(castling.rook_to());
        board.put(castling.rook_from(), Role::Rook.of(mover));
    }
}
