//! The best-first search through the abstract states before a node.
//!
//! Run to its end, an [`Exhaustive`] one reaches every state that the rules let pass, or one that
//! subsumes it. A release runs a [`Selective`] one, to find a way out.

mod expand;
mod look_ahead;
mod spot_checks;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use fastrand::Rng;

use self::spot_checks::Timetable;
use super::cache::TempoCache;
use super::graph::{Checked, Graph, Job, Standing, Task, Visit};
use super::novelty::Novelty;
use super::open_list::OpenList;
use super::subsumption::{Domains, label};
use super::weights::Weights;
use crate::retro::algo::fingerprint;
use crate::retro::analysis::{AbstractState, Action, Relaxation};
use crate::retro::model::{Node, Reason};
use crate::retro::work::{Effort, Finding, Limit};
use crate::{Color, Role};

/// By our estimates. The allocator takes a third more.
pub(super) const MOST_BYTES: usize = 160 << 20;
/// A larger cache would leave the next search too little memory.
const MOST_CACHED_BYTES: usize = 50 << 20;

/// A search of this kind leaves nothing out, so only it can make a reason.
pub(crate) struct Exhaustive;
/// One of this kind may abandon a line at will.
pub(crate) struct Selective;

pub(crate) struct TempoSearch<Kind> {
    kind: PhantomData<Kind>,
    weights: Weights,
    rng: Rng,
    cache: TempoCache,
    graph: Graph,
    open_list: OpenList<Job>,
    novelty: Novelty,
    timetable: Timetable,
    /// How many visits [`TempoSearch::next`] has handed out.
    shown: u32,
    stops_at_room: bool,
}

impl TempoSearch<Exhaustive> {
    /// The next new visit. If there is none, the `root` is refuted.
    pub(super) fn next_or_refute(&mut self, root: &Node, effort: &mut Effort) -> Finding<u32> {
        Ok(self.next(effort)?.ok_or(Reason::Tempo { mover: root.mover() })?)
    }

    /// Goes on while the effort lasts, but not beyond a state with room.
    pub(super) fn finish_tight_lines(&mut self, effort: &mut Effort) {
        self.stops_at_room = true;
        while let Ok(Some(_)) = self.next(effort) {}
    }

    pub(super) fn into_selective(self) -> TempoSearch<Selective> {
        let TempoSearch {
            weights,
            rng,
            cache,
            graph,
            open_list,
            novelty,
            timetable,
            shown,
            stops_at_room,
            ..
        } = self;
        TempoSearch {
            kind: PhantomData,
            weights,
            rng,
            cache,
            graph,
            open_list,
            novelty,
            timetable,
            shown,
            stops_at_room,
        }
    }

    /// Ends the search, and keeps its dead ends.
    pub fn into_cache(self) -> TempoCache {
        let mut cache = self.cache;
        cache.dead_end_count += self.graph.add_dead_ends(&mut cache.dead_ends);
        if cache.size() > MOST_CACHED_BYTES { TempoCache::default() } else { cache }
    }
}

impl TempoSearch<Selective> {
    /// Gives up the line to a visit, and all that were reached through it.
    pub fn abandon(&mut self, visit: u32) {
        self.cut(visit, Standing::Dropped);
    }
}

impl<Kind> TempoSearch<Kind> {
    pub fn new(
        root: &Node,
        weights: Weights,
        rng: Rng,
        cache: TempoCache,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        let mut search = TempoSearch {
            kind: PhantomData,
            weights,
            rng,
            cache,
            graph: Graph::default(),
            open_list: OpenList::new(weights.rates),
            novelty: Novelty::default(),
            timetable: Timetable::default(),
            shown: 0,
            stops_at_room: false,
        };
        let state = AbstractState::of(root);
        if !search.cache.rules.refute(&state, effort) {
            search.add_visit(state, None, effort)?;
        }
        Ok(search)
    }

    /// The number of the next new visit, or `None` if there is no other.
    pub fn next(&mut self, effort: &mut Effort) -> Result<Option<u32>, Limit> {
        loop {
            let next = (self.shown..self.visit_count()).find(|&visit| self.is_live(visit));
            self.shown = next.map_or(self.visit_count(), |visit| visit + 1);
            if next.is_some() {
                return Ok(next);
            }
            let Some((bucket, job)) = self.open_list.pop() else { return Ok(None) };
            if self.size() > MOST_BYTES {
                return Err(Limit::Memory);
            }
            let spent = effort.spent();
            self.run(job, effort)?;
            self.graph.visits[job.visit as usize].pending -= 1;
            self.open_list.charge(bucket, effort.spent() - spent);
        }
    }

    /// Roughly the bytes that it takes.
    pub(super) fn size(&self) -> usize {
        self.graph.size() + self.novelty.size() + self.cache.size()
    }

    pub fn visit_count(&self) -> u32 {
        self.graph.visits.len() as u32
    }

    pub fn visit(&self, number: u32) -> &Visit {
        &self.graph.visits[number as usize]
    }

    /// The visits from the root to this one.
    pub fn line(&self, last: u32) -> Vec<u32> {
        let parent = |&visit: &u32| Some(self.visit(visit).link?.0);
        let mut line: Vec<u32> = std::iter::successors(Some(last), parent).collect();
        line.reverse();
        line
    }

    pub fn is_live(&self, visit: u32) -> bool {
        self.graph.is_live(visit)
    }

    /// Takes a visit and its descendants out, and takes up the jobs that were left to them.
    fn cut(&mut self, visit: u32, standing: Standing) {
        for job in self.graph.cut(visit, standing) {
            self.add_job(job, 0);
        }
    }

    /// Puts a job on the open list, at its path cost and so much `extra`.
    fn add_job(&mut self, job: Job, extra: u16) {
        let visit = &mut self.graph.visits[job.visit as usize];
        visit.pending += 1;
        let cost = job.path_cost.saturating_add(extra).saturating_add(visit.staleness);
        self.open_list.push(visit.bucket, cost, job);
    }

    /// Adds a state to the graph, unless another or a dead end subsumes it, its cages cannot open, or
    /// nothing comes before it.
    fn add_visit(
        &mut self,
        state: AbstractState,
        link: Option<(Job, Action)>,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        let mut relaxed = state.relax(self.weights.freedom);
        if let Some((job, _)) = link.filter(|_| !relaxed.is_calm) {
            // A king who has stepped into check only seems to be out.
            relaxed.caged = relaxed.caged.max(self.visit(job.visit).caged.into());
        }
        let spread = relaxed.spread.filter(|_| link.is_some() && self.weights.is_abstract);
        let state = if spread.is_some() { &relaxed.state } else { &state };
        let (label, domains) = (label(&relaxed), Domains::of(state, &relaxed));
        let (table, dead_ends) = (&self.graph.table, &self.cache.dead_ends);
        effort.spend(30 + (table.count(&label) + dead_ends.count(&label)) as u64 / 4)?;
        if let Some((job, _)) = link
            && let Some(other) = table.subsumer(&label, &domains, |it| self.graph.may_subsume(it))
        {
            self.graph.spare(job, other);
            return Ok(());
        }
        if dead_ends.subsumer(&label, &domains, |()| true).is_some()
            || (relaxed.has_room() && !self.cache.rules.cages_open(&relaxed.state, effort)?)
        {
            return Ok(());
        }
        let is_open = state.may_be_initial() || relaxed.is_open();
        let can_wait = relaxed.is_calm && relaxed.has_free_man[state.fixed.mover()];
        let mut list = None;
        if !is_open && !can_wait {
            let Some(actions) = self.look_ahead(state, effort)? else { return Ok(()) };
            list = Some(actions);
        }
        let is_last = is_open || (relaxed.has_room() && self.stops_at_room);
        let inherited = link.and_then(|(job, _)| self.visit(job.visit).way_to_room);
        let way_to_room =
            inherited.or_else(|| relaxed.has_room().then(|| state.pawn_files() as u32));
        let visit = Visit {
            state: state.pack(),
            link: link.map(|(job, action)| (job.visit, action)),
            spread,
            caged: relaxed.caged as u8,
            has_room: relaxed.has_room(),
            is_open,
            staleness: self.novelty.staleness(state, &relaxed, &self.weights, &mut self.rng),
            bucket: self.bucket(&relaxed, way_to_room),
            way_to_room,
            signature: None,
            pending: is_last.into(),
            subsumed_by: None,
            standing: Standing::Live,
            checked: Checked::Never,
        };
        let visit = self.graph.add(visit, label, domains);
        if !is_last {
            let path_cost = link.map_or(0, |(job, _)| job.path_cost);
            let job = Job { visit, path_cost, task: Task::ListActions };
            match list {
                Some(list) => self.add_jobs(job, state, list),
                None => self.add_job(job, 0),
            }
        }
        effort.spend(15)
    }

    /// States share a bucket if the same men cannot leave, and the same captures were taken back.
    /// Its cost is the heuristic: how many men are still caged.
    fn bucket(&mut self, relaxed: &Relaxation, way_to_room: Option<u32>) -> u32 {
        let (state, weights, board) = (&relaxed.state, self.weights, &relaxed.state.fixed.board);
        let stuck = board.occupied() - board.by_role(Role::Pawn);
        let men = Role::ALL.map(|role| board.by_role(role) & stuck);
        let (caged, tight) = (relaxed.caged as u32, relaxed.tight_sides() as u32);
        let (tightness, way_to_room) = (4 * caged + tight, way_to_room.unwrap_or(0));
        let traits = [state.material(), tightness.into(), state.pawn_files(), way_to_room.into()];
        let name = fingerprint((men, board.by_color(Color::White) & stuck, traits));
        self.open_list.bucket(name, traits, weights.caged * caged)
    }
}
