//! The open list: what a search takes up next.
//!
//! The cheapest job comes first, but jobs are kept in *buckets* of like states, and the work on each
//! bucket is also charged to an *account* for each of its traits. Each doubling of the work on a
//! bucket or an account makes its jobs costlier, so no plateau holds the search for long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// The work that a bucket or an account gets before it is penalized.
const FREE_STEPS: u64 = 4096;
/// How many traits the states of a bucket have in common.
pub(super) const TRAITS: usize = 4;

pub(super) struct OpenList<T> {
    buckets: Vec<Bucket<T>>,
    bucket_numbers: FxHashMap<u64, u32>,
    /// The steps spent on each account.
    accounts: Vec<u64>,
    account_numbers: FxHashMap<(usize, u64), usize>,
    /// What a doubling costs a bucket, and each of its accounts.
    rates: (u32, [u32; TRAITS]),
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

struct Bucket<T> {
    cost: u32,
    accounts: [usize; TRAITS],
    steps: u64,
    jobs: BinaryHeap<Reverse<(u16, T)>>,
    /// The cost at which it waits in the queue. Other entries there are stale.
    queued: Option<u32>,
}

impl<T: Ord> OpenList<T> {
    pub fn new(rates: (u32, [u32; TRAITS])) -> OpenList<T> {
        let (buckets, bucket_numbers, accounts, account_numbers, queue) = Default::default();
        OpenList { buckets, bucket_numbers, accounts, account_numbers, rates, queue }
    }

    /// The number of the bucket with this name. A new one gets these traits and this cost.
    pub fn bucket(&mut self, name: u64, traits: [u64; TRAITS], cost: u32) -> u32 {
        *self.bucket_numbers.entry(name).or_insert_with(|| {
            let accounts = std::array::from_fn(|kind| {
                *self.account_numbers.entry((kind, traits[kind])).or_insert_with(|| {
                    self.accounts.push(0);
                    self.accounts.len() - 1
                })
            });
            let jobs = BinaryHeap::new();
            self.buckets.push(Bucket { cost, accounts, steps: 0, jobs, queued: None });
            self.buckets.len() as u32 - 1
        })
    }

    pub fn push(&mut self, bucket: u32, cost: u16, job: T) {
        let jobs = &mut self.buckets[bucket as usize].jobs;
        let is_cheapest = jobs.peek().is_none_or(|Reverse((least, _))| cost < *least);
        jobs.push(Reverse((cost, job)));
        if is_cheapest {
            self.requeue(bucket);
        }
    }

    /// The cheapest job, with its bucket.
    pub fn pop(&mut self) -> Option<(u32, T)> {
        loop {
            let Reverse((cost, bucket)) = self.queue.pop()?;
            if self.buckets[bucket as usize].queued.take_if(|queued| *queued == cost).is_some() {
                let job = self
                    .cost(bucket)
                    .filter(|&now| now <= cost)
                    .and_then(|_| self.buckets[bucket as usize].jobs.pop());
                self.requeue(bucket);
                if let Some(Reverse((_, job))) = job {
                    return Some((bucket, job));
                }
            }
        }
    }

    pub fn charge(&mut self, bucket: u32, steps: u64) {
        self.buckets[bucket as usize].steps += steps;
        for account in self.buckets[bucket as usize].accounts {
            self.accounts[account] += steps;
        }
    }

    fn cost(&self, bucket: u32) -> Option<u32> {
        let penalty = |steps: u64, rate: u32| (1 + steps / FREE_STEPS).ilog2() * rate;
        let (bucket, (own_rate, rates)) = (&self.buckets[bucket as usize], self.rates);
        let Reverse((cost, _)) = bucket.jobs.peek()?;
        let accounts = bucket.accounts.iter().zip(rates);
        let accounts: u32 =
            accounts.map(|(&account, rate)| penalty(self.accounts[account], rate)).sum();
        Some(u32::from(*cost) + bucket.cost + penalty(bucket.steps, own_rate) + accounts)
    }

    fn requeue(&mut self, bucket: u32) {
        if let Some(cost) = self.cost(bucket)
            && self.buckets[bucket as usize].queued.is_none_or(|queued| cost < queued)
        {
            self.buckets[bucket as usize].queued = Some(cost);
            self.queue.push(Reverse((cost, bucket)));
        }
    }
}
