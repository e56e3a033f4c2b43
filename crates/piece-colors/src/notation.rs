//! Givens as they are typed, so that what we print can be pasted onto a line.

use chess_core::retro::words::{Letters, english};
use chess_core::retro::{Dead, EnPassant, FateKind, Given, MissingMan, Query};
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
        Given::Intend(it) => {
            let men = english::short_names(&it.men, it.men.occupied(), letters);
            let moves = it.moves.iter().map(|it| letters.pattern(it));
            format!("intend={}", men.into_iter().chain(moves).join(","))
        }
        Given::Dead(dead) => format!("dead={}", self::dead(*dead)),
        Given::Cluster => "cluster=yes".to_string(),
        Given::FiftyMoves => "fifty-moves=yes".to_string(),
        other => format!("{other:?}"),
    }
}

/// A line that asks a query: with `--colored` if it `is_colored`, and else without.
pub fn line(query: &Query, letters: Letters, is_colored: bool) -> String {
    let problem = &query.problem;
    let mut words = vec![letters.placement(problem.board())];
    let mut givens = query.givens();
    if problem.castling().is_some() || problem.en_passant() != EnPassant::Unknown {
        givens.retain(|given| !matches!(given, Given::Turn(_)));
        words.push(problem.turn().map_or("?", side).to_string());
        words.extend(fields(problem.castling(), problem.en_passant()));
    }
    words.extend(if is_colored {
        Vec::from_iter(men("unknown", problem.unknown()))
    } else {
        colors(query)
    });
    let missing = query.missing().iter().map(|man| missing_man(man, letters)).join(",");
    words.extend((!missing.is_empty()).then(|| format!("add={missing}")));
    words.into_iter().chain(givens.iter().map(|it| given(it, letters))).join(" ")
}

/// `white=e5,d6` and `black=e3`, for the men whose colors a query gives.
pub fn colors(query: &Query) -> Vec<String> {
    let (board, unknown) = (query.problem.board(), query.problem.unknown());
    let named = |color| men(english::adjective(color), board.by_color(color) - unknown);
    Color::ALL.into_iter().filter_map(named).collect()
}

fn men(key: &str, men: SquareSet) -> Option<String> {
    (!men.is_empty()).then(|| format!("{key}={}", english::squares(men).join(",")))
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
