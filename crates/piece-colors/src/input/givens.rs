//! What a line states, and whether its statements agree.

use chess_core::retro::{EnPassant, Problem};
use chess_core::{Board, CastlingRights, Color, Rank, Role, Square, SquareSet};

use super::{Fault, quoted, side};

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
            return Err(format!("two men stand on {square}"));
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
                let turn =
                    side(value).ok_or(format!("turn= takes w or b, not {}", quoted(value)))?;
                match self.turn.replace(turn) {
                    Some(other) if other != turn => Err("both sides are said to be to move".into()),
                    _ => Ok(()),
                }
            }
            _ => Err(format!("expected white=, black=, unknown= or turn=, found {}", quoted(word))),
        }
    }

    fn name(&mut self, squares: &str, color: Option<Color>) -> Result<(), Fault> {
        for name in squares.trim_end_matches(',').split(',') {
            let square: Square = name
                .parse()
                .map_err(|_| format!("expected squares such as e5,d6, found {}", quoted(name)))?;
            let man = self.board.piece_at(square).ok_or(format!("no man stands on {square}"))?;
            let shown = Some(man.color()).filter(|_| !self.blank.contains(square));
            if color.is_some() && shown.is_some() && color != shown {
                let (said, shown) = (adjective(color), adjective(shown));
                return Err(format!(
                    "{square} is said to be {said}, but the diagram has it {shown}"
                ));
            }
            match self.named.iter().find(|(other, _)| *other == square) {
                None => self.named.push((square, color)),
                Some(&(_, earlier)) if earlier == color => {}
                Some(&(_, earlier)) => {
                    let (one, other) = (adjective(earlier), adjective(color));
                    return Err(format!("{square} is said to be both {one} and {other}"));
                }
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
        let mut problem = Problem::new(board, unknown).map_err(|error| error.to_string())?;
        if let Some(turn) = turn {
            if let EnPassant::DoubleStep(square) = en_passant
                && square.rank() != Rank::Sixth.relative_to(turn)
            {
                let other = !turn;
                return Err(format!(
                    "en passant on {square} needs {other:?} to move, not {turn:?}"
                ));
            }
            problem = problem.with_turn(turn);
        }
        if let Some(rights) = castling {
            problem = problem.with_castling(rights);
        }
        Ok(problem.with_en_passant(en_passant))
    }
}

fn adjective(color: Option<Color>) -> &'static str {
    match color {
        Some(Color::White) => "white",
        Some(Color::Black) => "black",
        None => "unknown",
    }
}
