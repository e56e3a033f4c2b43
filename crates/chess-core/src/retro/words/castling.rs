//! Castling rights in words.

use itertools::Itertools;

use super::english::series;
use crate::{Castling, CastlingRights, Color};

/// `White may castle short and Black may castle long`, with `may` or `may not` as the `verb`.
pub fn may_castle(rights: CastlingRights, verb: &str) -> String {
    may_castle_among(rights, CastlingRights::ALL, verb)
}

/// The same, but the wing goes unsaid where `all` rights in question have only one for a side.
pub fn may_castle_among(rights: CastlingRights, all: CastlingRights, verb: &str) -> String {
    let clause = |color: Color| {
        let [own, possible] =
            [rights, all].map(|set| set.iter().filter(|it| it.color() == color).collect_vec());
        let wing = match (&own[..], possible.len()) {
            ([], _) => return None,
            ([_], 1) => "",
            ([only], _) if only.is_short() => " short",
            ([_], _) => " long",
            _ => " on either side",
        };
        Some(format!("{color:?} {verb} castle{wing}"))
    };
    series(Color::ALL.into_iter().filter_map(clause), "and")
}

/// That these rights cannot be held together.
pub(crate) fn clash(rights: CastlingRights) -> String {
    let verb =
        if rights.iter().count() == 2 { "exclude each other" } else { "cannot all be possible" };
    format!("{} {verb}", names(rights))
}

/// `White's O-O and Black's O-O-O`.
pub(super) fn names(rights: CastlingRights) -> String {
    let name = |right: Castling| {
        format!("{:?}'s {}", right.color(), if right.is_short() { "O-O" } else { "O-O-O" })
    };
    series(rights.iter().map(name), "and")
}
