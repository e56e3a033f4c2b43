//! Cages: men who cannot get home, even with all others out of their way.
//!
//! Watch only some of the men while a game runs backwards. Each of their moves is a retraction on
//! the board that holds them alone, by either side, since the other men may supply any tempo and
//! screen any check from afar. In the end all of them are on home squares. So if no such
//! retractions bring the watched officers home, there is no game. A castling with one man
//! unwatched is a rook's move, or two steps of the king over a square that is empty and safe.
//!
//! That holds whichever men are watched, and whenever we stop watching one. [`cluster`] makes that
//! choice, and it affects only how much is refuted and how fast.

mod births;
mod cluster;
mod costs;
mod unwatched;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::cluster::Cluster;
use self::cluster::ClusterKey;
use self::costs::CostSearch;
use super::history_cache::Histories;
use crate::retro::analysis::Facts;
use crate::retro::model::{Node, Reason};
use crate::retro::work::{Effort, Finding, Halt, Limit, both};
use crate::{Move, SquareSet};

/// What looking at one arrangement costs.
const STEP: u64 = 40;

/// The clusters met so far.
#[derive(Default)]
pub(crate) struct Cages {
    /// What became of each cluster that was searched, and the steps that it had.
    searched: FxHashMap<ClusterKey, (Finding<(), ()>, u64)>,
    /// Every arrangement of the clusters that never open.
    closed: FxHashSet<ClusterKey>,
}

impl Cages {
    /// Bounds the memory of the cache, and of one search.
    const CAPACITY: usize = 220_000;

    pub fn test(&mut self, node: &Node, effort: &mut Effort) -> Finding {
        if self.searched.len() + self.closed.len() > Cages::CAPACITY {
            *self = Cages::default();
        }
        let mut finding = Ok(());
        for cluster in parts(node) {
            finding = both(finding, || self.test_cluster(&cluster, effort));
        }
        finding
    }

    fn test_cluster(&mut self, cluster: &Cluster, effort: &mut Effort) -> Finding {
        let steps = effort.left();
        let found = match self.searched.get(&cluster.key()) {
            // One that ran out of steps is searched again once it can have twice as many.
            Some(&(found, had)) if found != Err(Limit::Steps.into()) || steps / 2 <= had => found,
            _ => {
                let found = self.untangle(cluster, effort);
                self.searched.insert(cluster.key(), (found, steps));
                found
            }
        };
        let reason = |()| Reason::Cage { men: cluster.displaced(), walls: cluster.blockers() };
        found.map_err(|halt| halt.map(reason))
    }

    /// Passes a cluster that opens, and refutes any other.
    fn untangle(&mut self, start: &Cluster, effort: &mut Effort) -> Finding<(), ()> {
        let found = arrangements(start, Cages::CAPACITY, |_, _, before| {
            effort.spend(STEP)?;
            let before = before.simplified();
            let key = before.key();
            Ok(match self.searched.get(&key) {
                Some((Ok(()), _)) => Some(Cluster::EMPTY),
                _ => (!self.closed.contains(&key)).then_some(before),
            })
        });
        if let Err(Halt::Refuted(all)) = &found {
            self.closed.extend(all);
        }
        found.map_err(|halt| halt.map(drop))
    }
}

/// Passes a cluster that can be taken back until no man is displaced. It refutes any other with all
/// its arrangements, the given one first, and gives up if they are over `most`.
///
/// `follow` sees each retraction, between the arrangements after and before it, and returns the one
/// to go on from, if any. So it can prune the search, and keep a trace of it.
pub(crate) fn arrangements(
    start: &Cluster,
    most: usize,
    mut follow: impl FnMut(ClusterKey, Move, Cluster) -> Result<Option<Cluster>, Limit>,
) -> Finding<(), Vec<ClusterKey>> {
    let mut seen = FxHashSet::from_iter([start.key()]);
    let mut all = vec![start.key()];
    let mut queue = BinaryHeap::from([Reverse((start.distance(), 0))]);
    while let Some(Reverse((_, index))) = queue.pop() {
        for (mv, before) in Cluster::from(all[index]).retractions() {
            let Some(before) = follow(all[index], mv, before)? else { continue };
            if before.displaced().is_empty() {
                return Ok(());
            }
            if all.len() > most {
                return Err(Limit::Memory.into());
            }
            let key = before.key();
            if seen.insert(key) {
                queue.push(Reverse((before.distance(), all.len())));
                all.push(key);
            }
        }
    }
    Err(Halt::Refuted(all))
}

/// The costlier test, in which opening the clusters has to be paid for: see [`costs`].
pub(super) fn test_costs(node: &Node, effort: &mut Effort, histories: Histories) -> Finding {
    let clusters = parts(node);
    if clusters.is_empty() {
        return Ok(());
    }
    let facts = Facts::deduce(&node.to_problem())?;
    let mut search = CostSearch::new(&facts, &clusters, effort, histories);
    if search.passes(&clusters)? {
        return Ok(());
    }
    let all = |men: fn(&Cluster) -> SquareSet| {
        clusters.iter().map(men).fold(SquareSet::EMPTY, |all, men| all | men)
    };
    Err(Halt::Refuted(Reason::CostlyCage {
        men: all(Cluster::displaced),
        walls: all(Cluster::blockers),
    }))
}

fn parts(node: &Node) -> Vec<Cluster> {
    Cluster { board: node.board, held: node.held }.parts()
}
