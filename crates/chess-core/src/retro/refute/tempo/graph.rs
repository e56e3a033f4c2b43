//! The states that a search has reached, and which leads to which.

use super::subsumption::{Domains, Label, SubsumptionTable};
use crate::SquareSet;
use crate::retro::algo::{List, Lists};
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
    /// Listing its actions, but for the uncaptures by kings and officers. A look ahead does that at once.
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
    pub caged: u8,
    pub has_room: bool,
    /// Whether it has room and no caged man, or may be the initial array. The search stops there.
    pub is_open: bool,
    /// What all its jobs cost for showing little that is new.
    pub(super) staleness: u16,
    /// Where its jobs are in the open list.
    pub(super) bucket: u32,
    /// The captures that its line had taken back when it first had room. Room may be false, and then
    /// no later move helps.
    pub(super) way_to_room: Option<u32>,
    pub(super) signature: Option<u32>,
    /// How many of its jobs are not done. Where the search stops, one never is.
    pub(super) pending: u32,
    pub(super) subsumed_by: Option<u32>,
    pub(super) standing: Standing,
    pub(super) checked: Checked,
}

/// What the spot checks have made of a visit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Checked {
    Never,
    /// The doors ran out of steps, here or on a state that was reached through it.
    Undecided,
    Passed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Live,
    /// None of its nodes is legal, so it still subsumes others.
    Refuted,
    /// The line to it has failed. Another may yet lead to the same state.
    Dropped,
}

/// How a visit is tied to the others.
#[derive(Default)]
struct Edges {
    /// The visits that are linked to it.
    children: List,
    /// The jobs that were cut short because it subsumes their state, or what they lead to.
    spared: List,
}

#[derive(Default)]
pub(super) struct Graph {
    pub visits: Vec<Visit>,
    pub table: SubsumptionTable<u32>,
    /// By visit.
    edges: Vec<Edges>,
    children: Lists<u32>,
    spared: Lists<Job>,
}

impl Graph {
    pub fn add(&mut self, visit: Visit, label: Label, domains: Domains) -> u32 {
        let number = self.visits.len() as u32;
        if let Some((parent, _)) = visit.link {
            self.children.push(&mut self.edges[parent as usize].children, number);
        }
        self.table.add(label, domains, number, |subsumed| {
            self.visits[subsumed as usize].subsumed_by = Some(number)
        });
        self.visits.push(visit);
        self.edges.push(Edges::default());
        number
    }

    /// Notes that a job is left to the visit that subsumes it.
    pub fn spare(&mut self, job: Job, subsumer: u32) {
        if self.is_live(subsumer) {
            self.spared.push(&mut self.edges[subsumer as usize].spared, job);
        }
    }

    pub fn is_live(&self, visit: u32) -> bool {
        self.visits[visit as usize].standing == Standing::Live
    }

    pub fn may_subsume(&self, visit: u32) -> bool {
        self.visits[visit as usize].standing != Standing::Dropped
    }

    /// Gives a visit another standing, and drops all that were reached through it. Returns the jobs
    /// that were left to the dropped ones, which have to be done after all.
    pub fn cut(&mut self, visit: u32, standing: Standing) -> Vec<Job> {
        let (mut waiting, mut jobs) = (vec![(visit, standing)], Vec::new());
        while let Some((visit, standing)) = waiting.pop() {
            if self.is_live(visit) {
                self.visits[visit as usize].standing = standing;
                let Edges { children, spared } = std::mem::take(&mut self.edges[visit as usize]);
                waiting
                    .extend(self.children.iter(children).map(|child| (child, Standing::Dropped)));
                jobs.extend(self.spared.iter(spared).filter(|_| standing == Standing::Dropped));
            }
        }
        jobs.retain(|job| self.is_live(job.visit));
        jobs
    }

    /// Adds to `dead_ends` the states from which no way leads to a pending job, and returns how many.
    pub fn add_dead_ends(self, dead_ends: &mut SubsumptionTable<()>) -> usize {
        let is_pending =
            |&visit: &u32| self.is_live(visit) && self.visits[visit as usize].pending > 0;
        let mut reached: Vec<u32> = (0..self.visits.len() as u32).filter(is_pending).collect();
        let mut is_dead: Vec<bool> =
            self.visits.iter().map(|visit| visit.standing != Standing::Dropped).collect();
        while let Some(visit) = reached.pop() {
            if std::mem::take(&mut is_dead[visit as usize]) {
                reached.extend(self.visits[visit as usize].link.map(|(parent, _)| parent));
                reached.extend(
                    self.spared.iter(self.edges[visit as usize].spared).map(|job| job.visit),
                );
            }
        }
        let dead = self.table.into_entries().filter(|&(.., visit)| is_dead[visit as usize]);
        dead.map(|(label, domains, _)| dead_ends.add(label, domains, (), |()| {})).count()
    }

    /// Roughly the bytes that it takes, with the jobs that wait.
    pub fn size(&self) -> usize {
        480 * self.visits.len() + 20 * self.spared.len()
    }
}
