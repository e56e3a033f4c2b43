//! Guesses at what the rules will say, from nodes that differ only in how far their pawns have come.
//!
//! A race for tempi meets thousands of those, and testing each would take four fifths of its time.
//! A pawn who is further back only makes a past harder, so what failed once is taken to fail again.
//! What passed is trusted, and tested ever more rarely. Only the prover may go by guesses.

use rustc_hash::FxHashMap;

use crate::Move;
use crate::retro::algo::fingerprint;
use crate::retro::analysis::Likeness;

#[derive(Clone, Copy, Hash)]
pub(super) enum Question {
    History,
    /// With a number for which men the pawns shut in.
    Doors(u64),
    /// Whether this move of a pawn can be taken back.
    Retraction(Move),
}

#[derive(Default)]
pub(super) struct Precedents {
    /// By the number of each outline.
    outlines: Vec<Likeness>,
    /// By a number for a question and a family of outlines.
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

impl Precedents {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        40 * self.outlines.len() + 90 * self.records.len()
    }

    pub fn add_outline(&mut self, likeness: Likeness) {
        self.outlines.push(likeness);
    }

    pub fn fails(&self, question: Question, outline: usize) -> bool {
        let is_ahead =
            |&other: &u32| self.outlines[other as usize].is_ahead_of(&self.outlines[outline]);
        let record = self.records.get(&self.key(question, outline));
        record.is_some_and(|record| record.failures.iter().any(is_ahead))
    }

    pub fn trusts(&mut self, question: Question, outline: usize) -> bool {
        let record = self.records.get_mut(&self.key(question, outline));
        record.filter(|record| record.has_passed).is_some_and(|record| {
            record.askings += 1;
            !(record.askings + 2).is_power_of_two()
        })
    }

    pub fn note(&mut self, question: Question, outline: usize, has_passed: bool) {
        let record = self.records.entry(self.key(question, outline)).or_default();
        record.has_passed |= has_passed;
        if !has_passed {
            record.failures.push(outline as u32);
            record.askings = 0;
        }
    }

    fn key(&self, question: Question, outline: usize) -> u64 {
        let likeness = &self.outlines[outline];
        // It matters which pawns are above and below the one who comes back to their file.
        let place = match question {
            Question::Retraction(mv) => likeness.pawns_below(mv.from()),
            Question::History | Question::Doors(_) => 0,
        };
        fingerprint((question, place, likeness.family))
    }
}
