//! A line read as far as it goes, for a board editor to follow.

use super::draft::QueryDraft;
use super::line::Line;
use super::{Grammar, givens, rebus};

/// What a line states, though it may lack a king or contradict itself.
#[derive(Clone)]
pub(crate) struct PartialEntry {
    /// With the fields of its FEN yet to be read.
    draft: QueryDraft,
    /// The givens as they were typed, each with whether it could be read.
    pub typed: Vec<(String, bool)>,
    pub title: Option<String>,
    /// The letters of a rebus, from a8 to h1. The draft has knights in their place.
    pub letters: Option<Vec<char>>,
}

impl PartialEntry {
    pub fn stated(&self) -> QueryDraft {
        self.draft.reading(self.draft.fields)
    }

    /// The same with the fields of its FEN in the other reading, if that makes a difference.
    pub fn reread(mut self) -> Option<PartialEntry> {
        self.draft.fields = self.draft.fields.reread()?;
        Some(self)
    }
}

impl Grammar {
    /// `None` if not even the diagram can be read.
    pub(crate) fn partial_entry(self, line: &str) -> Option<PartialEntry> {
        let line = self.split(line).ok()?;
        let mut alphabet = self.alphabet();
        let (mut draft, letters) = match self.rebus {
            true => self.any_rebus(&line).map(|(draft, letters)| (draft, Some(letters)))?,
            false => (self.diagram(&line, &mut alphabet).ok()?, None),
        };
        let take_in = |given: String| {
            let mut extended = draft.clone();
            let is_read = givens::read(&given, &mut extended, &alphabet).is_ok();
            if is_read {
                draft = extended;
            }
            (given, is_read)
        };
        let typed = line.givens.into_iter().map(take_in).collect();
        Some(PartialEntry { draft, typed, title: line.title, letters })
    }

    /// One that is being set up may have no letter for the kings, or too many letters.
    fn any_rebus(self, line: &Line) -> Option<(QueryDraft, Vec<char>)> {
        let (placement, rest) = line.diagram.split_first()?;
        let rest = Vec::from_iter(rest.iter().map(String::as_str));
        let letters = placement.chars().filter(|c| c.is_uppercase() || c.is_lowercase()).collect();
        Some((rebus::with_stand_ins(placement, &rest, self.colored).ok()?, letters))
    }
}

/// The first field of a line's FEN, be it sound or not.
pub(crate) fn placement(line: &str) -> Option<String> {
    Line::split(line).ok()?.diagram.into_iter().next().filter(|word| word.contains('/'))
}
