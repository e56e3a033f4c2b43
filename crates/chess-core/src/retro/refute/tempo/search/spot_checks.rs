//! The doors, which cost too much for every state.
//!
//! They are tried on a state now and then. If they refute it, the search has probably gone wrong long
//! before. So the first state of its line that they refute is found by bisection and becomes a nogood,
//! and all that was reached through it is dropped.
//!
//! They take the facts of the state's representative, with each floating man anywhere in his domain.
//! So what they refute is every node of the state.

use super::TempoSearch;
use crate::retro::refute::history;
use crate::retro::refute::history_cache::Histories;
use crate::retro::refute::tempo::graph::Standing;
use crate::retro::work::{Effort, Halt, Limit};

const STEPS_FOR_FACTS: u64 = 200;
/// What the doors get for one state, and besides one in so many of the steps spent so far.
const STEPS_FOR_DOORS: u64 = 30_000;
const SHARE_OF_DOORS: u64 = 32;
/// After a check that refutes, the search gets a quarter as many steps as the check took. Each that
/// passes doubles that, up to so often.
const MOST_DOUBLINGS: u32 = 6;

#[derive(Default)]
pub(super) struct Timetable {
    /// The steps of the search at which the next check is due.
    due: u64,
    /// How many checks in a row have passed.
    passes: u32,
}

impl<Kind> TempoSearch<Kind> {
    /// Whether a visit stands after a check, which is made if one is due or much is `at_stake`.
    pub fn spot_check(
        &mut self,
        visit: u32,
        at_stake: bool,
        histories: Histories,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let start = effort.spent();
        if at_stake || start >= self.timetable.due {
            self.check_line(visit, histories, effort)?;
            let passes =
                if self.is_live(visit) { MOST_DOUBLINGS.min(self.timetable.passes + 1) } else { 0 };
            let due = effort.spent() + ((effort.spent() - start) << passes) / 4;
            self.timetable = Timetable { due, passes };
        }
        Ok(self.is_live(visit))
    }

    /// Cuts the line to a visit at the first state that the doors refute.
    fn check_line(
        &mut self,
        visit: u32,
        histories: Histories,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        let mut line = self.line(visit);
        line.retain(|&visit| !self.visit(visit).has_passed);
        let steps = STEPS_FOR_DOORS + effort.spent() / SHARE_OF_DOORS;
        // The last is tried first, since most lines pass.
        let (mut passed, mut refuted, mut place) = (0, line.len(), line.len().saturating_sub(1));
        while passed < refuted {
            if self.fails_at_doors(line[place], steps, histories, effort)? {
                refuted = place;
            } else {
                passed = place + 1;
            }
            place = passed.midpoint(refuted);
        }
        for &visit in &line[..passed] {
            self.graph.visits[visit as usize].has_passed = true;
        }
        if let Some(&visit) = line.get(refuted) {
            self.cut(visit, Standing::Refuted);
        }
        Ok(())
    }

    fn fails_at_doors(
        &mut self,
        visit: u32,
        steps: u64,
        histories: Histories,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let (state, rules) = (self.visit(visit).state.unpack(), &mut self.cache.rules);
        if rules.has_door_nogood(&state) {
            return Ok(true);
        }
        let Some(Ok(facts)) = state.facts() else { return Ok(false) };
        let (finding, spent) = history::test_doors(&facts, steps, histories);
        effort.spend(STEPS_FOR_FACTS + spent)?;
        let fails = matches!(finding, Err(Halt::Refuted(_)));
        if fails {
            rules.add_door_nogood(&facts);
        }
        Ok(fails)
    }
}
