//! What comes before one state, and whether anything does.
//!
//! A state from which no action leads to one that the rules let pass has no legal node, unless it may
//! be the initial array. In a race for tempi every second state is such a retro-stalemate, so those are
//! found before they are kept. That halves the memory of a long search.

use super::TempoSearch;
use crate::retro::analysis::{AbstractState, Action};
use crate::retro::model::VICTIMS;
use crate::retro::work::{Effort, Limit};

/// The actions on a state that are not known to fail.
pub(super) struct ActionList {
    pub signature: Option<u32>,
    /// All but the uncaptures by kings and officers.
    pub actions: Vec<Action>,
    /// Whether there may be any of those.
    pub has_uncaptures: bool,
}

impl<Kind> TempoSearch<Kind> {
    pub(super) fn list(
        &mut self,
        state: &AbstractState,
        effort: &mut Effort,
    ) -> Result<ActionList, Limit> {
        let (rules, freedom) = (&mut self.cache.rules, self.weights.roaming());
        let sample = state.representative().map(|node| (node, rules.number(&node)));
        let (actions, has_uncaptures) = match &sample {
            Some((node, signature)) => rules.actions(state, (node, *signature), freedom),
            None => (state.actions(freedom, |_| true), true),
        };
        effort.spend(16 + actions.len() as u64)?;
        Ok(ActionList { signature: sample.map(|it| it.1), actions, has_uncaptures })
    }

    /// The same, unless the state is refuted by a nogood of the doors, or as a retro-stalemate.
    pub(super) fn look_ahead(
        &mut self,
        state: &AbstractState,
        effort: &mut Effort,
    ) -> Result<Option<ActionList>, Limit> {
        if self.cache.rules.has_door_nogood(state) {
            return Ok(None);
        }
        let mut list = self.list(state, effort)?;
        // The kings and officers come last, and their moves are the quickest to try.
        while let Some(&action) = list.actions.last() {
            if !self.predecessors(state, list.signature, action, effort)?.is_empty() {
                return Ok(Some(list));
            }
            list.actions.pop();
        }
        if list.has_uncaptures {
            for action in self.uncaptures(state, list.signature, effort)? {
                if !self.predecessors(state, list.signature, action, effort)?.is_empty() {
                    return Ok(Some(list));
                }
            }
        }
        Ok(None)
    }

    /// The uncaptures by kings and officers that are not barred.
    pub(super) fn uncaptures(
        &mut self,
        state: &AbstractState,
        signature: Option<u32>,
        effort: &mut Effort,
    ) -> Result<Vec<Action>, Limit> {
        effort.spend(12)?;
        let (sample, all) = (state.representative().zip(signature), state.mover_squares());
        let mut actions = Vec::new();
        for victim in VICTIMS {
            let squares = match &sample {
                Some((node, signature)) => {
                    self.cache.rules.uncapture_squares((node, *signature), victim, all, effort)?
                }
                None => all,
            };
            actions.extend(state.uncaptures(self.weights.roaming(), victim, squares));
        }
        Ok(actions)
    }

    /// The states before an action that the rules let pass.
    pub(super) fn predecessors(
        &mut self,
        state: &AbstractState,
        signature: Option<u32>,
        action: Action,
        effort: &mut Effort,
    ) -> Result<Vec<AbstractState>, Limit> {
        if let Some(signature) = signature
            && !self.cache.rules.allows(state, signature, action, effort)?
        {
            return Ok(Vec::new());
        }
        let mut earlier = self.states_before(state, action)?;
        effort.spend(10 + 5 * earlier.len() as u64)?;
        // Only an event changes what the rules look at.
        earlier.retain(|before| !action.is_event() || !self.cache.rules.refute(before, effort));
        Ok(earlier)
    }

    fn states_before(
        &mut self,
        state: &AbstractState,
        action: Action,
    ) -> Result<Vec<AbstractState>, Limit> {
        let (mut earlier, signatures) = (Vec::new(), &mut self.cache.rules.signatures);
        state.retract(action, self.weights.roaming(), signatures, &mut earlier)?;
        Ok(earlier)
    }

    /// The state of a visit as its action left it, before any domain was spread.
    pub fn entry(&mut self, number: u32) -> AbstractState {
        let visit = self.visit(number);
        let state = visit.state.unpack();
        let Some((parent, action)) = visit.link.filter(|_| visit.spread.is_some()) else {
            return state;
        };
        let mut entries =
            self.states_before(&self.visit(parent).state.unpack(), action).into_iter().flatten();
        entries
            .find(|entry| entry.relax(self.weights.freedom).state.men == state.men)
            .unwrap_or(state)
    }
}
