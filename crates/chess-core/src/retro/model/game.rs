//! Proof games.

use super::{Check, MovePattern};
use crate::{Move, Position};

/// Moves from the initial array. A game exists only once the move generator has replayed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Move>,
    end: Position,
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
        Some(Game { moves, end })
    }

    /// The single moves, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The moves in standard algebraic notation.
    pub fn san(&self) -> Vec<String> {
        let mut position = Position::initial();
        let write = |&mv: &Move| {
            let san = position.san(mv);
            position = position.after(mv);
            san
        };
        self.moves.iter().map(write).collect()
    }

    /// This game and some more moves; `None` if one of them is not legal.
    pub(crate) fn continued(&self, more: &[Move]) -> Option<Game> {
        let end = more.iter().try_fold(self.end, |position, &mv| position.play(mv))?;
        Some(Game { moves: [&self.moves, more].concat(), end })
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
