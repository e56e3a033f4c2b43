//! The open list of one stage.
//!
//! Most moves have nothing to do with what holds a stage up, and their combinations would drown a
//! best-first search. So two queues take turns. The *local* one takes a state only if it is the best so
//! far with its [pattern](super::estimate): it solves that sliding puzzle as if the rest of the board
//! were not there. Other states drop to the *general* one, which brings help from afar. It prefers
//! novelty: a state is put off unless it is the best so far to have some man on some square.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::state::WalkState;
use crate::Move;

/// The turns of the local queue for each of the general one. It saves 16% on hard positions.
const LOCAL_TURNS: u8 = 3;
/// What a state loses by not being novel. That saves 13% on hard positions.
const STALE: i16 = 64;

/// A move to take back from the expanded state with this index.
pub(super) type Link = (u32, Move);

/// A link that waits. Of equals, the latest comes first.
#[derive(Clone, Copy)]
struct Waiting {
    cost: i16,
    /// Whether the cost includes [`STALE`].
    is_stale: bool,
    pattern: u32,
    link: Link,
}

#[derive(Default)]
pub(super) struct Queues {
    waiting: Vec<Waiting>,
    /// Each link's cost and its place in `waiting`.
    local: BinaryHeap<(Reverse<i16>, u32)>,
    general: BinaryHeap<(Reverse<i16>, u32)>,
    local_turns: u8,
    /// By pattern, the least cost so far.
    patterns: FxHashMap<u32, i16>,
    /// By man, square and turn, the least cost so far. Empty until the general queue is needed.
    records: Vec<[[i16; 2]; 64]>,
    least_cost: Option<i16>,
    /// How many turns the general queue has had since the least cost fell.
    pub idle: usize,
}

impl Queues {
    pub fn is_empty(&self) -> bool {
        self.local.is_empty() && self.general.is_empty()
    }

    pub fn push(&mut self, link: Link, (cost, pattern): (i32, u32)) {
        self.local.push((Reverse(cost as i16), self.waiting.len() as u32));
        self.waiting.push(Waiting { cost: cost as i16, is_stale: false, pattern, link });
    }

    /// The most promising link of which `follow` makes a state, with that state.
    pub fn pop(&mut self, follow: impl Fn(Link) -> Option<WalkState>) -> Option<(WalkState, Link)> {
        let is_local = self.local_turns < LOCAL_TURNS;
        let (state, it) = (if is_local { self.pop_local(&follow) } else { None })
            .or_else(|| self.pop_general(&follow))
            .or_else(|| self.pop_local(&follow))
            .or_else(|| self.pop_general(&follow))?;
        if self.least_cost.is_none_or(|least| it.cost < least) {
            (self.least_cost, self.idle, self.local_turns) = (Some(it.cost), 0, 0);
        }
        Some((state, it.link))
    }

    fn pop_local(
        &mut self,
        follow: impl Fn(Link) -> Option<WalkState>,
    ) -> Option<(WalkState, Waiting)> {
        loop {
            let entry @ (_, index) = self.local.pop()?;
            let it = self.waiting[index as usize];
            if self.patterns.get(&it.pattern).is_some_and(|&record| record <= it.cost) {
                self.general.push(entry);
            } else if let Some(state) = follow(it.link) {
                self.patterns.insert(it.pattern, it.cost);
                self.local_turns = LOCAL_TURNS.min(self.local_turns + 1);
                return Some((state, it));
            }
        }
    }

    fn pop_general(
        &mut self,
        follow: impl Fn(Link) -> Option<WalkState>,
    ) -> Option<(WalkState, Waiting)> {
        loop {
            let (_, index) = self.general.pop()?;
            let it = self.waiting[index as usize];
            let Some(state) = follow(it.link) else { continue };
            if it.is_stale || self.is_novel(&state, it.cost) {
                (self.local_turns, self.idle) = (0, self.idle + 1);
                return Some((state, it));
            }
            let cost = it.cost + STALE;
            self.waiting[index as usize] = Waiting { cost, is_stale: true, ..it };
            self.general.push((Reverse(cost), index));
        }
    }

    fn is_novel(&mut self, state: &WalkState, cost: i16) -> bool {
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
