//! A colored position, as a search backwards knows it.

use std::num::NonZeroU8;

use super::givens::PackedMarks;
use super::{DeadRule, EnPassant, Fates, Game, Givens, Problem, array};
use crate::{Board, CastlingRights, Color, Move, Position, PositionError, Role, SquareSet};

/// A position whose past is open: it stands for every position that agrees with it.
///
/// The rules see only the castling rights that must still be held, since any game can lose one by
/// opening with the knight and rook going out and back. A lost right can only make a position dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub board: Board,
    pub turn: Color,
    pub held: CastlingRights,
    pub en_passant: EnPassant,
    pub givens: Givens,
    pub dead_rule: DeadRule,
}

/// A node in 64 bytes, for sets of visited nodes. Equal keys mean equal nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(
    PackedBoard,
    PackedMarks,
    Color,
    CastlingRights,
    EnPassant,
    /// The promotions plus one, which saves a byte.
    Option<NonZeroU8>,
    Option<NonZeroU8>,
    DeadRule,
    Fates,
);

const _: () = assert!(size_of::<Key>() == 64);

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
            givens: problem.givens,
            dead_rule: problem.dead_rule(),
        }
    }

    pub fn to_problem(self) -> Problem {
        let Node { board, turn, held, en_passant, givens, dead_rule } = self;
        Problem {
            board,
            unknown: SquareSet::EMPTY,
            turn: Some(turn),
            castling: None,
            may_castle: held,
            en_passant,
            givens,
            dead_rule,
        }
    }

    /// The node as the rules and the prover take it, who know nothing of dead positions.
    pub fn ignoring_death(&self) -> Node {
        Node { dead_rule: DeadRule::IGNORED, ..*self }
    }

    /// The node without its count of quiet moves.
    pub fn ignoring_fifty_moves(&self) -> Node {
        Node { givens: Givens { quiet_limit: None, ..self.givens }, ..*self }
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

    /// The men who never moved by assumption: for a castling right, or because that is given.
    pub fn rooted(&self) -> SquareSet {
        array::rooted(self.held) | self.givens.unmoved
    }

    /// Whether a game starts here.
    pub fn is_initial(&self) -> bool {
        self.board.occupied().len() == 32
            && self.agrees_with(&Position::initial())
            && self.givens.fit(&[])
    }

    /// Whether a game ends in this node and fits its givens.
    pub fn is_reached_by(&self, game: &Game) -> bool {
        self.agrees_with(game.end()) && self.givens.fit(game.moves())
    }

    /// Whether `position` is one of those that this node stands for, whatever led to it.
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
        let Node { board, turn, held, en_passant, givens, dead_rule } = self;
        let marks = givens.pack(board.occupied());
        Key(
            PackedBoard::new(board),
            marks,
            *turn,
            *held,
            *en_passant,
            givens.promotions.map(|count| NonZeroU8::MIN.saturating_add(count)),
            givens.quiet_limit,
            *dead_rule,
            givens.fates,
        )
    }
}

pub(crate) fn can_capture_en_passant(position: &Position) -> bool {
    position.en_passant().is_some()
        && position.legal_moves().iter().any(|mv| matches!(mv, Move::EnPassant { .. }))
}

impl Key {
    pub fn node(self) -> Node {
        let Key(board, marks, turn, held, en_passant, promotions, quiet_limit, dead_rule, fates) =
            self;
        let (board, promotions) = (board.unpack(), promotions.map(|more| more.get() - 1));
        let givens = Givens { promotions, quiet_limit, fates, ..marks.unpack(board.occupied()) };
        Node { board, turn, held, en_passant, givens, dead_rule }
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
