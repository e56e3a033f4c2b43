//! Proof games.

use super::givens::{FIFTY_MOVES, keeps_to_fifty_moves};
use super::{Check, Fate, LastMove, MovePattern};
use crate::{Move, Position};

/// Moves from the initial array. A game exists only once the move generator has replayed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Move>,
    end: Position,
    alive: Option<Box<[Move]>>,
}

impl Game {
    /// Plays the moves from the initial array; `None` if one of them is not legal.
    ///
    /// ```
    /// use chess_core::retro::Game;
    /// use chess_core::Position;
    ///
    /// let first = Position::initial().legal_moves()[0];
    /// assert_eq!(Game::replay(vec![first]).unwrap().san(), ["Na3"]);
    /// assert_eq!(Game::replay(vec![first, first]), None);
    /// ```
    pub fn replay(moves: Vec<Move>) -> Option<Game> {
        let end = moves.iter().try_fold(Position::initial(), |position, &mv| position.play(mv))?;
        Some(Game { moves, end, alive: None })
    }

    /// The single moves, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The last single move, unless the game has none.
    pub fn last_move(&self) -> Option<LastMove> {
        let (mover, check) = (!self.end.turn(), Check::of(&self.end));
        Some(LastMove { mv: *self.moves.last()?, mover, check })
    }

    /// The moves in standard algebraic notation.
    pub fn san(&self) -> Vec<String> {
        san(Position::initial(), &self.moves)
    }

    /// Moves that lead to a mate from the position before the last move, and so show that no dead
    /// position ended the game early. They were replayed too. Every game of a
    /// [`Solution`](super::Solution) has them, except under [`Dead::Ignore`](super::Dead::Ignore).
    pub fn alive(&self) -> Option<&[Move]> {
        self.alive.as_deref()
    }

    /// The same in standard algebraic notation.
    pub fn alive_san(&self) -> Option<Vec<String>> {
        Some(san(self.before_last_move(), self.alive()?))
    }

    /// Whether it fits [`Given::FiftyMoves`](super::Given::FiftyMoves).
    pub fn keeps_to_fifty_moves(&self) -> bool {
        keeps_to_fifty_moves(&self.moves, FIFTY_MOVES)
    }

    /// Where each man came from and promoted, or was captured.
    pub fn fates(&self) -> Vec<Fate> {
        Fate::all_after(&self.moves)
    }

    /// The initial array, if the game has no move.
    pub(crate) fn before_last_move(&self) -> Position {
        let earlier = &self.moves[..self.moves.len().saturating_sub(1)];
        earlier.iter().fold(Position::initial(), |position, &mv| position.after(mv))
    }

    /// This game up to where it could last have paused: nobody is in check, and no capture en passant
    /// follows.
    pub(crate) fn up_to_a_pause(&self) -> Game {
        let (mut position, mut pause) = (Position::initial(), (0, Position::initial()));
        for (length, &mv) in (1..).zip(&self.moves) {
            position = position.after(mv);
            if !position.is_check()
                && !matches!(self.moves.get(length), Some(Move::EnPassant { .. }))
            {
                pause = (length, position);
            }
        }
        Game { moves: self.moves[..pause.0].to_vec(), end: pause.1, alive: None }
    }

    /// This game with a line for [`Game::alive`]; `None` if that does not lead to a mate.
    pub(crate) fn with_alive(&self, line: Vec<Move>) -> Option<Game> {
        let end =
            line.iter().try_fold(self.before_last_move(), |position, &mv| position.play(mv))?;
        end.is_checkmate().then(|| Game { alive: Some(line.into()), ..self.clone() })
    }

    /// This game and some more moves; `None` if one of them is not legal.
    pub(crate) fn continued(&self, more: &[Move]) -> Option<Game> {
        let end = more.iter().try_fold(self.end, |position, &mv| position.play(mv))?;
        Some(Game { moves: [&self.moves, more].concat(), end, alive: None })
    }

    /// Whether its last moves, newest first, fit these.
    pub(crate) fn ends_in(&self, last: &[MovePattern]) -> bool {
        if last.is_empty() {
            return true;
        }
        let mut position = Position::initial();
        let play = |&mv: &Move| {
            position = position.after(mv);
            (mv, position)
        };
        let played: Vec<(Move, Position)> = self.moves.iter().map(play).collect();
        let mut pairs = last.iter().zip(played.iter().rev());
        last.len() <= played.len() && pairs.all(|(it, (mv, after))| it.fits(*mv, Check::of(after)))
    }
}

pub(super) fn san(mut position: Position, moves: &[Move]) -> Vec<String> {
    let write = |&mv: &Move| {
        let san = position.san(mv);
        position = position.after(mv);
        san
    };
    moves.iter().map(write).collect()
}
