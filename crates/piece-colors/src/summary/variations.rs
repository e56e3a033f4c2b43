//! The sound versions of a problem.

use chess_core::retro::Variation;
use chess_core::retro::words::{self, Letters, Paragraph, Table};

use super::findings::Section;
use crate::answer::Answer;
use crate::notation;

/// The line that asks a version of an answer's problem, with the same flags.
pub fn version_line(answer: &Answer, version: &Variation, letters: Letters) -> String {
    notation::line(&version.query, letters, answer.is_colored)
}

/// What the versions show, and then the most promising, each with its line.
pub(super) fn sections(answer: &Answer, letters: Letters) -> Vec<Section> {
    let Some(found) = &answer.solution.variations else { return Vec::new() };
    let listed = found.sound.iter().take(answer.request.options.max).map(|version| {
        let mut paragraph = Paragraph::from(words::variation(&answer.solution, version, letters));
        // A row is never broken, so the line can be pasted.
        let rows = vec![vec![version_line(answer, version, letters)]];
        paragraph.table = Some(Table { head: Vec::new(), rows });
        paragraph
    });
    let listed = Section { is_numbered: true, ..Section::new(listed) }.under("Sound versions");
    let (shown, all) = (listed.paragraphs.len(), found.sound.len());
    let hint =
        (shown < all).then(|| format!("These are the first {shown}; --max {all} lists all."));
    vec![Section::new(words::variations(&answer.solution, letters)), listed, Section::new(hint)]
}
