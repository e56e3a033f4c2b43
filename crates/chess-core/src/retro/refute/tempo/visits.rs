//! The sketches that a search has reached, and which leads to which.

use super::shelf::{Clouds, Label, Shelf};
use crate::retro::analysis::{Action, PackedSketch};
use crate::{Role, SquareSet};

/// Something that is still to be done from a visit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lead {
    pub(super) visit: u32,
    /// The cost of the events on the way.
    pub(super) toll: u16,
    pub(super) task: Task,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// Listing the other tasks.
    Survey,
    Retract(Action),
    /// The same once more, though the search for a history may give up again.
    Insist(Action),
    /// Finding where officers may uncapture, among the squares where that is likely.
    FindGraves,
    FindUnlikelyGraves(Role),
}

pub(crate) struct Visit {
    pub sketch: PackedSketch,
    /// The visit from which it was reached, and how.
    pub link: Option<(u32, Action)>,
    /// If its clouds were spread, the squares that they kept off.
    pub spread: Option<SquareSet>,
    pub strays: usize,
    pub has_room: bool,
    pub is_calm: bool,
    /// Whether it has room and no strays, or may be the initial array. The search stops there.
    pub is_open: bool,
    /// Whether the side that has just moved has waiting moves.
    pub(super) can_wait: bool,
    /// What all its leads cost for showing little that is new.
    pub(super) staleness: u16,
    /// Its group in the agenda.
    pub jam: usize,
    pub(super) outline: Option<usize>,
    /// Whether anything before it is not looked at yet: how many leads, or one for good.
    pub(super) pending: u32,
    /// A later visit that holds all its nodes.
    pub(super) outdone_by: Option<u32>,
}

#[derive(Default)]
pub(super) struct Visits {
    pub list: Vec<Visit>,
    shelf: Shelf<u32>,
    /// From each visit to those that hold the sketches before it.
    edges: Vec<(u32, u32)>,
}

impl Visits {
    /// The visit that `counts` and makes a new sketch needless, and what looking for it has cost.
    pub fn holder(
        &self,
        label: &Label,
        clouds: &Clouds,
        counts: impl Fn(u32) -> bool,
    ) -> (Option<u32>, usize) {
        (self.shelf.holder(label, clouds, counts), self.shelf.count(label))
    }

    /// Notes that a sketch before `visit` is held by the visit `holder`.
    pub fn refer(&mut self, visit: u32, holder: u32) {
        self.edges.push((visit, holder));
    }

    pub fn add(&mut self, visit: Visit, label: Label, clouds: Clouds) {
        let number = self.list.len() as u32;
        self.edges.extend(visit.link.map(|(parent, _)| (parent, number)));
        self.shelf.add(label, clouds, number, |outdone| {
            self.list[outdone as usize].outdone_by = Some(number)
        });
        self.list.push(visit);
    }

    /// Adds to `dead` the sketches from which no way leads to anything pending, and returns how many.
    pub fn bury(mut self, dead: &mut Shelf<()>) -> usize {
        let mut lives: Vec<bool> = self.list.iter().map(|visit| visit.pending > 0).collect();
        let mut reached: Vec<u32> =
            (0..).zip(&lives).filter(|(_, lives)| **lives).map(|(it, _)| it).collect();
        self.edges.sort_unstable_by_key(|&(_, earlier)| earlier);
        while let Some(visit) = reached.pop() {
            let first = self.edges.partition_point(|&(_, earlier)| earlier < visit);
            for &(later, _) in
                self.edges[first..].iter().take_while(|&&(_, earlier)| earlier == visit)
            {
                if !std::mem::replace(&mut lives[later as usize], true) {
                    reached.push(later);
                }
            }
        }
        let entries = self.shelf.into_entries().filter(|&(.., visit)| !lives[visit as usize]);
        entries.map(|(label, clouds, _)| dead.add(label, clouds, (), |()| {})).count()
    }

    /// Roughly the bytes that it takes, with the leads that wait.
    pub fn size(&self) -> usize {
        600 * self.list.len() + 12 * self.edges.len()
    }
}
