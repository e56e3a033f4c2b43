//! The retractions that wait to be followed within one stage.
//!
//! Most moves have nothing to do with what holds a stage up, and their combinations would drown a
//! best-first search. So two queues take turns. The first is for states that are the best so far
//! with their *snag*, the arrangement of the men around one who has not done his duty: it solves
//! that sliding puzzle as if the rest of the board were not there. The others drop to the second,
//! where a state has to wait unless it is the best so far to have some actor on some square. That
//! one brings help from afar.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::state::State;
use super::weights::walking::{LOCAL_TURNS, STALE};
use crate::Move;

/// A move to take back from the visited state with this index.
pub(super) type Link = (u32, Move);

/// A link that waits. Of equals, the latest comes first.
#[derive(Clone, Copy)]
struct Lead {
    cost: i16,
    /// Whether the cost includes [`STALE`].
    is_stale: bool,
    snag: u32,
    link: Link,
}

#[derive(Default)]
pub(super) struct Frontier {
    leads: Vec<Lead>,
    /// Each lead's cost and its place in `leads`.
    local: BinaryHeap<(Reverse<i16>, u32)>,
    general: BinaryHeap<(Reverse<i16>, u32)>,
    local_turns: u8,
    /// By snag, the least cost so far.
    snags: FxHashMap<u32, i16>,
    /// By actor, square and turn, the least cost so far. Empty until the second queue is needed.
    records: Vec<[[i16; 2]; 64]>,
    least_cost: Option<i16>,
    /// How many turns the second queue has had since the least cost fell.
    pub idle: usize,
}

impl Frontier {
    pub fn is_empty(&self) -> bool {
        self.local.is_empty() && self.general.is_empty()
    }

    pub fn push(&mut self, link: Link, cost: i32, snag: u32) {
        self.local.push((Reverse(cost as i16), self.leads.len() as u32));
        self.leads.push(Lead { cost: cost as i16, is_stale: false, snag, link });
    }

    /// The most promising link of which `follow` makes a state, with that state.
    pub fn pop(&mut self, follow: impl Fn(Link) -> Option<State>) -> Option<(State, Link)> {
        let is_local = self.local_turns < LOCAL_TURNS;
        let (state, lead) = (if is_local { self.pop_local(&follow) } else { None })
            .or_else(|| self.pop_general(&follow))
            .or_else(|| self.pop_local(&follow))
            .or_else(|| self.pop_general(&follow))?;
        if self.least_cost.is_none_or(|least| lead.cost < least) {
            (self.least_cost, self.idle, self.local_turns) = (Some(lead.cost), 0, 0);
        }
        Some((state, lead.link))
    }

    fn pop_local(&mut self, follow: impl Fn(Link) -> Option<State>) -> Option<(State, Lead)> {
        loop {
            let entry @ (_, index) = self.local.pop()?;
            let lead = self.leads[index as usize];
            if self.snags.get(&lead.snag).is_some_and(|&record| record <= lead.cost) {
                self.general.push(entry);
            } else if let Some(state) = follow(lead.link) {
                self.snags.insert(lead.snag, lead.cost);
                self.local_turns = LOCAL_TURNS.min(self.local_turns + 1);
                return Some((state, lead));
            }
        }
    }

    fn pop_general(&mut self, follow: impl Fn(Link) -> Option<State>) -> Option<(State, Lead)> {
        loop {
            let (_, index) = self.general.pop()?;
            let lead = self.leads[index as usize];
            let Some(state) = follow(lead.link) else { continue };
            if lead.is_stale || self.is_novel(&state, lead.cost) {
                (self.local_turns, self.idle) = (0, self.idle + 1);
                return Some((state, lead));
            }
            let cost = lead.cost + STALE as i16;
            self.leads[index as usize] = Lead { cost, is_stale: true, ..lead };
            self.general.push((Reverse(cost), index));
        }
    }

    fn is_novel(&mut self, state: &State, cost: i16) -> bool {
        self.records.resize(state.places.len(), [[i16::MAX; 2]; 64]);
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
