//! What searches from related nodes have found, for each to build on.

use super::shelf::Shelf;
use crate::retro::refute::sieve::{Guesses, NoGuesses, Sieve};

#[derive(Default)]
pub(crate) struct Lore<G = NoGuesses> {
    pub(super) sieve: Sieve<G>,
    /// Sketches without a legal node.
    pub(super) dead: Shelf<()>,
    /// How many were ever added.
    pub(super) dead_count: usize,
    pub(super) has_no_heirs: bool,
}

impl<G: Guesses> Lore<G> {
    /// Lore that no further search will read, so that none need be gathered.
    pub fn for_one_search() -> Lore<G> {
        Lore { has_no_heirs: true, ..Lore::default() }
    }

    /// Roughly the bytes that it takes.
    pub(super) fn size(&self) -> usize {
        self.sieve.size() + 300 * self.dead_count
    }

    /// Forgets all, if it would leave a search too little memory.
    pub fn keep_small(&mut self) {
        const MOST_BYTES: usize = 50 << 20;
        if self.size() > MOST_BYTES {
            *self = Lore::default();
        }
    }
}
