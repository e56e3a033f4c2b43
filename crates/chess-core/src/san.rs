//! Standard algebraic notation.

use crate::moves::Move;
use crate::piece::Role;
use crate::position::Position;
use crate::square::{File, Rank, Square};
use crate::uci::{self, ParseMoveError};

impl Position {
    /// Reads a legal move in standard algebraic notation, with English letters.
    ///
    /// It also takes what people write: `0-0`, `e8Q`, `ed5`, `Ng1-f3`, `exd6 e.p.`, `Nf3!?`. Two
    /// squares without a letter are a move of any man: `g1f3`, `g1-f3`, `e1g1`. The signs for check
    /// and mate are not held against the move, but an `x` needs a capture.
    ///
    /// ```
    /// use chess_core::{ParseMoveError, Position};
    ///
    /// let position = Position::initial();
    /// assert_eq!(position.parse_san("Nf3").unwrap().to_string(), "g1f3");
    /// assert_eq!(position.parse_san("Nd2"), Err(ParseMoveError::Illegal));
    /// ```
    pub fn parse_san(&self, text: &str) -> Result<Move, ParseMoveError> {
        match without_remarks(text) {
            "O-O" | "0-0" => self.only_move(|mv| matches!(mv, Move::Castle(it) if it.is_short())),
            "O-O-O" | "0-0-0" => {
                self.only_move(|mv| matches!(mv, Move::Castle(it) if !it.is_short()))
            }
            body => {
                let written = Written::read(body).ok_or(ParseMoveError::Syntax)?;
                self.only_move(|mv| written.fits(mv))
            }
        }
    }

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
        match (after.is_check(), after.is_checkmate()) {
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
        // Most men have no like who attacks the square, and listing all moves is the dear part.
        let board = self.board();
        if (board.attackers(mv.to(), self.turn()) & board.by_role(mv.role())).len() < 2 {
            return letter.to_string();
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

fn without_remarks(text: &str) -> &str {
    let is_sign = |c: char| c.is_whitespace() || "+#!?".contains(c);
    let text = text.trim_start().trim_end_matches(is_sign);
    let body = text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep"));
    body.unwrap_or(text).trim_end_matches(is_sign)
}

/// What the text of a move other than `O-O` and `O-O-O` says.
struct Written {
    mover: Mover,
    captures: bool,
    to: Square,
    promoted: Option<Role>,
}

/// How the text names the man who moves.
enum Mover {
    /// By his square alone.
    On(Square),
    /// By his kind, and perhaps his file and rank.
    Of(Role, Option<File>, Option<Rank>),
}

impl Written {
    /// Reads from the end, since only there is it certain which square is meant.
    fn read(text: &str) -> Option<Written> {
        let rest = &mut text.as_bytes();
        let letter = |byte: u8| Role::from_letter(char::from(byte));
        let promoted = pop(rest, letter);
        if promoted.is_some() {
            pop(rest, |byte| (byte == b'=').then_some(()));
        }
        let (to_rank, to_file) = (pop(rest, Rank::from_ascii)?, pop(rest, File::from_ascii)?);
        let link = pop(rest, |byte| b"x-".contains(&byte).then_some(byte));
        let (rank, file) = (pop(rest, Rank::from_ascii), pop(rest, File::from_ascii));
        let role = pop(rest, |byte| letter(byte).filter(|_| byte.is_ascii_uppercase()));
        let captures = link == Some(b'x');
        let mover = match (role, file, rank) {
            (None, Some(file), Some(rank)) => Mover::On(Square::new(file, rank)),
            // `d5` is a pawn's step, and never its capture.
            (None | Some(Role::Pawn), None, _) if !captures => {
                Mover::Of(Role::Pawn, Some(to_file), rank)
            }
            _ => Mover::Of(role.unwrap_or(Role::Pawn), file, rank),
        };
        let to = Square::new(to_file, to_rank);
        rest.is_empty().then_some(Written { mover, captures, to, promoted })
    }

    fn fits(&self, mv: Move) -> bool {
        let goes_there = match self.mover {
            Mover::On(from) => uci::joins(mv, from, self.to),
            Mover::Of(role, file, rank) => {
                !matches!(mv, Move::Castle(_))
                    && (mv.role(), mv.to()) == (role, self.to)
                    && file.map_or(true, |file| file == mv.from().file())
                    && rank.map_or(true, |rank| rank == mv.from().rank())
            }
        };
        goes_there
            && (mv.captured().is_some() || !self.captures)
            && (mv.promoted() == self.promoted || self.promoted.is_none())
    }
}

/// Takes the last byte off `text`, if `read` knows it.
fn pop<T>(text: &mut &[u8], read: impl Fn(u8) -> Option<T>) -> Option<T> {
    let (&last, rest) = text.split_last()?;
    let value = read(last)?;
    *text = rest;
    Some(value)
}
