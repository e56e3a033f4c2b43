//! What each origin would cost a man in pawn captures, and the cheapest way to give all men one.
//!
//! A pawn changes file only by capturing, and gains a rank with each capture. Every count of the
//! captures that pawns need starts from these costs.

use super::Terrain;
use crate::retro::algo::assignment::{self, Assignment, Ties};
use crate::retro::model::array::{self, slot};
use crate::{Color, File, Rank, Square, SquareSet};

/// More captures than any game has.
const NEVER: u8 = 99;

/// For each of a side's sixteen origins, the fewest captures that one man made as a pawn if he
/// started there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OriginCosts([u8; 16]);

impl OriginCosts {
    /// Those of a man who has no origin.
    pub const NONE: OriginCosts = OriginCosts([NEVER; 16]);

    pub fn new(costs: impl IntoIterator<Item = (Square, usize)>) -> OriginCosts {
        let mut own = OriginCosts::NONE;
        for (origin, captures) in costs {
            own.0[slot(origin)] = captures as u8;
        }
        own
    }

    /// Those of the pawn on `square`.
    pub fn of_pawn(color: Color, square: Square) -> OriginCosts {
        OriginCosts::new(File::ALL.into_iter().filter_map(|file| {
            let origin = array::square(color, file, Rank::Second);
            Some((origin, array::captures_between(color, file, square)?))
        }))
    }

    /// Those of a pawn who promotes on one of `squares`.
    pub fn of_promotion(terrain: &Terrain, color: Color, squares: SquareSet) -> OriginCosts {
        /// So many bring a pawn to the seventh rank.
        const MOST_CAPTURES: u8 = 5;
        let approaches = terrain.promotion_approaches(color);
        let behind = |files: i8| squares.shifted(files, -color.forward()) & approaches;
        let widen = |squares: SquareSet| squares | squares.shifted(-1, 0) | squares.shifted(1, 0);
        // The seventh-rank squares of the files from which he gets there, by a last step or capture.
        let (mut by_step, mut by_capture) = (behind(0), behind(-1) | behind(1));
        let (mut own, mut priced) = (OriginCosts::NONE, SquareSet::EMPTY);
        for captures in 0..=MOST_CAPTURES {
            for (files, cost) in [(by_step, captures), (by_capture, captures + 1)] {
                for square in files - priced {
                    own.0[slot(array::square(color, square.file(), Rank::Second))] = cost;
                }
                priced |= files;
            }
            (by_step, by_capture) = (widen(by_step), widen(by_capture));
        }
        own
    }

    /// `None` if he cannot have started there.
    pub fn get(&self, origin: Square) -> Option<usize> {
        Some(self.0[slot(origin)]).filter(|&cost| cost < NEVER).map(usize::from)
    }

    /// The squares on which he can have started as a pawn.
    pub fn pawn_origins(&self, color: Color) -> SquareSet {
        array::rank(color, Rank::Second).into_iter().filter(|&it| self.get(it).is_some()).collect()
    }

    /// These costs, with every other origin ruled out.
    pub fn only(&self, origin: Square) -> OriginCosts {
        OriginCosts::new([(origin, usize::from(self.0[slot(origin)]))])
    }

    /// These costs, with these origins ruled out.
    pub fn without(mut self, origins: SquareSet) -> OriginCosts {
        origins.into_iter().for_each(|origin| self.0[slot(origin)] = NEVER);
        self
    }

    /// The costs of a man who is either this one or `other`.
    pub fn or(self, other: OriginCosts) -> OriginCosts {
        OriginCosts(std::array::from_fn(|slot| self.0[slot].min(other.0[slot])))
    }

    /// Whether every origin of `other` is possible here too, and costs no more.
    pub fn subsumes(&self, other: &OriginCosts) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own <= other)
    }
}

/// Each man's captures when all have origins of their own and their sum is least; `None` if there
/// are not enough origins.
pub(crate) fn cheapest(men: &[OriginCosts]) -> Option<[usize; 16]> {
    if men.len() > 16 {
        return None;
    }
    let cost = |man: usize, origin: usize| i32::from(men[man].0[origin]);
    let owners = assignment::cheapest((men.len(), 16), Ties::Unused, cost);
    let mut captures = [0; 16];
    for (origin, man) in (0..16).filter_map(|origin| Some((origin, owners[origin]?))) {
        captures[man] = usize::from(Some(men[man].0[origin]).filter(|&cost| cost < NEVER)?);
    }
    Some(captures)
}

/// For each of the last so many `pawns` among `men`, those of his origins that he has in some way to
/// give all men one with at most `budget` captures. There are at most 16 men.
pub(crate) fn affordable(
    men: &[OriginCosts],
    pawns: usize,
    color: Color,
    budget: usize,
) -> Vec<SquareSet> {
    let first = men.len() - pawns;
    let mut others = Assignment::new(16, Ties::Unused);
    (0..first).for_each(|man| others.enter(man, |man, origin| men[man].0[origin].into()));
    let (mut found, mut men) = (vec![SquareSet::EMPTY; pawns], men.to_vec());
    for pawn in 0..pawns {
        let own = men[first + pawn];
        for origin in own.pawn_origins(color) - found[pawn] {
            men[first + pawn] = own.only(origin);
            let (mut all, cost) =
                (others, |man: usize, origin: usize| i32::from(men[man].0[origin]));
            (first..men.len()).for_each(|man| all.enter(man, cost));
            let owners = all.rows();
            let captures: i32 =
                (0..16).filter_map(|origin| Some(cost(owners[origin]?, origin))).sum();
            // One way to hand out the origins speaks for all the pawns.
            for origin in
                array::rank(color, Rank::Second).into_iter().filter(|_| captures <= budget as i32)
            {
                if let Some(owner) = owners[slot(origin)].and_then(|man| man.checked_sub(first)) {
                    found[owner] = found[owner].with(origin);
                }
            }
        }
        men[first + pawn] = own;
    }
    found
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn cheapest_agrees_with_trying_every_assignment() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut cost = |slot| if slot < 6 && rng.bool() { rng.u8(..7) } else { NEVER };
            let men: Vec<OriginCosts> =
                (0..5).map(|_| OriginCosts(std::array::from_fn(&mut cost))).collect();
            let total = |slots: Vec<usize>| {
                men.iter().zip(slots).map(|(man, slot)| usize::from(man.0[slot])).sum()
            };
            let least =
                (0..6).permutations(5).map(total).filter(|&sum: &usize| sum < NEVER.into()).min();
            assert_eq!(cheapest(&men).map(|captures| captures.iter().sum()), least);
        }
    }
}
