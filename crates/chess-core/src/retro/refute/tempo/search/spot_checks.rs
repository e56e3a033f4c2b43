//! When and where to try the doors and a long search of the cages, which cost too much for every state.
//!
//! They are tried on a state now and then. If they refute it, the search has probably gone wrong long
//! before. So the first state of its line that they refute is found by bisection, and all that was
//! reached through it is dropped.
//!
//! The line may have gone wrong earlier still, at a *suspect*: its first state on which the doors ran
//! out of steps. It is tried again whenever the checks behind it have cost as much as it got last time.

use rustc_hash::FxHashMap;

use super::TempoSearch;
use crate::retro::refute::history_cache::Histories;
use crate::retro::refute::tempo::graph::{Checked, Standing};
use crate::retro::work::{Effort, Halt, Limit};

/// What the doors and the cages each get for one state, and besides one in so many of the steps spent so far.
const STEPS_FOR_A_STATE: u64 = 30_000;
const SHARE_OF_CHECKS: u64 = 32;
/// What they get for an open state, which ends the refuter's search for good unless they refute it.
const STEPS_FOR_A_WAY_OUT: u64 = 500_000;
/// After a check that refutes, the search gets a quarter as many steps as the check took. Each that
/// passes doubles that, up to so often.
const MOST_DOUBLINGS: u32 = 6;
/// A suspect gets so many times the steps that were lost behind it. Of four positions with very hard
/// histories, two are refuted only so.
const RETRIAL: u64 = 4;

#[derive(Default)]
pub(super) struct Timetable {
    /// The steps of the search at which the next check is due.
    due: u64,
    /// How many checks in a row have passed.
    passes: u32,
    pub suspects: FxHashMap<u32, Suspect>,
}

pub(super) struct Suspect {
    /// The steps that the doors have had for it.
    pub tried: u64,
    /// Those of the checks that refuted a state behind it.
    pub lost: u64,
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
            self.timetable.passes = passes;
            self.timetable.due = effort.spent() + ((effort.spent() - start) << passes) / 4;
        }
        Ok(self.is_live(visit))
    }

    /// Cuts the line to a visit at the first state that is refuted.
    fn check_line(
        &mut self,
        visit: u32,
        histories: Histories,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        let (start, mut line) = (effort.spent(), self.line(visit));
        line.retain(|&visit| self.visit(visit).checked == Checked::Never);
        let least = if self.visit(visit).is_open { STEPS_FOR_A_WAY_OUT } else { STEPS_FOR_A_STATE };
        let steps = least + start / SHARE_OF_CHECKS;
        // The last is tried first, since most lines pass.
        let (mut standing, mut refuted, mut place) = (0, line.len(), line.len().saturating_sub(1));
        while standing < refuted {
            if self.stands(line[place], steps, histories, effort)? {
                standing = place + 1;
            } else {
                refuted = place;
            }
            place = standing.midpoint(refuted);
        }
        let Some(&refuted) = line.get(refuted) else { return Ok(()) };
        self.cut(refuted, Standing::Refuted);

        let mut earlier = self.line(refuted).into_iter().take_while(|&it| it != refuted);
        let Some(first) = earlier.find(|&it| self.visit(it).checked == Checked::Undecided) else {
            return Ok(());
        };
        let suspect =
            self.timetable.suspects.entry(first).or_insert(Suspect { tried: steps, lost: 0 });
        suspect.lost += effort.spent() - start;
        if suspect.lost >= suspect.tried {
            let steps = RETRIAL * suspect.lost;
            suspect.tried = steps;
            if !self.stands(first, steps, histories, effort)? {
                self.cut(first, Standing::Refuted);
            }
        }
        Ok(())
    }

    /// Whether a visit is not refuted. Its whole line is then taken to be no worse, which may spare a
    /// state that deserves a cut, but cuts none.
    fn stands(
        &mut self,
        visit: u32,
        steps: u64,
        histories: Histories,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let state = self.visit(visit).state.unpack();
        let finding = self.cache.rules.test_deeply(&state, steps, histories, effort);
        effort.check()?;
        let checked = match finding {
            Ok(()) => Checked::Passed,
            Err(Halt::GaveUp(_)) => Checked::Undecided,
            Err(Halt::Refuted(())) => return Ok(false),
        };
        for visit in self.line(visit) {
            let known = &mut self.graph.visits[visit as usize].checked;
            *known = checked.max(*known);
        }
        Ok(true)
    }
}
