//! A line read as far as it goes, for a board editor to follow.

use super::draft::QueryDraft;
use super::{Grammar, givens};

/// What a line states, though it may lack a king or contradict itself.
pub(crate) struct PartialEntry {
    pub stated: QueryDraft,
    /// Whether the diagram is a FEN with both capitals and small letters.
    pub has_both_cases: bool,
    /// The givens that could not be read, as they were typed.
    pub refused: Vec<String>,
    pub title: Option<String>,
}

impl Grammar {
    /// `None` if not even the diagram can be read.
    pub(crate) fn partial_entry(self, line: &str) -> Option<PartialEntry> {
        let line = self.split(line).ok()?;
        let first = line.diagram.first()?;
        let has_both_cases = first.contains('/')
            && first.contains(char::is_uppercase)
            && first.contains(char::is_lowercase);
        let mut alphabet = self.alphabet();
        let mut draft = self.diagram(&line, &mut alphabet).ok()?;
        let mut refused = Vec::new();
        for given in line.givens {
            let mut extended = draft.clone();
            match givens::read(&given, &mut extended, &alphabet) {
                Ok(()) => draft = extended,
                Err(_) => refused.push(given),
            }
        }
        let stated = draft.reading(draft.fields);
        Some(PartialEntry { stated, has_both_cases, refused, title: line.title })
    }
}
