//! The searches for histories that were made already. Thousands of positions may share one.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::parity::Parity;
use crate::Color;
use crate::retro::analysis::{FurthestFailure, Inventory};
use crate::retro::work::{Deadline, Finding, Halt, Limit};

/// What a search that refutes has shown.
#[derive(Clone, Copy)]
pub(super) enum NoHistory {
    /// There is none, whoever is to move.
    AtAll(FurthestFailure),
    /// By parity, none leaves this side to move.
    WithTurn(Color),
}

pub(super) type HistoryKey = (Inventory, Option<Parity>);
/// The finding, with the steps that it took or gave up after.
pub(super) type CountedFinding = (Finding<(), NoHistory>, u64);

#[derive(Default)]
pub(super) struct HistoryCache(Mutex<FxHashMap<HistoryKey, CountedFinding>>);

/// What a search for a history takes from its context.
#[derive(Clone, Copy)]
pub(crate) struct Histories<'a> {
    pub(super) cache: &'a HistoryCache,
    pub(super) deadline: Deadline<'a>,
}

impl HistoryCache {
    /// About 40 MB.
    const CAPACITY: usize = 50_000;

    /// What a search within `steps` finds. The result never depends on who asked before.
    pub fn get(&self, key: &HistoryKey, steps: u64) -> Option<CountedFinding> {
        match *self.0.lock().ok()?.get(key)? {
            (_, spent) if spent > steps => Some((Err(Limit::Steps.into()), steps + 1)),
            (Err(Halt::GaveUp(_)), _) => None,
            found => Some(found),
        }
    }

    pub fn store(&self, key: HistoryKey, found: CountedFinding) {
        if let Ok(mut findings) = self.0.lock() {
            if findings.len() >= HistoryCache::CAPACITY {
                findings.clear();
            }
            findings.insert(key, found);
        }
    }
}
