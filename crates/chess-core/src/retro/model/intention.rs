//! The solution that a composer has in mind.

use super::MovePattern;
use crate::Board;

/// As much of a solution as it takes to tell it from the cooks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Intention {
    /// Some or all men in their colors, the missing ones too.
    pub men: Board,
    /// Its first moves: those that are taken back, newest first, and then the key or the play.
    pub moves: Vec<MovePattern>,
}
