//! The sound versions of a problem, each ready to take its place.

use chess_core::retro::Variation;
use chess_core::retro::words;
use serde::Serialize;

use super::men::{Men, names};
use super::paragraph::Paragraph;
use super::query::Query;
use crate::answer::Answer;
use crate::summary;

/// More would make the page stall.
const MOST: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Versions {
    /// What they show of the problem itself.
    notes: Vec<Paragraph>,
    /// The most promising first.
    listed: Vec<Version>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Version {
    men: Men,
    changed: Vec<String>,
    text: String,
    query: Query,
}

impl Versions {
    pub fn new(answer: &Answer, query: &Query) -> Option<Versions> {
        let (solution, letters) = (&answer.solution, query.letters());
        let version = |it: &Variation| {
            let changed = it.change.before().into_iter().chain(it.change.after());
            let title = answer.title.iter().map(|title| format!(" # {title}"));
            let line = summary::version_line(answer, it, letters) + &String::from_iter(title);
            Version {
                men: Men::of(&it.query),
                changed: names(changed.map(|man| man.square).collect()),
                text: words::variation(solution, it, letters),
                query: query.with_line(line),
            }
        };
        let listed = solution.variations.as_ref()?.sound.iter().take(query.max.min(MOST));
        let notes = words::variations(solution, letters);
        Some(Versions {
            notes: notes.iter().map(|note| Paragraph::new(note, None)).collect(),
            listed: listed.map(version).collect(),
        })
    }
}
