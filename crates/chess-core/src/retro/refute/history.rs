//! No history, no game.
//!
//! `analysis/history` says why every game has a capture history. This rule looks for one
//! that parity allows, and remembers the answer, which thousands of positions may share.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::parity::Parity;
use crate::retro::analysis::{Facts, Inventory};
use crate::retro::model::{Obstacle, Reason};
use crate::retro::work::{Effort, Finding, Halt, Limit, counted};
use crate::{ByColor, Color};

#[derive(Clone, Copy)]
enum Fault {
    NoHistory(Obstacle),
    WrongParity,
}

/// Searches already made, each with the steps that it took or gave up after.
#[derive(Default)]
pub(super) struct Memory(Mutex<FxHashMap<Question, Answer>>);

type Question = (Inventory, Option<Parity>);
type Answer = (Finding<(), Fault>, u64);

impl Memory {
    /// About 100 MB.
    const CAPACITY: usize = 1 << 17;

    /// What a search within `steps` finds. The answer never depends on who asked before.
    fn recall(&self, question: &Question, steps: u64) -> Option<Answer> {
        match *self.0.lock().ok()?.get(question)? {
            (_, spent) if spent > steps => Some((Err(Limit::Steps.into()), steps + 1)),
            (Err(Halt::GaveUp(_)), _) => None,
            answer => Some(answer),
        }
    }

    fn store(&self, question: Question, answer: Answer) {
        if let Ok(mut answers) = self.0.lock() {
            if answers.len() >= Memory::CAPACITY {
                answers.clear();
            }
            answers.insert(question, answer);
        }
    }
}

/// The finding within `steps`, and how many of them it took. All colors must be known.
pub(super) fn test(facts: &Facts, turn: Color, steps: u64, context: &Context) -> (Finding, u64) {
    let question = (Inventory::new(facts), Parity::find(facts, turn));
    let (finding, spent) = context.histories.recall(&question, steps).unwrap_or_else(|| {
        let answer = search(&question, steps, context);
        context.histories.store(question.clone(), answer);
        answer
    });
    let reason = |fault| match fault {
        Fault::WrongParity => Reason::Parity { turn },
        Fault::NoHistory(obstacle) => Reason::History {
            lost: ByColor::from_fn(|color| facts.lost(color)),
            promoted: ByColor::from_fn(|color| question.0.promoted(color)),
            out_of_reach: facts.out_of_reach[Color::White] | facts.out_of_reach[Color::Black],
            obstacle,
        },
    };
    (finding.map_err(|halt| halt.map(reason)), spent.min(steps))
}

fn search((inventory, parity): &Question, steps: u64, context: &Context) -> Answer {
    let mut effort = Effort::new(steps, context.deadline);
    let mut has_history = false;
    let found = inventory.search(&mut effort, &mut |plan| {
        has_history = true;
        parity.is_none_or(|parity| parity.allows(plan))
    });
    let fault =
        |obstacle| if has_history { Fault::WrongParity } else { Fault::NoHistory(obstacle) };
    let rule = if has_history && parity.is_some() { "parity" } else { "history" };
    (counted(rule, found.map(drop).map_err(|halt| halt.map(fault))), effort.spent())
}
