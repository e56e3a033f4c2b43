//! Givens as they are typed, so that what we print can be pasted onto a line.

use chess_core::retro::{Check, Dead, EnPassant, Given, MissingMan, MovePattern};
use chess_core::{CastlingRights, Color, Role, SquareSet};
use itertools::Itertools;

use crate::letters::Letters;
use crate::prose::words;

impl Letters {
    /// `may-castle=Kq`, `last=N,-`.
    pub fn given(self, given: &Given) -> String {
        let squares = |men: &SquareSet| words::squares(*men).join(",");
        match given {
            Given::Turn(turn) => format!("turn={}", side(*turn)),
            Given::MayCastle(rights) => {
                format!("may-castle={}", rights.iter().map(|right| right.letter()).join(""))
            }
            Given::Last(moves) => {
                format!("last={}", moves.iter().map(|it| self.pattern(it)).join(","))
            }
            Given::Unmoved(men) => format!("unmoved={}", squares(men)),
            Given::Promoted(men) => format!("promoted={}", squares(men)),
            Given::Original(men) => format!("original={}", squares(men)),
            Given::Promotions(count) => format!("promotions={count}"),
            Given::MateIn(moves) => format!("mate-in={moves}"),
            Given::Dead(dead) => format!("dead={}", self::dead(*dead)),
            other => format!("{other:?}"),
        }
    }

    /// A move of `last=`: `N`, `xQ`, `c7xNd8=R+`. In `Kb8(x)a8` it is open whether he captures.
    pub fn pattern(self, pattern: &MovePattern) -> String {
        let letter = |role: Option<Role>| role.map(|role| self.capital(role)).into_iter().join("");
        let mut text = match pattern.castles_short {
            Some(true) => "O-O".to_string(),
            Some(false) => "O-O-O".to_string(),
            None => {
                let is_plain = |&role: &Role| {
                    role == Role::Pawn && (pattern.from.is_some() || pattern.from_file.is_some())
                };
                let link = match pattern.is_capture {
                    None if pattern.captured.is_some() => "x",
                    None if pattern.from.is_some() => "(x)",
                    None => "",
                    Some(true) => "x",
                    Some(false) => "-",
                };
                let [from, to] = [pattern.from, pattern.to].map(|it| it.into_iter().join(""));
                let from =
                    from + &pattern.from_file.iter().join("") + &pattern.from_rank.iter().join("");
                let mover = letter(pattern.role.filter(|role| !is_plain(role)));
                format!("{mover}{from}{link}{}{to}", letter(pattern.captured))
            }
        };
        text.extend(pattern.promoted.map(|role| format!("={}", self.capital(role))));
        text.extend(pattern.is_en_passant.then_some("ep"));
        text.extend(pattern.check.map(|check| if check == Check::Mate { '#' } else { '+' }));
        if text.is_empty() { "*".to_string() } else { text }
    }

    /// A man of `add=`: `wK`, `?h4`.
    pub fn missing_man(self, man: &MissingMan) -> String {
        let letter = man.role.map_or('?', |role| self.capital(role));
        format!("{}{letter}{}", man.color.map_or("", side), man.square.into_iter().join(""))
    }
}

/// The castling and en passant fields of a FEN, with `?` for one that is unknown.
pub fn fields(castling: Option<CastlingRights>, en_passant: EnPassant) -> [String; 2] {
    let castling = match castling {
        None => "?".to_string(),
        Some(CastlingRights::NONE) => "-".to_string(),
        Some(rights) => rights.iter().map(|right| right.letter()).collect(),
    };
    let en_passant = match en_passant {
        EnPassant::Unknown => "?".to_string(),
        EnPassant::NoCapture => "-".to_string(),
        EnPassant::DoubleStep(square) => square.to_string(),
    };
    [castling, en_passant]
}

/// `w` or `b`, in every set of letters.
pub fn side(color: Color) -> &'static str {
    match color {
        Color::White => "w",
        Color::Black => "b",
    }
}

/// What stands after `dead=`.
pub fn dead(dead: Dead) -> &'static str {
    match dead {
        Dead::No => "no",
        Dead::Yes => "yes",
        Dead::Ignore => "ignore",
    }
}
