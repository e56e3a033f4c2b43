//! The retractions that wait to be followed within one stage.
//!
//! Most moves have nothing to do with what holds a stage up, and their combinations would drown a
//! best-first search. So a state waits its turn unless it is *novel*: the best so far to have some
//! actor on some square with that side to move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::state::State;
use super::weights::walking::STALE;
use crate::Move;

/// A move to take back from the visited state with this index.
pub(super) type Link = (usize, Move);

pub(super) struct Frontier {
    /// Each with its cost, and whether that includes [`STALE`]. Of equals, the latest comes first.
    leads: BinaryHeap<(Reverse<i16>, Link, bool)>,
    /// By actor, square and turn, the least cost so far.
    records: Vec<[[i16; 2]; 64]>,
    least_cost: i16,
    /// How many states in a row have not lowered the least cost.
    pub idle: usize,
}

impl Frontier {
    pub fn new() -> Frontier {
        let records = vec![[[i16::MAX; 2]; 64]; 32];
        Frontier { leads: BinaryHeap::new(), records, least_cost: i16::MAX, idle: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.leads.is_empty()
    }

    pub fn push(&mut self, link: Link, cost: i32) {
        self.leads.push((Reverse(cost as i16), link, false));
    }

    /// The most promising link, with the state that `follow` makes of it.
    pub fn pop(&mut self, follow: impl Fn(Link) -> Option<State>) -> Option<(State, Link)> {
        loop {
            let (Reverse(cost), link, is_stale) = self.leads.pop()?;
            let state = follow(link)?;
            if is_stale || self.is_novel(&state, cost) {
                self.idle = if cost < self.least_cost { 0 } else { self.idle + 1 };
                self.least_cost = self.least_cost.min(cost);
                return Some((state, link));
            }
            self.leads.push((Reverse(cost + STALE), link, true));
        }
    }

    fn is_novel(&mut self, state: &State, cost: i16) -> bool {
        let mut is_novel = false;
        for (records, place) in self.records.iter_mut().zip(state.places) {
            let Some(square) = place else { continue };
            let record = &mut records[square.index()][state.node.turn as usize];
            is_novel |= cost < *record;
            *record = cost.min(*record);
        }
        is_novel
    }
}
