//! The states that a search has reached, and which leads to which.

use super::subsumption::{Domains, Label, SubsumptionTable};
use crate::SquareSet;
use crate::retro::analysis::{Action, PackedState};

/// An entry of the open list: something that is still to be done from a visit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Job {
    pub visit: u32,
    /// The cost of the events on the way from the root.
    pub path_cost: u16,
    pub task: Task,
}

/// A state is expanded piecemeal, since most of its predecessors are never needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// Listing its actions, but for the uncaptures by kings and officers.
    ListActions,
    Retract(Action),
    ListUncaptures,
}

/// A state in the graph, with what its [relaxation](crate::retro::analysis::Relaxation) has shown.
pub(crate) struct Visit {
    pub state: PackedState,
    /// The visit from which it was reached, and how.
    pub link: Option<(u32, Action)>,
    /// If its domains were spread, the squares that they kept off.
    pub spread: Option<SquareSet>,
    pub caged: usize,
    pub has_room: bool,
    /// Whether it has room and no caged man, or may be the initial array. The search stops there.
    pub is_open: bool,
    /// What all its jobs cost for showing little that is new.
    pub(super) staleness: u16,
    /// Where its jobs are in the open list.
    pub(super) bucket: usize,
    pub(super) signature: Option<usize>,
    /// How many of its jobs are not done. Where the search stops, one never is.
    pub(super) pending: u32,
    pub(super) subsumed_by: Option<u32>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub visits: Vec<Visit>,
    pub table: SubsumptionTable<u32>,
    /// From each visit to those that subsume the states before it.
    pub edges: Vec<(u32, u32)>,
}

impl Graph {
    pub fn add(&mut self, visit: Visit, label: Label, domains: Domains) -> u32 {
        let number = self.visits.len() as u32;
        self.edges.extend(visit.link.map(|(parent, _)| (parent, number)));
        self.table.add(label, domains, number, |subsumed| {
            self.visits[subsumed as usize].subsumed_by = Some(number)
        });
        self.visits.push(visit);
        number
    }

    /// Adds to `nogoods` the states from which no way leads to a pending job, and returns how many.
    pub fn add_dead_ends(mut self, nogoods: &mut SubsumptionTable<()>) -> usize {
        let mut lives: Vec<bool> = self.visits.iter().map(|visit| visit.pending > 0).collect();
        let mut reached: Vec<u32> = (0..).zip(&lives).filter(|it| *it.1).map(|it| it.0).collect();
        self.edges.sort_unstable_by_key(|&(_, earlier)| earlier);
        while let Some(visit) = reached.pop() {
            let first = self.edges.partition_point(|&(_, earlier)| earlier < visit);
            for &(later, _) in self.edges[first..].iter().take_while(|edge| edge.1 == visit) {
                if !std::mem::replace(&mut lives[later as usize], true) {
                    reached.push(later);
                }
            }
        }
        let dead = self.table.into_entries().filter(|&(.., visit)| !lives[visit as usize]);
        dead.map(|(label, domains, _)| nogoods.add(label, domains, (), |()| {})).count()
    }

    /// Roughly the bytes that it takes, with the jobs that wait.
    pub fn size(&self) -> usize {
        600 * self.visits.len() + 12 * self.edges.len()
    }
}
