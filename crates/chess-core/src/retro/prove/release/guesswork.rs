//! What makes the search of a release unsound.
//!
//! It abandons a line that one walk could not follow, though another might have. And a race for tempi
//! meets thousands of nodes that differ only in how far their pawns have come. A pawn who is further
//! back seldom makes a past easier, so a test that failed once is taken to fail there too.
//! That finishes 4 more hard positions in 100.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::retro::algo::fingerprint;
use crate::retro::analysis::Likeness;
use crate::retro::refute::{Guesses, RuleTest, TempoSearch};

#[derive(Default)]
pub(super) struct Guesswork {
    abandoned: FxHashSet<u32>,
    /// By their numbers.
    signatures: Vec<Likeness>,
    /// By a hash of a test and of all in a signature but the pawns' heights, the signatures that failed.
    failures: FxHashMap<u64, Vec<usize>>,
}

impl Guesswork {
    fn key(&self, test: RuleTest, signature: usize) -> u64 {
        let likeness = &self.signatures[signature];
        // It matters which pawns are above and below the one who comes back to their file.
        let place = match test {
            RuleTest::Retraction(mv) => likeness.pawns_below(mv.from()),
            RuleTest::History => 0,
        };
        fingerprint((test, place, likeness.family))
    }
}

impl Guesses for Guesswork {
    fn size(&self) -> usize {
        40 * self.signatures.len() + 90 * self.failures.len()
    }

    fn add_signature(&mut self, likeness: impl FnOnce() -> Likeness) {
        self.signatures.push(likeness());
    }

    fn note_failure(&mut self, test: RuleTest, signature: usize) {
        self.failures.entry(self.key(test, signature)).or_default().push(signature);
    }

    fn expects_failure(&self, test: RuleTest, signature: usize) -> bool {
        let mut failures = self.failures.get(&self.key(test, signature)).into_iter().flatten();
        failures.any(|&other| self.signatures[other].is_ahead_of(&self.signatures[signature]))
    }

    fn is_abandoned(&self, visit: u32) -> bool {
        self.abandoned.contains(&visit)
    }
}

/// Gives up a visit at which a line has failed, and all that were reached through it.
pub(super) fn abandon(search: &mut TempoSearch<Guesswork>, visit: u32) {
    search.guesses().abandoned.insert(visit);
    for later in visit..search.visit_count() {
        let (link, guesses) = (search.visit(later).link, search.guesses());
        if link.is_some_and(|(parent, _)| guesses.is_abandoned(parent)) {
            guesses.abandoned.insert(later);
        }
    }
}
