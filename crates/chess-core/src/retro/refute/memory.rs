//! The searches for histories that were made already. Thousands of positions may share one.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::parity::Parity;
use crate::Color;
use crate::retro::analysis::{Impasse, Inventory};
use crate::retro::work::{Finding, Halt, Limit};

#[derive(Clone, Copy)]
pub(super) enum Fault {
    NoHistory(Impasse),
    /// This side cannot be to move.
    WrongParity(Color),
}

pub(super) type Question = (Inventory, Option<Parity>);
/// The finding, with the steps that it took or gave up after.
pub(super) type Answer = (Finding<(), Fault>, u64);

#[derive(Default)]
pub(super) struct Memory(Mutex<FxHashMap<Question, Answer>>);

impl Memory {
    /// About 40 MB.
    const CAPACITY: usize = 50_000;

    /// What a search within `steps` finds. The answer never depends on who asked before.
    pub fn recall(&self, question: &Question, steps: u64) -> Option<Answer> {
        match *self.0.lock().ok()?.get(question)? {
            (_, spent) if spent > steps => Some((Err(Limit::Steps.into()), steps + 1)),
            (Err(Halt::GaveUp(_)), _) => None,
            answer => Some(answer),
        }
    }

    pub fn store(&self, question: Question, answer: Answer) {
        if let Ok(mut answers) = self.0.lock() {
            if answers.len() >= Memory::CAPACITY {
                answers.clear();
            }
            answers.insert(question, answer);
        }
    }
}
