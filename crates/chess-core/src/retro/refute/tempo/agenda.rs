//! What a search takes up next.
//!
//! The cheapest lead comes first, but leads belong to groups, and groups to accounts. Each doubling
//! of the work spent on one of those makes its leads dearer, so no swamp holds the search for long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// The work that a group or an account gets before it is surcharged.
const FREE_STEPS: u64 = 4096;

pub(super) struct Agenda<T> {
    groups: Vec<Group<T>>,
    group_numbers: FxHashMap<u64, usize>,
    /// The steps spent on each account.
    accounts: Vec<u64>,
    account_numbers: FxHashMap<(usize, u64), usize>,
    /// What a doubling costs a group, and each of its accounts.
    rates: (u32, [u32; 3]),
    queue: BinaryHeap<Reverse<(u32, usize)>>,
}

struct Group<T> {
    cost: u32,
    accounts: [usize; 3],
    steps: u64,
    leads: BinaryHeap<Reverse<(u16, T)>>,
    /// The cost at which it waits in the queue. Other entries there are stale.
    queued: Option<u32>,
}

impl<T: Ord> Agenda<T> {
    pub fn new(rates: (u32, [u32; 3])) -> Agenda<T> {
        let (groups, group_numbers, accounts, account_numbers, queue) = Default::default();
        Agenda { groups, group_numbers, accounts, account_numbers, rates, queue }
    }

    /// The number of the group with this name. A new one gets these accounts and this cost.
    pub fn group(&mut self, name: u64, accounts: [u64; 3], cost: u32) -> usize {
        *self.group_numbers.entry(name).or_insert_with(|| {
            let accounts = std::array::from_fn(|kind| {
                *self.account_numbers.entry((kind, accounts[kind])).or_insert_with(|| {
                    self.accounts.push(0);
                    self.accounts.len() - 1
                })
            });
            let leads = BinaryHeap::new();
            self.groups.push(Group { cost, accounts, steps: 0, leads, queued: None });
            self.groups.len() - 1
        })
    }

    pub fn extend(&mut self, group: usize, leads: impl IntoIterator<Item = (u16, T)>) {
        self.groups[group].leads.extend(leads.into_iter().map(Reverse));
        self.requeue(group);
    }

    /// The cheapest lead, with its group.
    pub fn pop(&mut self) -> Option<(usize, T)> {
        loop {
            let Reverse((cost, group)) = self.queue.pop()?;
            if self.groups[group].queued.take_if(|queued| *queued == cost).is_some() {
                let lead = self
                    .cost(group)
                    .filter(|&now| now <= cost)
                    .and_then(|_| self.groups[group].leads.pop());
                self.requeue(group);
                if let Some(Reverse((_, lead))) = lead {
                    return Some((group, lead));
                }
            }
        }
    }

    /// Makes all leads of a group dearer.
    pub fn raise(&mut self, group: usize, cost: u32) {
        self.groups[group].cost += cost;
    }

    pub fn charge(&mut self, group: usize, steps: u64) {
        self.groups[group].steps += steps;
        for account in self.groups[group].accounts {
            self.accounts[account] += steps;
        }
    }

    fn cost(&self, group: usize) -> Option<u32> {
        let surcharge = |steps: u64, rate: u32| (1 + steps / FREE_STEPS).ilog2() * rate;
        let (group, (own_rate, rates)) = (&self.groups[group], self.rates);
        let Reverse((cost, _)) = group.leads.peek()?;
        let accounts = group.accounts.iter().zip(rates);
        let accounts: u32 =
            accounts.map(|(&account, rate)| surcharge(self.accounts[account], rate)).sum();
        Some(u32::from(*cost) + group.cost + surcharge(group.steps, own_rate) + accounts)
    }

    fn requeue(&mut self, group: usize) {
        if let Some(cost) = self.cost(group)
            && self.groups[group].queued.is_none_or(|queued| cost < queued)
        {
            self.groups[group].queued = Some(cost);
            self.queue.push(Reverse((cost, group)));
        }
    }
}
