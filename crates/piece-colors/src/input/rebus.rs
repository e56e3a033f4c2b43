//! A diagram as a rebus.

use chess_core::retro::Rebus;
use chess_core::retro::words::Letters;

use super::draft::QueryDraft;
use super::{Fault, fen};

/// A line whose first rank cannot be taken for a keyword, though it may spell one: `fen5/`, `for5/`.
pub fn guarded(line: &str) -> String {
    let first_rank = line.trim_start().split_once('/').map(|(rank, _)| rank);
    let is_bare =
        first_rank.is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphanumeric));
    if is_bare { format!("fen {line}") } else { line.to_string() }
}

/// Reads a placement and what follows it. With `--colored`, the capitals are White's.
pub fn read(placement: &str, rest: &[&str], colored: bool) -> Result<QueryDraft, Fault> {
    if !placement.contains('/') {
        return Err(Fault::expected("a rebus with a / between its ranks", placement));
    }
    let rebus: Rebus = placement.trim_end_matches(';').parse().map_err(Fault::new)?;
    let mut draft = with_stand_ins(placement, rest, colored)?;
    draft.rebus = Some(rebus);
    Ok(draft)
}

/// The same with knights in place of the letters, so that any given may name their squares.
pub fn with_stand_ins(placement: &str, rest: &[&str], colored: bool) -> Result<QueryDraft, Fault> {
    let knights = placement.replace(char::is_uppercase, "N").replace(char::is_lowercase, "n");
    fen::read(&knights, rest, Letters::En, colored)
}
