//! Which rules ran, and what they found. A soundness test shows nothing of a rule that it never
//! reaches, so it takes a census.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Finding, Halt};

thread_local! {
    /// `None` unless a census is being taken on this thread.
    static CENSUS: RefCell<Option<Census>> = const { RefCell::new(None) };
}

/// The findings of each rule, by its name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(pub BTreeMap<&'static str, Findings>);

/// How often a rule came to each finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// It had nothing against the node.
    pub passed: u64,
    /// It refuted the node.
    pub refuted: u64,
    /// It met a limit.
    pub gave_up: u64,
}

impl Census {
    /// Does `work`, and adds what the rules find meanwhile on this thread.
    pub fn take<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let outer = CENSUS.replace(Some(std::mem::take(self)));
        let result = work();
        *self = CENSUS.replace(outer).unwrap_or_default();
        result
    }
}

/// Hands on the finding of `rule`, and enters it in the census if one is being taken.
pub(crate) fn counted<T, R>(rule: &'static str, finding: Finding<T, R>) -> Finding<T, R> {
    CENSUS.with_borrow_mut(|census| {
        if let Some(Census(rules)) = census {
            let findings = rules.entry(rule).or_default();
            match finding {
                Ok(_) => findings.passed += 1,
                Err(Halt::Refuted(_)) => findings.refuted += 1,
                Err(Halt::GaveUp(_)) => findings.gave_up += 1,
            }
        }
    });
    finding
}
