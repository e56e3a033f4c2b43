//! Forced mates, by trying every line.

use crate::castling::CastlingRights;
use crate::moves::Move;
use crate::position::Position;

impl Position {
    /// The first moves that force mate in at most `moves` moves, in the order of
    /// [`Position::legal_moves`]. Draws by repetition or by fifty moves are ignored.
    ///
    /// The search is exhaustive, and each further move costs some fifty times as much. Three take
    /// hundredths of a second.
    ///
    /// ```
    /// use chess_core::Position;
    ///
    /// // Ascribed to Paul Morphy.
    /// let position: Position = "kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse().unwrap();
    /// assert_eq!(position.keys(1), []);
    /// assert_eq!(position.keys(2), [position.parse_san("Ra6").unwrap()]);
    /// ```
    pub fn keys(&self, moves: u8) -> Vec<Move> {
        let mut search = MateSearch::new([CastlingRights::ALL; 4]);
        self.legal_moves().into_iter().filter(|&mv| search.is_key(self, mv, moves)).collect()
    }

    /// The position after a legal move. A castling ends the rights that are not `compatible` with it.
    pub(crate) fn after_excluding(&self, mv: Move, compatible: &[CastlingRights; 4]) -> Position {
        let after = self.after(mv);
        match mv {
            Move::Castle(castling) => {
                let rights = after.castling() & compatible[castling as usize];
                Position::unchecked(*after.board(), after.turn(), rights, None)
            }
            _ => after,
        }
    }
}

/// A search that remembers what worked last, since that mostly works again.
pub(crate) struct MateSearch {
    /// For each castling, the rights that can outlast it.
    compatible: [CastlingRights; 4],
    /// By the number of moves left, the last good move of the attack and of the defence.
    attacks: [Option<Move>; 256],
    defences: [Option<Move>; 256],
}

impl MateSearch {
    pub(crate) fn new(compatible: [CastlingRights; 4]) -> MateSearch {
        MateSearch { compatible, attacks: [None; 256], defences: [None; 256] }
    }

    /// Whether a legal move forces mate in at most `moves`, itself included.
    pub(crate) fn is_key(&mut self, position: &Position, mv: Move, moves: u8) -> bool {
        let after = position.after_excluding(mv, &self.compatible);
        if moves <= 1 {
            return moves == 1 && after.is_checkmate();
        }
        let replies = led_by(self.defences[usize::from(moves)], after.legal_moves());
        if replies.is_empty() {
            return after.is_check();
        }
        for reply in replies {
            if !self.has_key(&after.after_excluding(reply, &self.compatible), moves - 1) {
                self.defences[usize::from(moves)] = Some(reply);
                return false;
            }
        }
        true
    }

    fn has_key(&mut self, position: &Position, moves: u8) -> bool {
        let tries = led_by(self.attacks[usize::from(moves)], position.legal_moves());
        let key = tries.into_iter().find(|&mv| self.is_key(position, mv, moves));
        self.attacks[usize::from(moves)] = key.or(self.attacks[usize::from(moves)]);
        key.is_some()
    }
}

fn led_by(first: Option<Move>, mut moves: Vec<Move>) -> Vec<Move> {
    if let Some(index) = moves.iter().position(|&mv| Some(mv) == first) {
        moves.swap(0, index);
    }
    moves
}
