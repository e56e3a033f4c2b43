//! The forward play that a problem asks for.

use super::Given;

/// How the side to move has to bring about a mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stipulation {
    /// See [`Given::MateIn`].
    MateIn(u8),
    /// See [`Given::Helpmate`].
    Helpmate {
        /// Twice the N of "helpmate in N".
        single_moves: u8,
    },
}

impl Stipulation {
    /// The length of its longest line.
    pub fn single_moves(self) -> usize {
        match self {
            Stipulation::MateIn(moves) => (2 * usize::from(moves)).saturating_sub(1),
            Stipulation::Helpmate { single_moves } => single_moves.into(),
        }
    }

    /// Whether both sides play for the mate.
    pub fn is_helpmate(self) -> bool {
        matches!(self, Stipulation::Helpmate { .. })
    }
}

impl From<Stipulation> for Given {
    fn from(stipulation: Stipulation) -> Given {
        match stipulation {
            Stipulation::MateIn(moves) => Given::MateIn(moves),
            Stipulation::Helpmate { single_moves } => Given::Helpmate { single_moves },
        }
    }
}
