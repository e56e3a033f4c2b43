//! Takes back the captures of sixteen routes, and the steps of watched pawns, in every order.

use super::dead_ends::{self, DeadEnds};
use super::each;
use super::floods::FloodCache;
use super::man::{self, Shortage, TracedMan};
use super::moment::Moment;
use super::passage::{self, Crossing, Period};
use super::whereabouts::Whereabouts;
use crate::SquareSet;
use crate::retro::analysis::history::structure::{PROMOTED, PawnStructure, Setting};
use crate::retro::analysis::history::unwinding::Unwinding;
use crate::retro::analysis::history::victims::VictimCache;
use crate::retro::analysis::history::{Capture, ChoiceOrder, Victim};
use crate::retro::work::{Effort, Limit};

/// What a period costs besides its floods, in steps of the choice of routes.
const STEP: u64 = 40;

type FoundSchedule = Result<Option<Schedule>, Limit>;

struct Schedule {
    /// Oldest first.
    captures: Vec<Capture>,
    /// The men at the start, with the origins that are left to them.
    men: Vec<TracedMan>,
}

/// What is kept from one choice of routes to the next.
pub(in crate::retro::analysis::history) struct Doors<'a> {
    whereabouts: &'a Whereabouts,
    floods: FloodCache,
    dead_ends: DeadEnds,
    victims: VictimCache,
    /// What stopped the attempt with the fewest captures left to take back, and how many they were.
    furthest: Option<(usize, Shortage)>,
}

impl<'a> Doors<'a> {
    pub fn new(whereabouts: &'a Whereabouts) -> Doors<'a> {
        let (floods, dead_ends, victims) = Default::default();
        Doors { whereabouts, floods, dead_ends, victims, furthest: None }
    }

    /// What stopped the attempt that got furthest.
    pub fn shortage(&self) -> Option<Shortage> {
        self.furthest.map(|(_, shortage)| shortage)
    }

    /// The captures that lead to `last`, newest first, in an order whose doors open in time.
    pub fn schedule(
        &mut self,
        setting: Setting,
        last: PawnStructure,
        unwinding: &mut Unwinding,
        order: &mut ChoiceOrder,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Capture>>, Limit> {
        let end = Moment::last(setting, last, self.whereabouts);
        let give_up_at = effort.spent().saturating_add(order.patience);
        let mut search = DoorSearch {
            doors: self,
            setting,
            unwinding,
            order,
            effort,
            give_up_at,
            is_watchful: false,
        };
        // Most routes that fail do so with nobody watched, and that is the smaller search.
        search.doors.dead_ends.clear();
        if search.back_from(end.clone())?.is_none() {
            return Ok(None);
        }
        search.is_watchful = true;
        Ok(search.back_from(end)?.map(|found| found.captures.into_iter().rev().collect()))
    }
}

struct DoorSearch<'s, 'a, 'e> {
    doors: &'s mut Doors<'a>,
    setting: Setting<'s>,
    unwinding: &'s mut Unwinding,
    order: &'s mut ChoiceOrder,
    effort: &'s mut Effort<'e>,
    give_up_at: u64,
    is_watchful: bool,
}

impl DoorSearch<'_, '_, '_> {
    fn back_from(&mut self, moment: Moment) -> FoundSchedule {
        let (setting, structure) = (self.setting, moment.structure);
        if self.effort.spent() > self.give_up_at || !self.may_unwind(&structure)? {
            return Ok(None);
        }
        let passage = passage::pass(&mut self.doors.floods, setting, moment, self.is_watchful);
        self.effort.spend(STEP + std::mem::take(&mut self.doors.floods.steps))?;
        match passage {
            Ok(Crossing::Through(period)) => self.back_from_period(period),
            Ok(Crossing::Unsure(pawn, moment)) => {
                let there = Moment { exact: moment.exact | 1 << pawn, ..moment.clone() };
                match (self.back_from(there)?, moment.with_pawn_behind(setting, pawn)) {
                    (None, Some(behind)) => self.back_from(behind),
                    (found, _) => Ok(found),
                }
            }
            Err(shortage) => {
                let left = (0..16).map(|pawn| structure.captures(pawn)).sum();
                if self.doors.furthest.is_none_or(|(fewest, _)| left < fewest) {
                    self.doors.furthest = Some((left, shortage));
                }
                Ok(None)
            }
        }
    }

    fn may_unwind(&mut self, structure: &PawnStructure) -> Result<bool, Limit> {
        // Most searches never have to turn back, and are quicker without the full test.
        Ok(if structure.is_unwound() {
            self.setting.can_go_home(structure)
        } else {
            !self.setting.is_crossed(structure)
                && (self.doors.dead_ends.is_empty()
                    || self.unwinding.allows(self.setting, structure, self.effort)?)
        })
    }

    fn back_from_period(&mut self, period: Period) -> FoundSchedule {
        let (setting, start) = (self.setting, &period.start);
        if start.structure.is_unwound() && period.watched == 0 {
            return Ok(Some(Schedule { captures: Vec::new(), men: period.start.men }));
        }
        let shape = dead_ends::shape(setting, &period);
        let alike = self.doors.dead_ends.like(&shape);
        self.effort.spend(alike.len() as u64 / 2)?;
        if alike.iter().any(|dead| dead_ends::subsumes(dead, &period)) {
            return Ok(None);
        }
        if !self.doors.dead_ends.is_empty() && !self.has_victims(start) {
            return Ok(None);
        }
        for mut capture in self.last_captures(&start.structure) {
            let Some(before) = start.before_capture(setting, &capture) else { continue };
            if let Some(mut found) = self.back_from(before)? {
                if let Some(victim) = found.men.iter().find(|man| man.is_victim_of(&capture))
                    && capture.victim != Victim::Himself
                {
                    capture.victim = Victim::Officer(victim.origins);
                }
                found.captures.push(capture);
                return Ok(Some(found));
            }
        }
        for before in each(period.watched).filter_map(|pawn| start.before_step(setting, pawn)) {
            if let Some(found) = self.back_from(before)? {
                return Ok(Some(found));
            }
        }
        self.doors.dead_ends.add(shape, period);
        Ok(None)
    }

    fn has_victims(&mut self, moment: &Moment) -> bool {
        man::matchings(&moment.men)
            .is_ok_and(|men| self.doors.victims.suffice(self.setting, &moment.structure, men))
    }

    /// Each capture that can have been the last before `structure`, on each rank and with each victim.
    fn last_captures(&mut self, structure: &PawnStructure) -> Vec<Capture> {
        let setting = self.setting;
        let mut pawns: [usize; 16] = std::array::from_fn(|pawn| pawn);
        self.order.vary(&mut pawns);
        let mut captures = Vec::new();
        for pawn in pawns.into_iter().filter(|&pawn| structure.can_uncapture(pawn)) {
            let takes_officer = setting.may_take_officer(structure, pawn);
            for slot in setting.slots(structure, pawn) {
                for height in (2..=structure.height(pawn).min(PROMOTED)).rev() {
                    let Some((to, before)) = setting.uncapture_at(*structure, slot, height) else {
                        continue;
                    };
                    captures.extend(setting.prey(structure, pawn).filter_map(|prey| {
                        let before = setting.revive(before, prey, to)?;
                        Some(Capture { pawn, to, victim: Victim::Pawn(prey), before })
                    }));
                    let victim = Victim::Officer(SquareSet::ALL);
                    captures.extend(takes_officer.then_some(Capture { pawn, to, victim, before }));
                }
            }
        }
        captures.extend(setting.losses(structure));
        captures
    }
}
