//! What the text of a problem comes to, before any search.

use chess_core::retro::words::Letters;
use serde::Serialize;

use super::draft::Draft;
use super::notice::Notice;
use super::query::Query;
use crate::input::placement;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ParsedLine {
    /// Absent if not even the diagram can be read.
    draft: Option<Draft>,
    fault: Option<Notice>,
    /// Whether the diagram is a FEN with both capitals and small letters.
    has_both_cases: bool,
    /// Whether the text is meant as a whole diagram in some letters, and not as a part of one.
    is_position: bool,
    command: String,
}

impl ParsedLine {
    pub fn new(query: &Query) -> ParsedLine {
        let (line, entry) = (query.line(), query.entry());
        let fen = line.as_deref().ok().and_then(placement).unwrap_or_default();
        let is_sound = |letters| query.with_letters(letters).is_sound();
        let is_blank = line.is_ok() && entry.is_none();
        let draft = query.partial_entry().map(|entry| Draft::new(entry, query.letters()));
        ParsedLine {
            draft: draft.or(is_blank.then(|| Draft::empty(query.rebus))),
            has_both_cases: fen.contains(char::is_uppercase) && fen.contains(char::is_lowercase),
            is_position: fen.matches('/').count() >= 6 || Letters::ALL.into_iter().any(is_sound),
            command: query.command(),
            fault: match (line, entry) {
                (Err(fault), _) => Some(fault.into()),
                (_, None) => Some("Set up a position, or paste one.".to_string().into()),
                (_, Some(entry)) => entry.err().map(|fault| Notice::of_fault(&fault, query)),
            },
        }
    }
}
