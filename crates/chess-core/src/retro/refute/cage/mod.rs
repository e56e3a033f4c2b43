//! Cages.
//!
//! Watch only some of the men while a game runs backwards. Each of their moves is a retraction on
//! the board that holds them alone, by either side, since the other men may supply any tempo and
//! shield any check from afar. In the end all of them are on home squares. So if no such
//! retractions bring the watched officers home, there is no game. A castling with one man
//! unwatched is a rook's move, or two steps of the king over a square that is empty and safe.
//!
//! That holds whichever men are watched, and whenever we stop watching one. [`knot`] makes that
//! choice, and it affects only how much is refuted and how fast.

mod audit;
mod knot;
mod ledger;
mod lessons;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use self::audit::Audit;
use self::knot::Key;
pub(crate) use self::knot::Knot;
use super::context::Context;
use crate::SquareSet;
use crate::retro::analysis::Facts;
use crate::retro::model::{Node, Reason};
use crate::retro::work::{Effort, Finding, Halt, Limit, both};

/// What looking at one arrangement costs.
const STEP: u64 = 40;

/// The knots met so far.
#[derive(Default)]
pub(crate) struct Cages {
    /// For each knot that was searched, how many arrangements it has if it never opens.
    searched: FxHashMap<Key, Finding<(), usize>>,
    /// Every arrangement of the knots that never open.
    closed: FxHashSet<Key>,
}

impl Cages {
    const CAPACITY: usize = 220_000;

    pub fn test(&mut self, node: &Node, effort: &mut Effort) -> Finding {
        if self.searched.len() + self.closed.len() > Cages::CAPACITY {
            *self = Cages::default();
        }
        let mut finding = Ok(());
        for knot in parts(node) {
            finding = both(finding, || self.test_knot(&knot, effort));
        }
        finding
    }

    fn test_knot(&mut self, knot: &Knot, effort: &mut Effort) -> Finding {
        let known = self.searched.get(&knot.key()).copied();
        let found = known.unwrap_or_else(|| self.untangle(knot, effort));
        self.searched.insert(knot.key(), found);
        let reason =
            |arrangements| Reason::Cage { men: knot.strays(), walls: knot.warders(), arrangements };
        found.map_err(|halt| halt.map(reason))
    }

    /// Passes a knot that opens, and refutes any other with the number of its arrangements.
    fn untangle(&mut self, start: &Knot, effort: &mut Effort) -> Finding<(), usize> {
        let mut seen = FxHashSet::from_iter([start.key()]);
        let mut knots = vec![start.key()];
        let mut queue = BinaryHeap::from([Reverse((start.tightness(), 0))]);
        while let Some(Reverse((_, index))) = queue.pop() {
            for (_, before) in Knot::from(knots[index]).retractions() {
                effort.spend(STEP)?;
                let before = before.simplified();
                let key = before.key();
                if before.strays().is_empty() || self.searched.get(&key) == Some(&Ok(())) {
                    return Ok(());
                }
                if knots.len() > Cages::CAPACITY {
                    return Err(Limit::Memory.into());
                }
                if !self.closed.contains(&key) && seen.insert(key) {
                    queue.push(Reverse((before.tightness(), knots.len())));
                    knots.push(key);
                }
            }
        }
        self.closed.extend(seen);
        Err(Halt::Refuted(knots.len()))
    }
}

/// The dearer test, in which opening the knots has to be paid for: see [`mod@audit`].
pub(super) fn audit(node: &Node, effort: &mut Effort, context: &Context) -> Finding {
    let knots = parts(node);
    if knots.is_empty() {
        return Ok(());
    }
    let facts = Facts::deduce(&node.to_problem())?;
    let mut audit = Audit::new(&facts, &knots, effort, context);
    if audit.passes(&knots)? {
        return Ok(());
    }
    let all = |men: fn(&Knot) -> SquareSet| {
        knots.iter().map(men).fold(SquareSet::EMPTY, |all, men| all | men)
    };
    Err(Halt::Refuted(Reason::CostlyCage {
        men: all(Knot::strays),
        walls: all(Knot::warders),
        arrangements: audit.arrangements + 1,
    }))
}

fn parts(node: &Node) -> Vec<Knot> {
    Knot { board: node.board, held: node.held }.parts()
}
