//! Standard algebraic notation.

use crate::moves::Move;
use crate::piece::Role;
use crate::position::Position;

impl Position {
    /// Writes a legal move as PGN does: `Nbd2`, `exd8=Q+`, `O-O-O#`.
    pub fn san(&self, mv: Move) -> String {
        let body = match mv {
            Move::Castle(castling) if castling.is_short() => "O-O".to_string(),
            Move::Castle(_) => "O-O-O".to_string(),
            _ => {
                let capture = if mv.captured().is_some() { "x" } else { "" };
                let promotion = mv.promoted().map(|role| format!("={}", role.letter()));
                format!("{}{capture}{}{}", self.mover(mv), mv.to(), promotion.unwrap_or_default())
            }
        };
        let after = self.after(mv);
        match (after.is_check(), after.is_check() && after.legal_moves().is_empty()) {
            (_, true) => body + "#",
            (true, _) => body + "+",
            _ => body,
        }
    }

    /// The shortest text that tells the moving man from his rivals.
    fn mover(&self, mv: Move) -> String {
        let (from, letter) = (mv.from(), mv.role().letter());
        if mv.role() == Role::Pawn {
            return mv.captured().map(|_| from.file().to_string()).unwrap_or_default();
        }
        let mut rivals = self.legal_moves();
        rivals.retain(|other| (other.role(), other.to()) == (mv.role(), mv.to()) && *other != mv);
        if rivals.is_empty() {
            letter.to_string()
        } else if rivals.iter().all(|other| other.from().file() != from.file()) {
            format!("{letter}{}", from.file())
        } else if rivals.iter().all(|other| other.from().rank() != from.rank()) {
            format!("{letter}{}", from.rank())
        } else {
            format!("{letter}{from}")
        }
    }
}
