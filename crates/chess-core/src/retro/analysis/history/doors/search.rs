//! Takes back the captures of sixteen routes, and the steps of watched pawns, in every order.

use super::dead_ends::{self, DeadEnds};
use super::each;
use super::man::{self, Man, Shortage};
use super::moment::Moment;
use super::passage::{self, Passage, Period};
use super::spreads::Spreads;
use super::whereabouts::Whereabouts;
use crate::SquareSet;
use crate::retro::analysis::history::lineup::{Lineup, PROMOTED, Setting};
use crate::retro::analysis::history::unwinding::{Unwinding, may_take_officer};
use crate::retro::analysis::history::victims::Victims;
use crate::retro::analysis::history::{Capture, Order, Victim};
use crate::retro::work::{Effort, Limit};

/// What a period costs besides its floods, in steps of the choice of routes.
const STEP: u64 = 40;

type Found = Result<Option<Schedule>, Limit>;

struct Schedule {
    /// Oldest first.
    captures: Vec<Capture>,
    /// The men at the start, with the origins that are left to them.
    men: Vec<Man>,
}

/// What is kept from one choice of routes to the next.
pub(in crate::retro::analysis::history) struct Doors<'a> {
    whereabouts: &'a Whereabouts,
    spreads: Spreads,
    dead_ends: DeadEnds,
    victims: Victims,
    /// What stopped the attempt with the fewest captures left to take back, and how many they were.
    furthest: Option<(usize, Shortage)>,
}

impl<'a> Doors<'a> {
    pub fn new(whereabouts: &'a Whereabouts) -> Doors<'a> {
        let (spreads, dead_ends, victims) = Default::default();
        Doors { whereabouts, spreads, dead_ends, victims, furthest: None }
    }

    /// What stopped the attempt that got furthest.
    pub fn shortage(&self) -> Option<Shortage> {
        self.furthest.map(|(_, shortage)| shortage)
    }

    /// The captures that lead to `last`, newest first, in an order whose doors open in time.
    pub fn schedule(
        &mut self,
        setting: Setting,
        last: Lineup,
        unwinding: &mut Unwinding,
        order: &mut Order,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Capture>>, Limit> {
        let end = Moment::last(last, self.whereabouts);
        let give_up_at = effort.spent().saturating_add(order.patience);
        let mut search = Search {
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

struct Search<'s, 'a, 'e> {
    doors: &'s mut Doors<'a>,
    setting: Setting<'s>,
    unwinding: &'s mut Unwinding,
    order: &'s mut Order,
    effort: &'s mut Effort<'e>,
    give_up_at: u64,
    is_watchful: bool,
}

impl Search<'_, '_, '_> {
    fn back_from(&mut self, moment: Moment) -> Found {
        let (setting, lineup) = (self.setting, moment.lineup);
        if self.effort.spent() > self.give_up_at || !self.may_unwind(&lineup)? {
            return Ok(None);
        }
        let passage = passage::pass(&mut self.doors.spreads, setting, moment, self.is_watchful);
        self.effort.spend(STEP + std::mem::take(&mut self.doors.spreads.steps))?;
        match passage {
            Ok(Passage::Through(period)) => self.back_from_period(period),
            Ok(Passage::Unsure(pawn, moment)) => {
                let there = Moment { exact: moment.exact | 1 << pawn, ..moment.clone() };
                match (self.back_from(there)?, moment.with_pawn_behind(setting, pawn)) {
                    (None, Some(behind)) => self.back_from(behind),
                    (found, _) => Ok(found),
                }
            }
            Err(shortage) => {
                let left = (0..16).map(|pawn| lineup.captures(pawn)).sum();
                if self.doors.furthest.is_none_or(|(fewest, _)| left < fewest) {
                    self.doors.furthest = Some((left, shortage));
                }
                Ok(None)
            }
        }
    }

    fn may_unwind(&mut self, lineup: &Lineup) -> Result<bool, Limit> {
        // Most searches never have to turn back, and are quicker without the full test.
        Ok(if lineup.is_unwound() {
            self.setting.can_go_home(lineup)
        } else {
            !self.setting.is_crossed(lineup)
                && (self.doors.dead_ends.is_empty()
                    || self.unwinding.allows(self.setting, lineup, self.effort)?)
        })
    }

    fn back_from_period(&mut self, period: Period) -> Found {
        let (setting, start) = (self.setting, &period.start);
        if start.lineup.is_unwound() && period.watched == 0 {
            return Ok(Some(Schedule { captures: Vec::new(), men: period.start.men }));
        }
        let shape = dead_ends::shape(setting, &period);
        let alike = self.doors.dead_ends.like(&shape);
        self.effort.spend(alike.len() as u64 / 2)?;
        if alike.iter().any(|dead| dead_ends::covers(dead, &period)) {
            return Ok(None);
        }
        if !self.doors.dead_ends.is_empty() && !self.has_victims(start) {
            return Ok(None);
        }
        for mut capture in self.last_captures(&start.lineup) {
            let Some(before) = start.before_capture(setting, &capture) else { continue };
            if let Some(mut found) = self.back_from(before)? {
                if let Some(victim) = found.men.iter().find(|man| man.is_victim_of(&capture)) {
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
            .is_ok_and(|men| self.doors.victims.suffice(self.setting, &moment.lineup, men))
    }

    /// Each capture that can have been the last before `lineup`, on each rank and with each victim.
    fn last_captures(&mut self, lineup: &Lineup) -> Vec<Capture> {
        let setting = self.setting;
        let mut pawns: [usize; 16] = std::array::from_fn(|pawn| pawn);
        self.order.vary(&mut pawns);
        let mut captures = Vec::new();
        for pawn in pawns.into_iter().filter(|&pawn| lineup.can_uncapture(pawn)) {
            let takes_officer = may_take_officer(setting, lineup, pawn);
            for slot in setting.slots(lineup, pawn) {
                for height in (2..=lineup.height(pawn).min(PROMOTED)).rev() {
                    let Some((to, before)) = setting.uncapture_at(*lineup, slot, height) else {
                        continue;
                    };
                    captures.extend(setting.prey(lineup, pawn).filter_map(|prey| {
                        let before = setting.revive(before, prey, to)?;
                        Some(Capture { pawn, to, victim: Victim::Pawn(prey), before })
                    }));
                    let victim = Victim::Officer(SquareSet::ALL);
                    captures.extend(takes_officer.then_some(Capture { pawn, to, victim, before }));
                }
            }
        }
        captures
    }
}
