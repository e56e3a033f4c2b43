//! The jobs by which a search expands a state.

use super::TempoSearch;
use crate::Move;
use crate::retro::analysis::{AbstractState, Action};
use crate::retro::model::VICTIMS;
use crate::retro::refute::tempo::graph::{Job, Standing, Task};
use crate::retro::refute::tempo::weights::{PAWN_STEP, UNCAPTURE, UNCASTLING};
use crate::retro::work::{Effort, Limit};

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

    fn states_before(&mut self, state: &AbstractState, action: Action) -> Vec<AbstractState> {
        let mut earlier = Vec::new();
        state.retract(
            action,
            self.weights.roaming(),
            &mut self.cache.rules.signatures,
            &mut earlier,
        );
        earlier
    }

    /// The state of a visit as its action left it, before any domain was spread.
    pub fn entry(&mut self, number: u32) -> AbstractState {
        let visit = self.visit(number);
        let state = visit.state.unpack();
        let Some((parent, action)) = visit.link.filter(|_| visit.spread.is_some()) else {
            return state;
        };
        let mut entries =
            self.states_before(&self.visit(parent).state.unpack(), action).into_iter();
        entries
            .find(|entry| entry.relax(self.weights.freedom).state.men == state.men)
            .unwrap_or(state)
    }

    fn list_actions(&mut self, job: Job, effort: &mut Effort) -> Result<(), Limit> {
        let (visit, rules) = (&mut self.graph.visits[job.visit as usize], &mut self.cache.rules);
        let state = visit.state.unpack();
        visit.signature = rules.signature(&state);
        if rules.has_door_nogood(&state) {
            self.cut(job.visit, Standing::Refuted);
            return Ok(());
        }
        let mut actions = state.actions(self.weights.roaming());
        actions.retain(|&action| !visit.signature.is_some_and(|it| rules.has_barred(it, action)));
        for &action in &actions {
            let cost = match action {
                Action::Exact(_, Move::Castle(_)) => UNCASTLING,
                _ if action.victim().is_some() => UNCAPTURE,
                _ if action.is_event() => PAWN_STEP,
                _ => 0,
            };
            let noise = self.rng.u16(..2);
            self.add_job(job.then(Task::Retract(action), cost), noise);
        }
        self.add_job(job.then(Task::ListUncaptures, UNCAPTURE), 1);
        effort.spend(16 + actions.len() as u64)
    }

    fn list_uncaptures(&mut self, job: Job, effort: &mut Effort) -> Result<(), Limit> {
        effort.spend(12)?;
        let visit = self.visit(job.visit);
        let state = visit.state.unpack();
        let (sample, all) = (state.representative().zip(visit.signature), state.mover_squares());
        for victim in VICTIMS {
            let squares = match &sample {
                Some((node, signature)) => {
                    self.cache.rules.uncapture_squares((node, *signature), victim, all, effort)?
                }
                None => all,
            };
            for action in state.uncaptures(self.weights.roaming(), victim, squares) {
                let noise = self.rng.u16(..3);
                self.add_job(job.then(Task::Retract(action), 0), noise);
            }
        }
        Ok(())
    }

    fn retract(&mut self, job: Job, action: Action, effort: &mut Effort) -> Result<(), Limit> {
        let (visit, rules) = (&self.graph.visits[job.visit as usize], &mut self.cache.rules);
        if visit.signature.is_some_and(|signature| rules.has_barred(signature, action)) {
            return Ok(());
        }
        let state = visit.state.unpack();
        if let Some(signature) = visit.signature
            && !rules.allows(&state, signature, action, effort)?
        {
            return Ok(());
        }
        let earlier = self.states_before(&state, action);
        effort.spend(10 + 5 * earlier.len() as u64)?;
        for before in earlier {
            // Only an event changes what the rules look at.
            if !action.is_event() || !self.cache.rules.refute(&before, effort) {
                self.add_visit(before, Some((job, action)), effort)?;
            }
        }
        Ok(())
    }
}
