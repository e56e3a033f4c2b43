//! Faults and notices for someone who filled in a form. Where the program says what to type, the
//! page has a button that does it.

use chess_core::retro::words::Letters;

use chess_core::retro::{Cut, Dead, Given};
use serde::Serialize;

use super::draft::Draft;
use super::query::Query;

use crate::answer::Answer;
use crate::input::{Fault, FaultKind, Reading};
use crate::summary::{self, Instead};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    text: String,
    remedies: Vec<Remedy>,
}

/// A button, and what it asks instead.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remedy {
    label: String,
    query: Query,
}

impl Notice {
    pub fn of_fault(fault: &Fault, query: &Query) -> Notice {
        let in_letters = |letters: &Letters| Remedy {
            label: format!("Read it in {} letters", letters.language()),
            query: query.with_letters(*letters),
        };
        let is_rebus = fault.kind == FaultKind::Placement && query.as_rebus().is_sound();
        let as_rebus =
            || Remedy { label: "Read it as a rebus".to_string(), query: query.as_rebus() };
        Notice::from(fault.in_the_form.clone())
            .with(is_rebus.then(as_rebus))
            .with(
                rereading("Read the FEN the other way", query).filter(|_| fault.has_other_reading),
            )
            .with(fault.other_letters.iter().map(in_letters))
    }

    /// What an answer rests on that may not be meant, and the lists that could be longer.
    pub fn of_answer(answer: &Answer, query: &Query) -> Vec<Notice> {
        let notice = |(finding, instead): (String, Instead)| {
            let remedy = match instead {
                Instead::Fields(fields) if fields.reading == Reading::Exact => {
                    rereading("Solve with exact fields", query)
                }
                Instead::Fields(_) => rereading("Solve with open fields", query),
                Instead::Given(given) => adding(&given, query),
            };
            Notice::from(finding + ".").with(remedy)
        };
        let notices = summary::doubts(answer, query.letters()).into_iter().map(notice);
        notices.chain(longer_lists(answer, query)).collect()
    }

    fn with(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Notice {
        self.remedies.extend(remedies);
        self
    }
}

impl From<String> for Notice {
    fn from(text: String) -> Notice {
        Notice { text, remedies: Vec::new() }
    }
}

fn rereading(label: &str, query: &Query) -> Option<Remedy> {
    let draft = Draft::new(query.partial_entry()?.reread()?, query.letters());
    Some(Remedy { label: label.to_string(), query: query.with_draft(&draft) })
}

pub fn adding(given: &Given, query: &Query) -> Option<Remedy> {
    let label = match given {
        Given::Dead(Dead::Ignore) => "Solve without that rule",
        Given::Intend(_) => "Look for versions that keep this solution",
        _ => "Solve under that rule",
    };
    let mut draft = Draft::new(query.partial_entry()?, query.letters());
    draft.replace(given, query.letters());
    Some(Remedy { label: label.to_string(), query: query.with_draft(&draft) })
}

fn longer_lists(answer: &Answer, query: &Query) -> Option<Notice> {
    /// As in the page's settings.
    const LONGEST: usize = 1000;
    let is_at_max =
        |cut: &Cut| matches!(cut, Cut::MaxColorings | Cut::MaxLastMoves | Cut::MaxSolutions);
    let mut longer = query.clone();
    longer.max = LONGEST.min(query.max * 5);
    let has_more = answer.solution.cuts.iter().any(is_at_max)
        || answer.solution.variations.as_ref().is_some_and(|it| it.sound.len() > query.max);
    (longer.max > query.max && has_more).then(|| {
        let remedy = Remedy { label: format!("List up to {}", longer.max), query: longer };
        Notice::from(format!("A list is cut after {}, as set under Settings.", query.max))
            .with([remedy])
    })
}
