//! What a search has learnt about where not to look first.

use rustc_hash::FxHashMap;

use crate::retro::algo::fingerprint;
use crate::retro::analysis::Action;
use crate::{Piece, Role, SquareSet};

#[derive(Default)]
pub(super) struct Hunches {
    /// By head count and move, how often the rules have lately refuted a pawn's retraction.
    failures: FxHashMap<u64, u32>,
    /// By head count and victim.
    graves: FxHashMap<(u64, Piece), Graves>,
}

/// The squares on which one kind of uncapture was refuted, and those on which it was not.
#[derive(Default)]
pub(super) struct Graves {
    failed: SquareSet,
    failed_again: SquareSet,
    passed: SquareSet,
}

impl Graves {
    pub fn unlikely(&self) -> SquareSet {
        self.failed_again - self.passed
    }

    pub fn note(&mut self, failed: SquareSet, passed: SquareSet) {
        self.failed_again |= self.failed & failed;
        self.failed |= failed;
        self.passed |= passed;
    }
}

impl Hunches {
    /// How many times the failures of such an action have doubled.
    pub fn failures(&self, head_count: u64, action: Action) -> u16 {
        let failures = kind(head_count, action).and_then(|kind| self.failures.get(&kind));
        failures.map_or(0, |failures| (1 + failures).ilog2() as u16)
    }

    pub fn note(&mut self, head_count: u64, action: Action, has_failed: bool) {
        if let Some(kind) = kind(head_count, action) {
            let failures = self.failures.entry(kind).or_default();
            *failures = if has_failed { *failures + 1 } else { *failures / 2 };
        }
    }

    pub fn graves(&mut self, head_count: u64, victim: Piece) -> &mut Graves {
        self.graves.entry((head_count, victim)).or_default()
    }
}

fn kind(head_count: u64, action: Action) -> Option<u64> {
    match action {
        Action::Exact(_, mv) if mv.role() == Role::Pawn => Some(fingerprint((head_count, mv))),
        Action::Exact(..) | Action::Roam(..) | Action::RoamFromPawn(..) => None,
    }
}
