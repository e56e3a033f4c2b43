//! Moves that are taken back, and the ideas that problemists name them by.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Letters;
use super::english::{framed, noun, series};
use crate::retro::model::{Check, EnPassant, MovePattern};
use crate::{Move, Rank, Role, Square, SquareSet};

/// More moves than these are told by their number and their men.
pub const MOST_MOVES: usize = 12;

/// `23 moves (by Kg7, Qd3 and Pa4)`, for moves that go so many `ways`. A man whom a later move
/// uncaptures may be of several kinds.
pub fn counted(ways: usize, moves: &[Move], letters: Letters) -> String {
    let men = moves.iter().map(|mv| (mv.to(), mv.promoted().unwrap_or(mv.role())));
    let men = men.unique().into_group_map().into_iter();
    let name = |(square, roles): (Square, Vec<Role>)| match roles[..] {
        [role] => format!("{}{square}", letters.capital(role)),
        _ => format!("the man on {square}"),
    };
    let men = men.sorted_by_key(|(square, roles)| (roles.len(), Reverse(roles[0]), *square));
    format!("{ways} moves (by {})", series(men.map(name), "and"))
}

/// The moves in groups that differ only in what they uncapture.
pub fn groups(moves: &[Move]) -> Vec<Vec<Move>> {
    let way = |mv: &Move| (mv.from(), mv.to(), mv.role(), matches!(mv, Move::EnPassant { .. }));
    super::groups(moves.iter().copied(), way).collect()
}

/// `c7xNd8=R`, `b4xc3 en passant`.
pub fn written(mv: Move, letters: Letters) -> String {
    match mv {
        Move::EnPassant { from, to } => format!("{from}x{to} en passant"),
        _ => letters.pattern(&mv.into()),
    }
}

/// A move without its victim: `c7xd8=R`.
pub fn route(mv: Move, letters: Letters) -> String {
    match mv {
        Move::EnPassant { .. } => written(mv, letters),
        _ => letters.pattern(&MovePattern { captured: None, ..mv.into() }),
    }
}

/// One name for each group, which says nothing of victims.
pub fn routes(moves: &[Move], letters: Letters) -> Vec<String> {
    let plainest = |group: Vec<Move>| group.into_iter().min_by_key(|mv| mv.captured());
    groups(moves).into_iter().filter_map(plainest).map(|mv| route(mv, letters)).collect()
}

const MAY_CAPTURE: &str = "with or without a capture";

/// `Nb1-c3 or Kb1xa1 (taking a knight or bishop)`, or else [`counted`].
pub fn listed(moves: &[Move], conjunction: &str, letters: Letters) -> String {
    let name = |group: Vec<Move>| match group[..] {
        [only] => (written(only, letters), None),
        _ => {
            let taken = group.iter().map(|mv| mv.captured()).collect_vec();
            (routes(&group, letters).concat(), victims(group[0].to(), &taken))
        }
    };
    let (names, notes): (Vec<_>, Vec<_>) = groups(moves).into_iter().map(name).unzip();
    let shared = match notes.iter().flatten().all_equal_value() {
        _ if names.len() > MOST_MOVES => return counted(names.len(), moves, letters),
        Ok(note) if names.len() > 1 && note == MAY_CAPTURE => "captures included".to_string(),
        Ok(note) if names.len() > 1 && !notes.contains(&None) => format!("each {note}"),
        _ => {
            let noted = |(name, note): (String, Option<String>)| {
                name + &framed(" (", &note.unwrap_or_default(), ")")
            };
            return series(names.into_iter().zip(notes).map(noted), conjunction);
        }
    };
    format!("{} ({shared})", series(names, conjunction))
}

/// What is `taken` on a square by moves that differ in nothing else, unless each takes a man and
/// that may be any.
pub fn victims(square: Square, taken: &[Option<Role>]) -> Option<String> {
    let is_on_back_rank = matches!(square.rank(), Rank::First | Rank::Eighth);
    let kinds = Role::ALL.into_iter().filter(|&role| role != Role::King);
    let kinds = kinds.filter(|&role| role != Role::Pawn || !is_on_back_rank);
    let (victims, spared): (Vec<_>, Vec<_>) = kinds.partition(|&it| taken.contains(&Some(it)));
    let may_be_quiet = taken.contains(&None);
    let whom = match spared[..] {
        [] => return may_be_quiet.then(|| MAY_CAPTURE.to_string()),
        [spared] if !is_on_back_rank => format!("any man but a {}", noun(spared)),
        _ => format!("a {}", series(victims.iter().map(|&it| noun(it).to_string()), "or")),
    };
    Some(format!("{}taking {whom}", if may_be_quiet { "with or without " } else { "" }))
}

/// What all these moves have in common, if it has a name: `double check by promotion`. They leave
/// the `checkers` giving check.
pub fn idea(moves: &[Move], checkers: SquareSet) -> Option<String> {
    let check = |mv: &Move| match checkers.len() {
        0 => None,
        1 if checkers.contains(mv.to()) || matches!(mv, Move::Castle(_)) => Some("check"),
        1 => Some("discovered check"),
        _ => Some("double check"),
    };
    let means = |mv: &Move| match mv {
        Move::Promotion { .. } => Some("promotion"),
        Move::EnPassant { .. } => Some("en passant capture"),
        Move::Castle(_) => Some("castling"),
        Move::Normal { .. } => None,
    };
    let check = moves.iter().map(check).all_equal_value().ok().flatten();
    match (check, moves.iter().map(means).all_equal_value().ok().flatten()) {
        (Some(check), Some(means)) => Some(format!("{check} by {means}")),
        (Some("check"), None) => None,
        (check, means) => check.or(means).map(str::to_string),
    }
}

/// What is given of a move, in words unless both its squares are: `a knight's move with check`.
pub fn pattern(pattern: &MovePattern, letters: Letters) -> String {
    if pattern.castles_short.is_some() || pattern.from.and(pattern.to).is_some() {
        return letters.pattern(pattern);
    }
    let taking = match (pattern.captured, pattern.is_capture) {
        _ if pattern.is_en_passant => Some("that captures en passant".to_string()),
        (Some(victim), _) => Some(format!("that takes a {}", noun(victim))),
        (None, Some(true)) => Some("that captures".to_string()),
        (None, Some(false)) => Some("without a capture".to_string()),
        (None, None) => None,
    };
    let parts = [
        pattern.from.map(|square| format!("from {square}")),
        pattern.from_file.map(|file| format!("from the {file}-file")),
        pattern.from_rank.map(|rank| format!("from rank {rank}")),
        pattern.to.map(|square| format!("to {square}")),
        taking,
        pattern.promoted.map(|role| format!("with promotion to a {}", noun(role))),
        pattern
            .check
            .map(|it| if it == Check::Mate { "giving mate" } else { "giving check" }.into()),
    ];
    let head = pattern.role.map_or("a move".to_string(), |role| format!("a {}'s move", noun(role)));
    if *pattern == MovePattern::default() {
        return "any move".to_string();
    }
    [head].into_iter().chain(parts.into_iter().flatten()).join(" ")
}

/// The double steps over these squares: `g7-g5`.
pub fn double_steps(skipped: SquareSet) -> String {
    let steps = skipped.into_iter().filter_map(|it| EnPassant::DoubleStep(it).last_move());
    series(steps.map(|mv| written(mv, Letters::En)), "or")
}
