//! Guesses at what the rules will say, from nodes that differ only in how far their pawns have come.
//!
//! A race for tempi meets thousands of those, and testing each would take four fifths of its time.
//! A pawn who is further back only makes a past harder, so what failed once is taken to fail again.
//! What passed is trusted, and tested ever more rarely.

use rustc_hash::FxHashMap;

use crate::retro::algo::fingerprint;
use crate::retro::analysis::{Facts, Inventory, Likeness, Sketch};
use crate::retro::model::Node;
use crate::retro::refute::{Guesses, Test, lacks_history};
use crate::retro::work::Effort;

#[derive(Clone, Copy, Hash)]
enum Subject {
    Sieve(Test),
    /// Whether the officers get past the pawns, with a number for which of them are shut in.
    Doors(u64),
}

#[derive(Default)]
pub(super) struct Precedents {
    /// By the number of each outline.
    outlines: Vec<Likeness>,
    /// By a number for a subject and a family of outlines.
    records: FxHashMap<u64, Record>,
}

#[derive(Default)]
struct Record {
    /// The outlines that failed.
    failures: Vec<u32>,
    has_passed: bool,
    /// How often it was asked for its trust since the last failure.
    askings: u32,
}

impl Guesses for Precedents {
    fn size(&self) -> usize {
        40 * self.outlines.len() + 90 * self.records.len()
    }

    fn add_outline(&mut self, likeness: impl FnOnce() -> Likeness) {
        self.outlines.push(likeness());
    }

    fn fails(&self, test: Test, outline: usize) -> Option<bool> {
        Some(self.has_failed(Subject::Sieve(test), outline))
    }

    fn trusts(&mut self, test: Test, outline: usize) -> bool {
        self.is_trusted(Subject::Sieve(test), outline)
    }

    fn note(&mut self, test: Test, outline: usize, has_passed: bool) {
        self.record(Subject::Sieve(test), outline, has_passed);
    }

    fn rejects(
        &mut self,
        sketch: &Sketch,
        (node, outline): (&Node, usize),
        effort: &mut Effort,
    ) -> bool {
        let Some(doors) = sketch.places().map(Subject::Doors) else { return false };
        if self.has_failed(doors, outline) {
            return true;
        }
        if self.is_trusted(doors, outline) {
            return false;
        }
        let opens = Facts::deduce(&node.to_problem())
            .is_ok_and(|facts| !lacks_history(&Inventory::with_doors(&facts), effort));
        self.record(doors, outline, opens);
        !opens
    }
}

impl Precedents {
    fn has_failed(&self, subject: Subject, outline: usize) -> bool {
        let is_ahead =
            |&other: &u32| self.outlines[other as usize].is_ahead_of(&self.outlines[outline]);
        let record = self.records.get(&self.key(subject, outline));
        record.is_some_and(|record| record.failures.iter().any(is_ahead))
    }

    fn is_trusted(&mut self, subject: Subject, outline: usize) -> bool {
        let record = self.records.get_mut(&self.key(subject, outline));
        record.filter(|record| record.has_passed).is_some_and(|record| {
            record.askings += 1;
            !(record.askings + 2).is_power_of_two()
        })
    }

    fn record(&mut self, subject: Subject, outline: usize, has_passed: bool) {
        let record = self.records.entry(self.key(subject, outline)).or_default();
        record.has_passed |= has_passed;
        if !has_passed {
            record.failures.push(outline as u32);
            record.askings = 0;
        }
    }

    fn key(&self, subject: Subject, outline: usize) -> u64 {
        let likeness = &self.outlines[outline];
        // It matters which pawns are above and below the one who comes back to their file.
        let place = match subject {
            Subject::Sieve(Test::Retraction(mv)) => likeness.pawns_below(mv.from()),
            Subject::Sieve(Test::History) | Subject::Doors(_) => 0,
        };
        fingerprint((subject, place, likeness.family))
    }
}
