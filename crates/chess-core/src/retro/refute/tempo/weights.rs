//! The numbers that order a search. They can change whether it gets somewhere in its steps, but
//! never make a refutation wrong.
//!
//! A job costs what the events on its path do, plus a heuristic, plus penalties for sameness. The
//! percentages are the steps that hard positions take more without a term.

use super::open_list::TRAITS;
use crate::retro::analysis::FREEDOM;

/// The path cost of a pawn's step or an unpromotion.
pub(super) const PAWN_STEP: u16 = 1;
pub(super) const UNCAPTURE: u16 = 2;
/// Unless at most two men are caged, who may be just that king and rook. With this cost there too, one
/// published castling problem takes twenty times as long.
pub(super) const UNCASTLING: u16 = 8;
/// So much more for a pawn's move over two squares from every caged man, once both sides can wait.
/// Of 552 composed positions it decides 9 more and loses 2; the others take 4% more steps.
pub(super) const FAR_PAWN: u16 = 2;

/// What the prover varies from one search to the next.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// How many squares a man must be able to get to, to count as free.
    pub freedom: usize,
    /// Whether the free men float. If not, each state is one node.
    pub is_abstract: bool,
    /// The heuristic: so much for each caged man (6%).
    pub caged: u32,
    /// The penalties of [novelty](super::novelty), for its two counts of men.
    pub staleness: [u16; 2],
    /// The same for its arrangements. They and the lighter first count of men save a quarter of the
    /// steps on the positions that are hardest without them, and little on others.
    pub arrangements: u16,
    /// The penalties of the [open list](super::open_list), for each doubling of the work spent on one
    /// bucket (5%); and on one material (5%), one count of caged men and of sides without a free man
    /// (4%), one set of pawn files (13%) and one way to room (14%).
    pub rates: (u32, [u32; TRAITS]),
}

impl Weights {
    pub const PLAIN: Weights = Weights {
        freedom: FREEDOM,
        is_abstract: true,
        caged: 4,
        staleness: [2, 2],
        arrangements: 4,
        rates: (0, [1, 1, 4, 3]),
    };

    /// Where few men are caged, their arrangements tell little.
    pub const FEW_CAGED: Weights = Weights { staleness: [4, 2], arrangements: 0, ..Weights::PLAIN };

    /// How many squares a man must be able to get to, to roam.
    pub(super) fn roaming(&self) -> usize {
        if self.is_abstract { self.freedom } else { usize::MAX }
    }
}
