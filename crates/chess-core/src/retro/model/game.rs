//! Proof games.

use crate::{Castling, CastlingRights, Color, File, Move, Position, Rank, Role, Square};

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

    /// This game after an opening that gives up the castling rights not among `rights`.
    pub(crate) fn keeping_only(self, rights: CastlingRights) -> Option<Game> {
        let unwanted = self.end.castling().iter().filter(|&right| !rights.contains(right));
        let opening: Vec<Move> = unwanted.flat_map(forfeit).collect();
        if opening.is_empty() { Some(self) } else { Game::replay([opening, self.moves].concat()) }
    }
}

/// Eight single moves from the initial array back to it that cost just this right.
fn forfeit(right: Castling) -> impl Iterator<Item = Move> {
    let (knight_file, out_file) =
        if right.is_short() { (File::G, File::F) } else { (File::B, File::C) };
    let four_moves = |color: Color| {
        let home = Square::new(knight_file, Rank::First.relative_to(color));
        let out = Square::new(out_file, Rank::Third.relative_to(color));
        let step = |role, from, to| Move::Normal { role, from, to, captured: None };
        let (leave, come_back) = (step(Role::Knight, home, out), step(Role::Knight, out, home));
        if color == right.color() {
            let corner = right.rook_from();
            [leave, step(Role::Rook, corner, home), step(Role::Rook, home, corner), come_back]
        } else {
            [leave, come_back, leave, come_back]
        }
    };
    itertools::interleave(four_moves(Color::White), four_moves(Color::Black))
}
