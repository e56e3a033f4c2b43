//! What a line states, and whether its statements agree.

use chess_core::retro::{EnPassant, Problem};
use chess_core::{Board, CastlingRights, Color, Rank, Role, Square, SquareSet};

use super::{Expected, Fault, side};

/// A problem while it is being read.
pub struct Givens {
    board: Board,
    /// The men whose color the diagram itself leaves open.
    blank: SquareSet,
    /// What `white=`, `black=` and `unknown=` say.
    named: Vec<(Square, Option<Color>)>,
    pub turn: Option<Color>,
    pub castling: Option<CastlingRights>,
    pub en_passant: EnPassant,
}

impl Givens {
    pub fn colored(board: Board) -> Givens {
        Givens {
            board,
            blank: SquareSet::EMPTY,
            named: Vec::new(),
            turn: None,
            castling: None,
            en_passant: EnPassant::Unknown,
        }
    }

    pub fn uncolored(board: Board) -> Givens {
        Givens { blank: board.occupied(), ..Givens::colored(board) }
    }

    pub fn put(&mut self, square: Square, role: Role, color: Option<Color>) -> Result<(), Fault> {
        if self.board.put(square, role.of(color.unwrap_or(Color::White))).is_some() {
            return Err(Fault::TwoMen(square));
        }
        if color.is_none() {
            self.blank = self.blank.with(square);
        }
        Ok(())
    }

    /// Takes in one word such as `white=e5,d6` or `turn=w`.
    pub fn state(&mut self, word: &str) -> Result<(), Fault> {
        let lowered = word.to_ascii_lowercase();
        match lowered.split_once('=') {
            Some(("white", squares)) => self.name(squares, Some(Color::White)),
            Some(("black", squares)) => self.name(squares, Some(Color::Black)),
            Some(("unknown", squares)) => self.name(squares, None),
            Some(("turn", value)) => {
                let turn = side(value).ok_or(Expected::Turn.found(value))?;
                match self.turn.replace(turn) {
                    Some(other) if other != turn => Err(Fault::TwoTurns),
                    _ => Ok(()),
                }
            }
            _ => Err(Expected::Given.found(word)),
        }
    }

    fn name(&mut self, squares: &str, color: Option<Color>) -> Result<(), Fault> {
        for name in squares.trim_end_matches(',').split(',') {
            let square: Square = name.parse().map_err(|_| Expected::Squares.found(name))?;
            let man = self.board.piece_at(square).ok_or(Fault::NoMan(square))?;
            if color == Some(!man.color()) && !self.blank.contains(square) {
                return Err(Fault::AgainstDiagram(square, !man.color()));
            }
            match self.named.iter().find(|(other, _)| *other == square) {
                None => self.named.push((square, color)),
                Some(&(_, earlier)) if earlier == color => {}
                Some(&(_, earlier)) => return Err(Fault::TwoColors(square, earlier, color)),
            }
        }
        Ok(())
    }

    pub fn into_problem(self) -> Result<Problem, Fault> {
        let Givens { mut board, blank: mut unknown, named, turn, castling, en_passant } = self;
        for (square, color) in named {
            match color.zip(board.piece_at(square)) {
                Some((color, man)) => {
                    board.put(square, man.role().of(color));
                    unknown = unknown.without(square);
                }
                None => unknown = unknown.with(square),
            }
        }
        let mut problem = Problem::new(board, unknown).map_err(Fault::Kings)?;
        if let Some(turn) = turn {
            if let EnPassant::DoubleStep(square) = en_passant
                && square.rank() != Rank::Sixth.relative_to(turn)
            {
                return Err(Fault::EnPassantTurn(square, turn));
            }
            problem = problem.with_turn(turn);
        }
        if let Some(rights) = castling {
            problem = problem.with_castling(rights);
        }
        Ok(problem.with_en_passant(en_passant))
    }
}
