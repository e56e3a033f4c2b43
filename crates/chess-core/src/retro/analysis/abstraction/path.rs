//! The path of a quiet move that a roaming man takes back.
//!
//! All other men stand still meanwhile, so none is on a square that he leaves, crosses or lands on.
//! Hence he comes only from squares with a path that the fixed men leave clear, and no floating man
//! is on a square that all those paths need. That tells most once a screen has been chosen: of two men
//! on one file, the hinder one cannot be the first to get to its end. Together with fixing the men who
//! must check, and keeping screens from spreading, it leaves 31 of 552 composed positions undecided in
//! 120 million steps instead of 50.

use super::{AbstractMan, AbstractState};
use crate::retro::algo::moves;
use crate::{SquareSet, attacks};

/// What is known of that move in the state before it.
#[derive(Clone, Copy)]
pub(super) struct MovePath {
    pub man: usize,
    /// His domain after the move.
    pub ends: SquareSet,
}

impl MovePath {
    /// Some man with the smaller domain that it leaves him, which may be empty.
    pub fn narrows(self, before: &AbstractState) -> Option<(usize, SquareSet)> {
        let (AbstractMan { piece, domain }, fixed) =
            (before.men[self.man], before.board().occupied());
        let ends = self.ends - fixed;
        let starts = domain & moves(piece.role(), ends, !fixed | domain);
        if starts != domain {
            return Some((self.man, starts));
        }
        let mut needed = SquareSet::ALL;
        for from in starts {
            for to in attacks::of(piece, from, fixed) & ends {
                needed &= attacks::between(from, to).with(from).with(to);
                needed.first()?;
            }
        }
        let mut others = before.floating().filter(|&(number, _)| number != self.man);
        let (number, man) = others.find(|(_, man)| man.domain.intersects(needed))?;
        Some((number, man.domain - needed))
    }
}
