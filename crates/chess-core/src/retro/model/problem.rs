//! What is known about a position.

use super::{Dead, DeadRule, Fate, Givens, array};
use crate::{Board, Castling, CastlingRights, Color, Move, Role, Square, SquareSet};

/// A diagram with two kings, and whatever is known of its colors, turn, castling and en passant.
/// A [`Query`](super::Query) adds what is given of the past of its men.
///
/// ```
/// use chess_core::retro::Problem;
/// use chess_core::{Color, SquareSet};
///
/// let a1 = "a1".parse().unwrap();
/// let board = "k7/8/8/8/8/8/8/R6K".parse().unwrap();
/// let problem = Problem::new(board, SquareSet::of(a1)).unwrap().with_turn(Color::Black);
/// assert_eq!(problem.color_at(a1), None);
/// assert_eq!(problem.color_at("a8".parse().unwrap()), Some(Color::Black));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The men of unknown color are white here.
    pub(crate) board: Board,
    pub(crate) unknown: SquareSet,
    pub(crate) turn: Option<Color>,
    pub(crate) castling: Option<CastlingRights>,
    /// Rights that are held, whatever else is.
    pub(crate) may_castle: CastlingRights,
    pub(crate) en_passant: EnPassant,
    pub(crate) givens: Givens,
    pub(crate) dead_rule: DeadRule,
}

/// What is known about a double step as the last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EnPassant {
    /// Nothing.
    #[default]
    Unknown,
    /// No capture en passant is legal now.
    NoCapture,
    /// The last move was a double step over this square, whether or not it can be captured.
    DoubleStep(Square),
}

impl EnPassant {
    /// The last move, if it is known to be a double step.
    pub fn last_move(self) -> Option<Move> {
        let EnPassant::DoubleStep(skipped) = self else { return None };
        let forward = array::side_of(skipped).forward();
        let (from, to) = (skipped.offset(0, -forward)?, skipped.offset(0, forward)?);
        Some(Move::Normal { role: Role::Pawn, from, to, captured: None })
    }
}

/// Why a diagram poses no problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// It has this many kings.
    #[error("the diagram has {0} {kings}, expected 2", kings = if *.0 == 1 { "king" } else { "kings" })]
    Kings(usize),
    /// Both kings are said to have this color.
    #[error("both kings are {}", format!("{_0:?}").to_lowercase())]
    KingsOfOneColor(Color),
}

impl Problem {
    /// The men of `board`, who have their colors except on the `unknown` squares.
    pub fn new(board: Board, unknown: SquareSet) -> Result<Problem, ProblemError> {
        let kings = board.by_role(Role::King);
        if kings.len() != 2 {
            return Err(ProblemError::Kings(kings.len()));
        }
        let has_both = |&color: &Color| board.by_color(color) & (kings - unknown) == kings;
        if let Some(color) = Color::ALL.into_iter().find(has_both) {
            return Err(ProblemError::KingsOfOneColor(color));
        }
        Ok(Problem::unchecked(board, unknown))
    }

    /// The same with any number of kings.
    pub(super) fn unchecked(mut board: Board, unknown: SquareSet) -> Problem {
        let unknown = unknown & board.occupied();
        for square in unknown {
            recolor(&mut board, square, Color::White);
        }
        Problem {
            board,
            unknown,
            turn: None,
            castling: None,
            may_castle: CastlingRights::NONE,
            en_passant: EnPassant::Unknown,
            givens: Givens::NONE,
            dead_rule: DeadRule::default(),
        }
    }

    /// States who is to move.
    #[must_use]
    pub fn with_turn(self, turn: Color) -> Problem {
        Problem { turn: Some(turn), ..self }
    }

    /// States that exactly these castling rights are held.
    #[must_use]
    pub fn with_castling(self, rights: CastlingRights) -> Problem {
        Problem { castling: Some(rights), ..self }
    }

    /// States what is known about en passant.
    #[must_use]
    pub fn with_en_passant(self, en_passant: EnPassant) -> Problem {
        Problem { en_passant, ..self }
    }

    /// States that at least these castling rights are held.
    #[must_use]
    pub fn with_may_castle(self, rights: CastlingRights) -> Problem {
        Problem { may_castle: self.may_castle | rights, ..self }
    }

    /// States the fate of a man, and forgets the oldest if there is no room: see `Query::fates`.
    pub(crate) fn with_fate(mut self, fate: Fate) -> Problem {
        self.givens.fates = self.givens.fates.with(fate);
        self
    }

    /// States whether the position is dead, or that the rule on dead positions is not to be applied.
    #[must_use]
    pub fn with_dead(mut self, dead: Dead) -> Problem {
        self.dead_rule.given = Some(dead);
        self
    }

    /// The same givens on the `board` of a coloring, which may have men who were missing.
    pub(crate) fn colored(self, board: Board) -> Problem {
        Problem { board, unknown: SquareSet::EMPTY, ..self }.without_idle_marks()
    }

    /// Kings, pawns and unmoved men are original anyway.
    pub(crate) fn without_idle_marks(mut self) -> Problem {
        let plain = self.board.by_role(Role::King) | self.board.by_role(Role::Pawn);
        self.givens.original -= plain | self.givens.unmoved;
        self
    }

    /// The men, with those of unknown color as White's.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The color of the man on a square, if there is one and it is given.
    pub fn color_at(&self, square: Square) -> Option<Color> {
        self.board
            .piece_at(square)
            .filter(|_| !self.unknown.contains(square))
            .map(|man| man.color())
    }

    /// The men whose color is not given.
    pub fn unknown(&self) -> SquareSet {
        self.unknown
    }

    /// The officers who are given as promoted.
    pub fn promoted(&self) -> SquareSet {
        self.givens.promoted
    }

    /// The men whom the givens do not allow to be promoted: by name, or by the number of promotions.
    pub fn original(&self) -> SquareSet {
        let officers = self.board.occupied() - self.board.by_role(Role::Pawn);
        let Givens { original, promoted, .. } = self.givens;
        if self.givens.allow_other_promotions() { original } else { officers - promoted }
    }

    /// Who is to move, if that is given.
    pub fn turn(&self) -> Option<Color> {
        self.turn
    }

    /// The castling rights, if they are given exactly.
    pub fn castling(&self) -> Option<CastlingRights> {
        self.castling
    }

    /// What is known about en passant.
    pub fn en_passant(&self) -> EnPassant {
        self.en_passant
    }

    /// What is given about dead positions.
    pub fn dead(&self) -> Option<Dead> {
        self.dead_rule.given
    }

    /// The castling rights that are known to be lost, though the king and the rook are at home.
    pub fn lost_rights(&self) -> CastlingRights {
        let is_lost = |right: &Castling| {
            self.dead_rule.lost.contains(*right)
                || self.castling.is_some_and(|held| !held.contains(*right))
        };
        let homes = |right: &Castling| {
            right.homes().intersects(self.unknown) || right.has_men_at_home(&self.board)
        };
        Castling::ALL.into_iter().filter(is_lost).filter(homes).collect()
    }

    pub(crate) fn dead_rule(&self) -> DeadRule {
        match self.dead() {
            Some(Dead::Ignore) => DeadRule::IGNORED,
            given => DeadRule { given, lost: self.lost_rights() },
        }
    }

    /// This problem, supposing that the man on `square` has `color`.
    pub(crate) fn supposing(mut self, square: Square, color: Color) -> Problem {
        recolor(&mut self.board, square, color);
        self.unknown = self.unknown.without(square);
        self
    }

    /// The men of known color, and the others.
    pub(crate) fn split(&self) -> (Board, Board) {
        let (mut known, mut uncolored) = (self.board, Board::EMPTY);
        for (square, man) in self.board.men_on(self.unknown) {
            known.take(square);
            uncolored.put(square, man);
        }
        (known, uncolored)
    }

    /// The castling rights that are known to be held.
    pub fn held_rights(&self) -> CastlingRights {
        self.castling.unwrap_or(CastlingRights::NONE) | self.may_castle
    }

    /// The men who never moved by assumption: for a castling right, or because that is given.
    pub(crate) fn rooted(&self) -> SquareSet {
        array::rooted(self.held_rights()) | self.givens.unmoved
    }

    /// The sides that may be to move, for all that is given.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Color> + use<> {
        let given = self.turn;
        Color::ALL.into_iter().filter(move |&turn| given.is_none_or(|given| given == turn))
    }
}

fn recolor(board: &mut Board, square: Square, color: Color) {
    if let Some(man) = board.piece_at(square) {
        board.put(square, man.role().of(color));
    }
}
