//! Names, numbers and lists in English.

use itertools::Itertools;

use super::Letters;
use crate::retro::model::{Query, Stipulation};
use crate::{Board, Color, Role, Square, SquareSet};

/// `no man`, `1 man`, `2 men`, `3 pawns`.
pub fn plural(count: usize, noun: &str) -> String {
    match (count, noun) {
        (0, "man" | "pawn") => format!("no {noun}"),
        (1, _) => format!("1 {noun}"),
        (_, "man") => format!("{count} men"),
        _ => format!("{} {noun}s", figure(count as u64)),
    }
}

/// `4,092`.
pub fn figure(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", figure(count / 1000), count % 1000)
    }
}

/// The form of a word that goes with these men.
pub fn agree<'a>(men: SquareSet, one: &'a str, several: &'a str) -> &'a str {
    if men.len() == 1 { one } else { several }
}

/// `a`, `a and b`, `a, b and c`.
pub fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        few => few.concat(),
    }
}

/// `white`.
pub fn adjective(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}

/// `knight`.
pub fn noun(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize]
}

/// Squares by file, as people list them.
pub fn squares(set: SquareSet) -> impl Iterator<Item = String> {
    set.into_iter().map(|square: Square| square.to_string()).sorted()
}

/// `b3 or b4`.
pub(crate) fn square_list(set: SquareSet, conjunction: &str) -> String {
    series(squares(set), conjunction)
}

/// A `text` between two others; or nothing, if it is empty.
pub(crate) fn framed(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{before}{text}{after}") }
}

/// The `parts` that are not empty, with a `link` between them.
pub(crate) fn joined(parts: impl IntoIterator<Item = String>, link: &str) -> String {
    parts.into_iter().filter(|it| !it.is_empty()).join(link)
}

/// From king to pawn: `Ke5`, `Qd5`, `Pf6`.
pub(crate) fn names(
    board: &Board,
    men: SquareSet,
    letters: Letters,
) -> impl Iterator<Item = String> {
    let of_role = move |role| {
        squares(board.by_role(role) & men).map(move |it| format!("{}{it}", letters.capital(role)))
    };
    Role::ALL.into_iter().rev().flat_map(of_role)
}

/// `Ke5, Qd5 and Pf6`. A square that is empty so far has `the man on h4`.
pub fn men(board: &Board, men: SquareSet, letters: Letters) -> String {
    let added = squares(men - board.occupied()).map(|it| format!("the man on {it}"));
    series(names(board, men, letters).chain(added), "and")
}

/// `wKg8`, `bKh6`: White's first.
pub fn short_names(board: &Board, men: SquareSet, letters: Letters) -> Vec<String> {
    let of_side = |(color, side): (Color, char)| {
        names(board, men & board.by_color(color), letters).map(move |name| format!("{side}{name}"))
    };
    [(Color::White, 'w'), (Color::Black, 'b')].into_iter().flat_map(of_side).collect()
}

/// `mate in 2`, `checkmate`, `helpmate in 1.5`.
pub fn stipulation(stipulation: Stipulation) -> String {
    match stipulation {
        Stipulation::MateIn(0) => "checkmate".to_string(),
        Stipulation::MateIn(moves) => format!("mate in {moves}"),
        Stipulation::Helpmate { single_moves } => format!("helpmate in {}", halves(single_moves)),
    }
}

/// So many single moves as whole ones: `2`, `1.5`.
pub fn halves(single_moves: u8) -> String {
    (f32::from(single_moves) / 2.0).to_string()
}

/// The mate that a query asks for: `mate in 2`, `helpmate in 1 after 2 retractions`.
pub fn mate(query: &Query) -> Option<String> {
    let after = query.retracted().map(|count| format!(" after {}", some(count, "retraction")));
    Some(stipulation(query.stipulation()?) + &after.unwrap_or_default())
}

/// What the answer to a query lists: `coloring`, or `placement` if men are missing or hidden.
pub fn entry(query: &Query) -> &'static str {
    if query.shows_all_men() { "coloring" } else { "placement" }
}

/// `a knight`, `2 knights`.
pub(crate) fn some(count: usize, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { plural(count, noun) }
}

/// `once`, `twice`, `3 times`.
pub(crate) fn times(count: usize) -> String {
    match count {
        1 => "once".to_string(),
        2 => "twice".to_string(),
        _ => format!("{count} times"),
    }
}

/// With a capital at its start.
pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}

/// A clause as a sentence.
pub fn sentence(clause: &str) -> String {
    capitalized(clause) + "."
}

/// Clauses as sentences, the first of which can follow a comma.
pub(crate) fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    let mut clauses = clauses.into_iter();
    let first = clauses.next().map(|first| first + ".");
    first.into_iter().chain(clauses.map(|it| sentence(&it))).join(" ")
}

/// `no man is`, `1 man is`, `2 men are`.
pub(crate) fn are(count: usize, noun: &str) -> String {
    format!("{} {}", plural(count, noun), if count > 1 { "are" } else { "is" })
}

pub(crate) fn shade(is_light: bool) -> &'static str {
    if is_light { "light" } else { "dark" }
}

/// A clause after an `opening`, which is empty or ends in a comma, colon or full stop and a space.
pub(crate) fn continued(opening: &str, clause: &str) -> String {
    let is_new = opening.is_empty() || opening.ends_with(". ");
    format!("{opening}{}", if is_new { capitalized(clause) } else { clause.to_string() })
}
