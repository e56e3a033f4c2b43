//! What a line states.

use chess_core::retro::words::english::adjective;
use chess_core::retro::{EnPassant, Given, MissingMan, ProblemError, Query, QueryError, Rebus};
use chess_core::{Board, CastlingRights, Color, Piece, Rank, Role, Square, SquareSet};
use itertools::Itertools;

use super::fault::FaultKind;
use super::{Fault, Fields, Reading};

/// A problem while it is being read.
#[derive(Clone)]
pub struct QueryDraft {
    pub board: Board,
    /// The men whose color the diagram itself leaves open.
    blank: SquareSet,
    /// What `white=`, `black=` and `unknown=` say.
    named: Vec<(Square, Option<Color>)>,
    /// As they are written. [`QueryDraft::reading`] takes them in.
    pub fields: Fields,
    pub turn: Option<Color>,
    pub castling: Option<CastlingRights>,
    pub en_passant: EnPassant,
    pub missing: Vec<MissingMan>,
    /// If there is one, the board has only its squares and cases.
    pub rebus: Option<Rebus>,
    /// All but the turn, as they came.
    pub givens: Vec<Given>,
}

impl QueryDraft {
    pub fn colored(board: Board, fields: Fields) -> QueryDraft {
        QueryDraft {
            board,
            blank: SquareSet::EMPTY,
            named: Vec::new(),
            fields,
            turn: fields.turn,
            castling: None,
            en_passant: EnPassant::Unknown,
            missing: Vec::new(),
            rebus: None,
            givens: Vec::new(),
        }
    }

    pub fn uncolored(board: Board) -> QueryDraft {
        QueryDraft { blank: board.occupied(), ..QueryDraft::colored(board, Fields::default()) }
    }

    /// With what these fields state of castling and en passant.
    pub fn reading(&self, fields: Fields) -> QueryDraft {
        let Fields { castling, en_passant, reading, .. } = fields;
        let mut draft = self.clone();
        match reading {
            Reading::Exact => (draft.castling, draft.en_passant) = (castling, en_passant),
            Reading::Open => {
                let held = castling.filter(|&rights| rights != CastlingRights::NONE);
                draft.givens.extend(held.map(Given::MayCastle));
                if en_passant != EnPassant::NoCapture {
                    draft.en_passant = en_passant;
                }
            }
        }
        draft
    }

    pub fn put(&mut self, square: Square, role: Role, color: Option<Color>) -> Result<(), Fault> {
        if self.board.put(square, role.of(color.unwrap_or(Color::White))).is_some() {
            return Err(two_men(square));
        }
        if color.is_none() {
            self.blank = self.blank.with(square);
        }
        Ok(())
    }

    pub fn state_turn(&mut self, turn: Color) -> Result<(), Fault> {
        match self.turn.replace(turn) {
            Some(other) if other != turn => Err(Fault::new("both sides are said to be to move")),
            _ => Ok(()),
        }
    }

    /// Gives men a color, or makes it unknown.
    pub fn name(&mut self, squares: SquareSet, color: Option<Color>) -> Result<(), Fault> {
        for square in squares {
            let man = self.board.piece_at(square).ok_or_else(|| no_man(square))?;
            if color == Some(!man.color()) && !self.blank.contains(square) {
                let [said, shown] = [!man.color(), man.color()].map(adjective);
                let fault =
                    format!("{square} is said to be {said}, but the diagram has it {shown}");
                return Err(Fault::new(fault));
            }
            match self.named.iter().find(|(other, _)| *other == square) {
                None => self.named.push((square, color)),
                Some(&(_, earlier)) if earlier == color => {}
                Some(&(_, earlier)) => return Err(two_colors(square, earlier, color)),
            }
        }
        Ok(())
    }

    /// The men in the colors that are stated, and those of whom none is.
    pub fn men(&self) -> (Board, SquareSet) {
        let (mut board, mut unknown) = (self.board, self.blank);
        for &(square, color) in &self.named {
            match color.zip(board.piece_at(square)) {
                Some((color, man)) => {
                    board.put(square, man.role().of(color));
                    unknown = unknown.without(square);
                }
                None => unknown = unknown.with(square),
            }
        }
        (board, unknown)
    }

    /// The men whose color is not that in which the diagram shows them.
    pub fn not_shown(&self) -> SquareSet {
        self.blank | self.men().1
    }

    /// The men alone, or the letters.
    fn diagram(&self) -> Result<Query, Fault> {
        let (board, unknown) = self.men();
        let Some(rebus) = self.rebus.clone() else {
            let query = Query::with_missing(board, unknown, self.missing.clone());
            return query.map_err(|error| match error {
                QueryError::Kings(_) if !self.missing.is_empty() => {
                    Fault::new(format!("with the added men, {error}"))
                }
                QueryError::Kings(ProblemError::Kings(..2)) => {
                    Fault::new(error).of_kind(FaultKind::TooFewKings)
                }
                QueryError::Kings(_) => Fault::new(error),
                _ => Fault::under("add=", error),
            });
        };
        if !self.missing.is_empty() || self.named.iter().any(|(_, color)| color.is_none()) {
            let given = if self.missing.is_empty() { "unknown=" } else { "add=" };
            return Err(Fault::does_not_combine(given, "a rebus"));
        }
        // The color of one letter is that of its case.
        let capitals = |(square, man): (Square, Piece)| {
            let is_capital = self.board.by_color(Color::White).contains(square);
            (square, if is_capital { man.color() } else { !man.color() })
        };
        let sides = board.men_on(!unknown).map(capitals).dedup_by(|one, other| one.1 == other.1);
        match sides.collect_vec()[..] {
            [] => Ok(rebus.into()),
            [(_, side)] => Ok(rebus.with_capitals(side).into()),
            [(one, _), (other, _), ..] => Err(Fault::new(format!(
                "the colors of {one} and {other} clash: in a rebus, each case is one side's"
            ))),
        }
    }

    pub fn into_query(self) -> Result<Query, Fault> {
        let mut query = self.diagram()?;
        let QueryDraft { turn, castling, en_passant, givens, .. } = self;
        let mut problem = query.problem;
        if let Some(turn) = turn {
            if let EnPassant::DoubleStep(square) = en_passant
                && square.rank() != Rank::Sixth.relative_to(turn)
            {
                let fault =
                    format!("en passant on {square} needs {:?} to move, not {turn:?}", !turn);
                return Err(Fault::new(fault));
            }
            problem = problem.with_turn(turn);
        }
        if let Some(rights) = castling {
            problem = problem.with_castling(rights);
        }
        query.problem = problem.with_en_passant(en_passant);
        Ok(givens.into_iter().fold(query, Query::with))
    }
}

pub fn no_man(square: Square) -> Fault {
    Fault::new(format!("no man stands on {square}"))
}

pub fn two_men(square: Square) -> Fault {
    Fault::new(format!("two men stand on {square}"))
}

pub fn two_colors(square: Square, one: Option<Color>, other: Option<Color>) -> Fault {
    let [one, other] = [one, other].map(|it| it.map_or("unknown", adjective));
    Fault::new(format!("{square} is said to be both {one} and {other}"))
}
