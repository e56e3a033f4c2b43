//! A move as a retraction tells it.

use crate::{Color, Move, Position};

/// A move that was taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMove {
    /// The move.
    pub mv: Move,
    /// Who made it.
    pub mover: Color,
    /// What it did to the other king.
    pub check: Option<Check>,
}

/// An attack on a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// It can be answered.
    Plain,
    /// It cannot.
    Mate,
}

impl Check {
    /// The check that the side to move is in.
    pub(crate) fn of(position: &Position) -> Option<Check> {
        let kind = || if position.is_checkmate() { Check::Mate } else { Check::Plain };
        position.is_check().then(kind)
    }
}
