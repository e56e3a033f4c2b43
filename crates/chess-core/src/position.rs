//! A board that play can go on from.

use std::error::Error;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::attacks;
use crate::board::Board;
use crate::castling::{Castling, CastlingRights};
use crate::moves::Move;
use crate::piece::{Color, Role};
use crate::square::{Rank, Square};
use crate::square_set::SquareSet;

/// A board with a turn, castling rights and an en passant square that fit it.
///
/// That makes its moves well defined. It does not mean that a game can reach it.
///
/// It parses from and prints as a FEN. The FEN's two counters are kept up to date, but have no
/// part in equality, so that transpositions are equal.
///
/// ```
/// use chess_core::{CastlingRights, Color, Position};
///
/// let board = "R5k1/5ppp/8/8/8/8/8/6K1".parse().unwrap();
/// let mate = Position::new(board, Color::Black, CastlingRights::NONE, None).unwrap();
/// assert!(mate.is_checkmate());
/// assert!(Position::new(board, Color::White, CastlingRights::NONE, None).is_err());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    board: Board,
    turn: Color,
    castling: CastlingRights,
    en_passant: Option<Square>,
    halfmove_clock: u16,
    move_number: u16,
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Why play cannot go on from a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// This side has no king, or several.
    Kings(Color),
    /// A pawn stands on this square of the first or last rank.
    PawnOnBackRank(Square),
    /// This side is in check, but not to move.
    OppositeCheck(Color),
    /// The king or the rook of this castling right is not at home.
    Castling(Castling),
    /// No pawn can just have passed over this square.
    EnPassant(Square),
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            PositionError::Kings(color) => write!(f, "{color:?} needs exactly one king"),
            PositionError::PawnOnBackRank(square) => write!(f, "a pawn cannot stand on {square}"),
            PositionError::OppositeCheck(color) => {
                write!(f, "{color:?} is in check but not to move")
            }
            PositionError::Castling(right) => {
                let (king, rook) = (right.king_from(), right.rook_from());
                write!(f, "castling needs {:?}'s king on {king} and rook on {rook}", right.color())
            }
            PositionError::EnPassant(square) => write!(f, "no pawn has just passed over {square}"),
        }
    }
}

impl Error for PositionError {}

impl Position {
    /// The start of a game.
    pub fn initial() -> Position {
        Position::unchecked(Board::initial(), Color::White, CastlingRights::ALL, None)
    }

    /// Validates a board. `en_passant` is the square that a double step has just passed over.
    pub fn new(
        board: Board,
        turn: Color,
        castling: CastlingRights,
        en_passant: Option<Square>,
    ) -> Result<Position, PositionError> {
        for color in Color::ALL {
            if board.by_piece(Role::King.of(color)).len() != 1 {
                return Err(PositionError::Kings(color));
            }
        }
        let back_ranks = SquareSet::rank(Rank::First) | SquareSet::rank(Rank::Eighth);
        if let Some(square) = (board.by_role(Role::Pawn) & back_ranks).first() {
            return Err(PositionError::PawnOnBackRank(square));
        }
        if !board.checkers(!turn).is_empty() {
            return Err(PositionError::OppositeCheck(!turn));
        }
        if let Some(right) = castling.iter().find(|right| !right.has_men_at_home(&board)) {
            return Err(PositionError::Castling(right));
        }
        match en_passant {
            Some(square) if !shows_double_step(&board, !turn, square) => {
                Err(PositionError::EnPassant(square))
            }
            _ => Ok(Position::unchecked(board, turn, castling, en_passant)),
        }
    }

    pub(crate) fn unchecked(
        board: Board,
        turn: Color,
        castling: CastlingRights,
        en_passant: Option<Square>,
    ) -> Position {
        Position { board, turn, castling, en_passant, halfmove_clock: 0, move_number: 1 }
    }

    pub(crate) fn with_counters(self, halfmove_clock: u16, move_number: u16) -> Position {
        Position { halfmove_clock, move_number, ..self }
    }

    fn identity(&self) -> (&Board, Color, CastlingRights, Option<Square>) {
        (&self.board, self.turn, self.castling, self.en_passant)
    }

    /// Where the men stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Who moves next.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The castling rights that are still held.
    pub fn castling(&self) -> CastlingRights {
        self.castling
    }

    /// The square that a double step has just passed over, whether or not a pawn can capture there.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The single moves since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the next move. It starts at 1, and grows when Black has moved.
    pub fn move_number(&self) -> u16 {
        self.move_number
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        !self.board.checkers(self.turn).is_empty()
    }

    /// Whether the side to move is in check and has no move.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_flight() && self.legal_moves().is_empty()
    }

    /// Most checks can be fled from, which is quicker to see than all moves are.
    fn has_flight(&self) -> bool {
        let (board, turn) = (&self.board, self.turn);
        board.king(turn).into_iter().any(|king| {
            let others = board.occupied().without(king);
            let mut steps = (attacks::king(king) - board.by_color(turn)).into_iter();
            steps.any(|to| board.attackers_through(to, !turn, others).is_empty())
        })
    }

    /// Whether the side to move has no move, but is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_moves().is_empty()
    }

    /// The position after a move, or `None` if the move is not legal here.
    pub fn play(&self, mv: Move) -> Option<Position> {
        self.legal_moves_of(SquareSet::of(mv.from())).contains(&mv).then(|| self.after(mv))
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut board = self.board;
        mv.apply(&mut board, self.turn);
        let touched = SquareSet::of(mv.from()).with(mv.to());
        let castling = self.castling.iter().filter(|right| !right.homes().intersects(touched));
        let resets_clock = mv.role() == Role::Pawn || mv.captured().is_some();
        Position {
            board,
            turn: !self.turn,
            castling: castling.collect(),
            en_passant: mv.skipped_square(),
            halfmove_clock: if resets_clock { 0 } else { self.halfmove_clock.saturating_add(1) },
            move_number: self.move_number.saturating_add(u16::from(self.turn == Color::Black)),
        }
    }
}

/// Whether a pawn of `mover` stands just beyond `skipped`, with its way from home empty.
fn shows_double_step(board: &Board, mover: Color, skipped: Square) -> bool {
    let man_on = |rank: Rank| board.piece_at(Square::new(skipped.file(), rank.relative_to(mover)));
    skipped.rank().relative_to(mover) == Rank::Third
        && man_on(Rank::Second).is_none()
        && man_on(Rank::Third).is_none()
        && man_on(Rank::Fourth) == Some(Role::Pawn.of(mover))
}
