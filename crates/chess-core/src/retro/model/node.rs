//! A colored position, as a search backwards knows it.

use super::{EnPassant, Problem};
use crate::{Board, CastlingRights, Color, Move, Position, PositionError, Role, SquareSet};

/// A position whose past is open: it stands for every position that agrees with it.
///
/// Only the castling rights that must still be held are kept. A right that must be lost never
/// decides legality, since any game can open with the knight and rook going out and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub board: Board,
    pub turn: Color,
    pub held: CastlingRights,
    pub en_passant: EnPassant,
}

/// A node in 40 bytes, for sets of visited nodes. Equal keys mean equal nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(PackedBoard, Color, CastlingRights, EnPassant);

/// A board as four bits a square: one for the color and three for the role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedBoard([SquareSet; 4]);

impl Node {
    /// The node of a problem whose colors are all known.
    pub fn new(problem: &Problem, turn: Color) -> Node {
        Node {
            board: problem.board,
            turn,
            held: problem.held_rights(),
            en_passant: problem.en_passant,
        }
    }

    pub fn to_problem(self) -> Problem {
        let Node { board, turn, held, en_passant } = self;
        Problem {
            board,
            unknown: SquareSet::EMPTY,
            turn: Some(turn),
            castling: Some(held),
            en_passant,
        }
    }

    pub fn to_position(self) -> Result<Position, PositionError> {
        let skipped = match self.en_passant {
            EnPassant::DoubleStep(square) => Some(square),
            EnPassant::Unknown | EnPassant::NoCapture => None,
        };
        Position::new(self.board, self.turn, self.held, skipped)
    }

    /// The side that made the last move.
    pub fn mover(&self) -> Color {
        !self.turn
    }

    pub fn is_check(&self) -> bool {
        !self.board.checkers(self.turn).is_empty()
    }

    /// Whether a game starts here.
    pub fn is_initial(&self) -> bool {
        self.board.occupied().len() == 32 && self.agrees_with(&Position::initial())
    }

    /// Whether `position` is one of those that this node stands for.
    pub fn agrees_with(&self, position: &Position) -> bool {
        (&self.board, self.turn) == (position.board(), position.turn())
            && self.held.iter().all(|right| position.castling().contains(right))
            && match self.en_passant {
                EnPassant::Unknown => true,
                EnPassant::NoCapture => !can_capture_en_passant(position),
                EnPassant::DoubleStep(square) => position.en_passant() == Some(square),
            }
    }

    pub fn key(&self) -> Key {
        Key(PackedBoard::new(&self.board), self.turn, self.held, self.en_passant)
    }
}

pub(crate) fn can_capture_en_passant(position: &Position) -> bool {
    position.en_passant().is_some()
        && position.legal_moves().iter().any(|mv| matches!(mv, Move::EnPassant { .. }))
}

impl Key {
    pub fn node(self) -> Node {
        let Key(board, turn, held, en_passant) = self;
        Node { board: board.unpack(), turn, held, en_passant }
    }
}

impl PackedBoard {
    /// A role's three bits spell its place in [`Role::ALL`], counted from 1.
    pub fn new(board: &Board) -> PackedBoard {
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| board.by_role(role));
        let white = board.by_color(Color::White);
        PackedBoard([
            white,
            pawns | bishops | queens,
            knights | bishops | kings,
            rooks | queens | kings,
        ])
    }

    pub fn unpack(self) -> Board {
        let [white, ones, twos, fours] = self.0;
        let mut board = Board::EMPTY;
        for square in ones | twos | fours {
            let bit = |set: SquareSet| usize::from(set.contains(square));
            let role = Role::ALL[bit(ones) + 2 * bit(twos) + 4 * bit(fours) - 1];
            board.put(square, role.of(Color::ALL[bit(!white)]));
        }
        board
    }
}
