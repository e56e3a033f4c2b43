//! The jobs by which a search expands a state.

use super::TempoSearch;
use super::look_ahead::ActionList;
use crate::retro::analysis::{AbstractState, Action, neighbours};
use crate::retro::model::array;
use crate::retro::refute::tempo::graph::{Job, Standing, Task};
use crate::retro::refute::tempo::weights::{FAR_PAWN, PAWN_STEP, UNCAPTURE, UNCASTLING};
use crate::retro::work::{Effort, Limit};
use crate::{Move, SquareSet};

impl Job {
    /// Another task for the same visit, on a path that costs so much more.
    fn then(self, task: Task, cost: u16) -> Job {
        Job { task, path_cost: self.path_cost.saturating_add(cost), ..self }
    }
}

impl<Kind> TempoSearch<Kind> {
    pub(super) fn run(&mut self, job: Job, effort: &mut Effort) -> Result<(), Limit> {
        effort.spend(3)?;
        if !self.is_live(job.visit) {
            return Ok(());
        }
        if let Some(other) =
            self.visit(job.visit).subsumed_by.filter(|&it| self.graph.may_subsume(it))
        {
            self.graph.spare(job, other);
            return Ok(());
        }
        match job.task {
            Task::ListActions => self.list_actions(job, effort),
            Task::ListUncaptures => self.list_uncaptures(job, effort),
            Task::Retract(action) => self.retract(job, action, effort),
        }
    }

    fn list_actions(&mut self, job: Job, effort: &mut Effort) -> Result<(), Limit> {
        let state = self.visit(job.visit).state.unpack();
        if self.cache.rules.has_door_nogood(&state) {
            self.cut(job.visit, Standing::Refuted);
        } else {
            let list = self.list(&state, effort)?;
            self.add_jobs(job, &state, list);
        }
        Ok(())
    }

    /// Puts a job for each listed action in the place of one that would list them.
    pub(super) fn add_jobs(&mut self, job: Job, state: &AbstractState, list: ActionList) {
        self.graph.visits[job.visit as usize].signature = list.signature;
        let near = match self.visit(job.visit).spread {
            Some(_) => neighbours(neighbours(array::displaced(&state.fixed.board))),
            None => SquareSet::ALL,
        };
        let is_far = |mv: Move| !near.contains(mv.from()) && !near.contains(mv.to());
        for action in list.actions {
            let cost = match action {
                Action::Exact(_, Move::Castle(_)) if self.visit(job.visit).caged > 2 => UNCASTLING,
                _ if action.victim().is_some() => UNCAPTURE,
                _ if action.is_event() => PAWN_STEP,
                _ => 0,
            };
            let cost = cost + if action.pawn_move().is_some_and(is_far) { FAR_PAWN } else { 0 };
            let noise = self.rng.u16(..2);
            self.add_job(job.then(Task::Retract(action), cost), noise);
        }
        if list.has_uncaptures {
            self.add_job(job.then(Task::ListUncaptures, UNCAPTURE), 1);
        }
    }

    fn list_uncaptures(&mut self, job: Job, effort: &mut Effort) -> Result<(), Limit> {
        let visit = self.visit(job.visit);
        for action in self.uncaptures(&visit.state.unpack(), visit.signature, effort)? {
            let noise = self.rng.u16(..3);
            self.add_job(job.then(Task::Retract(action), 0), noise);
        }
        Ok(())
    }

    fn retract(&mut self, job: Job, action: Action, effort: &mut Effort) -> Result<(), Limit> {
        let visit = self.visit(job.visit);
        if visit.signature.is_some_and(|signature| self.cache.rules.has_barred(signature, action)) {
            return Ok(());
        }
        for before in self.predecessors(&visit.state.unpack(), visit.signature, action, effort)? {
            self.add_visit(before, Some((job, action)), effort)?;
        }
        Ok(())
    }
}
