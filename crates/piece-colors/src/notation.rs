//! Givens as they are typed, so that what we print can be pasted onto a line.

use chess_core::retro::words::{Letters, english};
use chess_core::retro::{Dead, EnPassant, FateKind, Given, MissingMan};
use chess_core::{CastlingRights, Color, SquareSet};
use itertools::Itertools;

/// `may-castle=Kq`, `last=N,-`.
pub fn given(given: &Given, letters: Letters) -> String {
    let squares = |men: &SquareSet| english::squares(*men).join(",");
    match given {
        Given::Turn(turn) => format!("turn={}", side(*turn)),
        Given::MayCastle(rights) => {
            format!("may-castle={}", rights.iter().map(|right| right.letter()).join(""))
        }
        Given::Last(moves) => {
            format!("last={}", moves.iter().map(|it| letters.pattern(it)).join(","))
        }
        Given::Unmoved(men) => format!("unmoved={}", squares(men)),
        Given::Promoted(men) => format!("promoted={}", squares(men)),
        Given::Original(men) => format!("original={}", squares(men)),
        Given::Promotions(count) => format!("promotions={count}"),
        Given::MateIn(moves) => format!("mate-in={moves}"),
        Given::Fate(it) => format!("{}={}:{}", fate(it.kind), it.man, it.square),
        Given::Helpmate { single_moves } => {
            format!("helpmate-in={}", english::halves(*single_moves))
        }
        &Given::Retract { first, single_moves } => {
            let sides = [first, !first].into_iter().cycle().take(single_moves.into());
            format!("retract={}", sides.map(side).join(","))
        }
        Given::Dead(dead) => format!("dead={}", self::dead(*dead)),
        Given::Cluster => "cluster=yes".to_string(),
        Given::FiftyMoves => "fifty-moves=yes".to_string(),
        other => format!("{other:?}"),
    }
}

/// A man of `add=`: `wK`, `?h4`.
pub fn missing_man(man: &MissingMan, letters: Letters) -> String {
    let letter = man.role.map_or('?', |role| letters.capital(role));
    format!("{}{letter}{}", man.color.map_or("", side), man.square.into_iter().join(""))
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

/// The name of the given for a kind of fate.
pub fn fate(kind: FateKind) -> &'static str {
    match kind {
        FateKind::CameFrom => "came-from",
        FateKind::PromotedOn => "promoted-on",
        FateKind::Captured => "captured",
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
