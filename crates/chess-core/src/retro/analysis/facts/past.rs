//! What each origin would cost a man, and the cheapest way to give all men one.

use crate::retro::algo::assignment;
use crate::retro::algo::assignment::Ties;
use crate::retro::model::array::slot;
use crate::{Square, SquareSet};

/// More captures than any game has.
const NEVER: u8 = 99;

/// For each of a side's sixteen origins, the fewest captures that one man made as a pawn if he
/// started there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Past([u8; 16]);

impl Past {
    pub fn new(costs: impl IntoIterator<Item = (Square, usize)>) -> Past {
        let mut past = Past([NEVER; 16]);
        for (origin, captures) in costs {
            past.0[slot(origin)] = captures as u8;
        }
        past
    }

    /// This past, with every other origin ruled out.
    pub fn only(&self, origin: Square) -> Past {
        Past::new([(origin, usize::from(self.0[slot(origin)]))])
    }

    /// This past, with these origins ruled out.
    pub fn without(mut self, origins: SquareSet) -> Past {
        origins.into_iter().for_each(|origin| self.0[slot(origin)] = NEVER);
        self
    }

    /// The past of a man who is either this one or `other`.
    pub fn or(self, other: Past) -> Past {
        Past(std::array::from_fn(|slot| self.0[slot].min(other.0[slot])))
    }

    /// Whether every origin of `other` is possible here too, and costs no more.
    pub fn is_as_easy_as(&self, other: &Past) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own <= other)
    }
}

/// Each man's captures when all have origins of their own and their sum is least; `None` if there
/// are not enough origins.
pub(crate) fn cheapest(men: &[Past]) -> Option<[usize; 16]> {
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

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn cheapest_agrees_with_trying_every_assignment() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut cost = |slot| if slot < 6 && rng.bool() { rng.u8(..7) } else { NEVER };
            let men: Vec<Past> = (0..5).map(|_| Past(std::array::from_fn(&mut cost))).collect();
            let total = |slots: Vec<usize>| {
                men.iter().zip(slots).map(|(man, slot)| usize::from(man.0[slot])).sum()
            };
            let least =
                (0..6).permutations(5).map(total).filter(|&sum: &usize| sum < NEVER.into()).min();
            assert_eq!(cheapest(&men).map(|captures| captures.iter().sum()), least);
        }
    }
}
