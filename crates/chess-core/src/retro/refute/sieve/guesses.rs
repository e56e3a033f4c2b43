//! Where a sieve may go by a guess instead of a test. The prover's does, and the refuter's cannot.

use crate::Move;
use crate::retro::analysis::{Likeness, Sketch};
use crate::retro::model::Node;
use crate::retro::work::Effort;

/// What the sieve tests for all nodes with one outline.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Test {
    /// Whether the pawns have a history.
    History,
    /// Whether this move of a pawn can be taken back.
    Retraction(Move),
}

/// Each method's default makes no guess.
pub(crate) trait Guesses: Default {
    /// Roughly the bytes that it takes.
    fn size(&self) -> usize {
        0
    }

    /// Learns of the outline with the next number.
    fn add_outline(&mut self, _likeness: impl FnOnce() -> Likeness) {}

    /// Whether a test would fail, if it guesses at all.
    fn fails(&self, _test: Test, _outline: usize) -> Option<bool> {
        None
    }

    /// Whether to take a test as passed.
    fn trusts(&mut self, _test: Test, _outline: usize) -> bool {
        false
    }

    /// Learns what a test has found.
    fn note(&mut self, _test: Test, _outline: usize, _has_passed: bool) {}

    /// Whether to drop a sketch for a fault of one of its nodes, which others may not have.
    fn rejects(&mut self, _sketch: &Sketch, _sample: (&Node, usize), _effort: &mut Effort) -> bool {
        false
    }
}

/// What a sieve with these refutes is illegal.
#[derive(Default)]
pub(crate) struct NoGuesses;

impl Guesses for NoGuesses {}
