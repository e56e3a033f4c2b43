//! Whether the pawns can get back home, if officers were to be had anywhere.
//!
//! Every schedule has to pass this test. Pawns who never share a file are nothing to each other in
//! it, so each group is searched alone, and a fault in one is not met again for every way of
//! scheduling the others.

use rustc_hash::FxHashMap;

use super::Routes;
use super::structure::{PROMOTED, PawnStructure, Setting};
use crate::retro::work::{Effort, Limit};

/// What one structure costs, in steps of the choice of routes.
const STEP: u64 = 8;
/// Keeps a search under 20 MB.
const MOST_KNOWN: usize = 450_000;

/// What is known for one choice of routes.
#[derive(Default)]
pub(super) struct Unwinding {
    /// Sets of pawns, one bit each. Empty until the first question.
    groups: Vec<u16>,
    known: FxHashMap<PawnStructure, bool>,
}

impl Unwinding {
    pub fn forget(&mut self) {
        self.groups.clear();
        self.known.clear();
    }

    pub fn allows(
        &mut self,
        setting: Setting,
        structure: &PawnStructure,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        if self.groups.is_empty() {
            self.groups = groups(setting.routes);
        }
        for index in 0..self.groups.len() {
            if !self.unwinds(setting, structure.of(self.groups[index]), effort)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn unwinds(
        &mut self,
        setting: Setting,
        structure: PawnStructure,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        if let Some(&answer) = self.known.get(&structure) {
            return Ok(answer);
        }
        effort.spend(STEP)?;
        let mut answer = structure.is_unwound() && setting.can_go_home(&structure);
        if !setting.is_crossed(&structure) {
            for before in predecessors(setting, &structure) {
                answer = answer || self.unwinds(setting, before, effort)?;
            }
        }
        if self.known.len() < MOST_KNOWN {
            self.known.insert(structure, answer);
        }
        Ok(answer)
    }
}

/// The structures one capture earlier, but for those that another is ahead of.
fn predecessors(setting: Setting, structure: &PawnStructure) -> Vec<PawnStructure> {
    let mut structures = Vec::new();
    for pawn in (0..16).filter(|&pawn| structure.can_uncapture(pawn)) {
        let takes_officer = setting.may_take_officer(structure, pawn);
        for slot in setting.slots(structure, pawn) {
            let mut after_officers: Vec<PawnStructure> = Vec::new();
            for height in (2..=structure.height(pawn).min(PROMOTED)).rev() {
                let Some((to, before)) = setting.uncapture_at(*structure, slot, height) else {
                    continue;
                };
                let preys = setting.prey(structure, pawn);
                structures.extend(preys.filter_map(|prey| setting.revive(before, prey, to)));
                if takes_officer && !after_officers.iter().any(|other| other.is_ahead_of(&before)) {
                    after_officers.push(before);
                }
            }
            structures.extend(after_officers);
        }
    }
    structures.extend(setting.losses(structure).iter().map(|loss| loss.before));
    structures
}

/// The pawns of each run of files that captures join.
fn groups(routes: &Routes) -> Vec<u16> {
    let mut joins_next = [false; 8];
    for route in routes {
        for count in 0..route.captures() {
            joins_next[route.file_after(count).min(route.file_after(count + 1)).index()] = true;
        }
    }
    let (mut groups, mut group) = (Vec::new(), 0);
    for (file, joins_next) in joins_next.into_iter().enumerate() {
        group |= 0b11 << (2 * file);
        if !joins_next {
            groups.push(std::mem::take(&mut group));
        }
    }
    groups
}
