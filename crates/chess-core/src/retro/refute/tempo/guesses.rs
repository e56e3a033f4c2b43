//! The two places where a search may go by a guess. The prover's does. The refuter's has
//! [`NoGuesses`], and only a search of that type can be turned into a reason.

use crate::Move;
use crate::retro::analysis::Likeness;

/// What the rules test once for all nodes with one signature.
#[derive(Clone, Copy, Hash)]
pub(crate) enum RuleTest {
    /// Whether the pawns have a history.
    History,
    /// Whether this move of a pawn can be taken back.
    Retraction(Move),
}

/// Each method's default guesses nothing and leaves nothing out.
pub(crate) trait Guesses: Default {
    /// Roughly the bytes that it takes.
    fn size(&self) -> usize {
        0
    }

    /// Learns of the signature with the next number.
    fn add_signature(&mut self, _likeness: impl FnOnce() -> Likeness) {}

    /// Learns that a test has failed.
    fn note_failure(&mut self, _test: RuleTest, _signature: usize) {}

    /// Whether to take a test as failed without making it.
    fn expects_failure(&self, _test: RuleTest, _signature: usize) -> bool {
        false
    }

    /// Whether nothing more is to be done from the state with this number in the graph.
    fn is_abandoned(&self, _visit: u32) -> bool {
        false
    }
}

#[derive(Default)]
pub(crate) struct NoGuesses;

impl Guesses for NoGuesses {}
