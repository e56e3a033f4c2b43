//! Moves that are taken back, and the ideas that problemists name them by.

use chess_core::{Move, SquareSet};
use itertools::Itertools;

use super::words::{noun, series};
use crate::letters::Letters;

/// More moves than these are counted and not named.
pub const MOST_MOVES: usize = 6;

/// The moves in groups that differ only in what they uncapture.
pub fn groups(moves: &[Move]) -> Vec<Vec<Move>> {
    let way = |mv: &Move| (mv.from(), mv.to(), mv.role(), matches!(mv, Move::EnPassant { .. }));
    let ways = moves.iter().map(way).unique();
    ways.map(|it| moves.iter().copied().filter(|mv| way(mv) == it).collect()).collect()
}

/// One name for each group: `c7xNd8=R`, `c7xd8=R (taking a knight or bishop)`.
pub fn names(moves: &[Move], letters: Letters) -> Vec<String> {
    groups(moves).iter().map(|group| name(group, letters)).collect()
}

fn name(group: &[Move], letters: Letters) -> String {
    /// So many victims are every kind of officer.
    const ANY: usize = 4;
    let victims = group.iter().filter_map(|mv| mv.captured()).collect_vec();
    let listed = series(victims.iter().map(|&victim| noun(victim).to_string()), "or");
    let quiet = group.iter().find(|mv| mv.captured().is_none());
    match (group, quiet) {
        ([only], _) => letters.long_move(*only),
        (_, Some(&mv)) if victims.len() >= ANY => {
            format!("{} (with or without a capture)", letters.long_move(mv))
        }
        (_, Some(&mv)) => format!("{} (perhaps taking a {listed})", letters.long_move(mv)),
        (_, None) => {
            let taking = format!("x{}", letters.capital(victims[0]));
            let bare = letters.long_move(group[0]).replacen(&taking, "x", 1);
            if victims.len() >= ANY { bare } else { format!("{bare} (taking a {listed})") }
        }
    }
}

/// `Nb1-c3 or Kb1-a1`, or else their number.
pub fn listed(moves: &[Move], conjunction: &str, letters: Letters) -> String {
    match names(moves, letters) {
        names if names.len() > MOST_MOVES => format!("{} moves", names.len()),
        names => series(names, conjunction),
    }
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
