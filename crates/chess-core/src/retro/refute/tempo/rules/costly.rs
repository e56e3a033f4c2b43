//! The doors, and the histories and cages that take long: too costly for every state.
//!
//! The doors take the facts of the state's representative, with each floating man anywhere in his
//! domain. So what they refute is every node of the state. A cage holds whichever men are watched, so
//! it may be that of the fixed men, even in a state without room. One that runs out of steps is let pass.

use super::nogoods::Nogood;
use super::{AbstractRules, BareFinding, Known, REFUTED};
use crate::retro::analysis::AbstractState;
use crate::retro::refute::history;
use crate::retro::refute::history_cache::Histories;
use crate::retro::work::{Effort, Halt, Limit};

const STEPS_FOR_FACTS: u64 = 200;
/// A history that was left undecided gets so many times the steps of the doors.
const HISTORY_TO_DOORS: u64 = 8;

impl AbstractRules {
    /// Tries the cages and the doors with so many `steps` each, and learns a nogood if the doors refute.
    pub fn test_deeply(
        &mut self,
        state: &AbstractState,
        steps: u64,
        histories: Histories,
        effort: &mut Effort,
    ) -> BareFinding {
        if self.has_door_nogood(state)
            || self.lacks_history(state, HISTORY_TO_DOORS * steps, effort)
            || self.has_closed_cage(state, steps, effort)?
        {
            return Err(REFUTED);
        }
        let Some(Ok(facts)) = state.facts() else { return Err(Limit::Steps.into()) };
        let (finding, spent) = history::test_doors(&facts, steps, histories);
        effort.spend(STEPS_FOR_FACTS + spent)?;
        if let Err(Halt::Refuted(_)) = finding {
            self.door_nogoods.add(Nogood::of_state(&facts));
        }
        finding.map_err(|halt| halt.map(drop))
    }

    pub fn has_door_nogood(&mut self, state: &AbstractState) -> bool {
        self.door_nogoods.size() > 0
            && self.door_nogoods.refute_state(state, self.signatures.map(&state.fixed).walls())
    }

    fn lacks_history(&mut self, state: &AbstractState, steps: u64, effort: &mut Effort) -> bool {
        let Some(node) = state.representative() else { return false };
        let signature = self.number(&node);
        match self.entries[signature as usize] {
            Known::Undecided(_) => self.decide((&node, signature), steps, effort) == Err(REFUTED),
            Known::Passed => false,
            Known::Refuted => true,
        }
    }
}
