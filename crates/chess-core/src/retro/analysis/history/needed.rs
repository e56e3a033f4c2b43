//! Whether the *needed* pawns can get to their [targets](super::goal), with no others in their way.
//! They are those who stand in the end, and those of one side who are on the board as officers.
//!
//! Other pawns only take room and captures away, and as victims they are no better than officers who
//! are to be had anywhere. So routes that cannot be completed here fail with every choice for the
//! rest, of which there may be millions. The other side's promotions count among the rest, as they
//! seldom have a part in a failure.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::goal::{Goal, Targets};
use super::structure::{PawnStructure, Setting};
use super::unwinding::Unwinding;
use super::{ChoiceOrder, Inventory, PawnFate, Route, Routes};
use crate::retro::work::{Effort, Limit};
use crate::{ByColor, Color, SquareSet};

/// What looking a choice up costs, in steps of the choice of routes.
const STEP: u64 = 2;
/// Keeps the table under 6 MB.
const MOST_KNOWN: usize = 25_000;

/// The routes of the needed pawns. All others vanish, at no cost.
type NeededRoutes = Routes;

/// The targets that a side has met, and the captures that it has left.
type Progress = (Targets, usize);

pub(super) struct NeededPawns<'a> {
    inventory: &'a Inventory,
    goals: ByColor<Goal>,
    /// By the routes chosen and the next pawn to have one.
    known: FxHashMap<(NeededRoutes, usize), bool>,
    unwinding: Unwinding,
}

impl<'a> NeededPawns<'a> {
    /// One for each side that must have promoted, or else one for the standing pawns alone. A random
    /// `order` gets only that, as its short runs would be spent on a dozen promotions.
    pub fn all(inventory: &'a Inventory, order: &ChoiceOrder) -> Vec<NeededPawns<'a>> {
        let counts = |&color: &Color| !order.is_random() && inventory.promoted(color, |_| true) > 0;
        let sides = Color::ALL.into_iter().filter(counts).map(Some).pad_using(1, |_| None);
        sides.map(|side| NeededPawns::new(inventory, side)).collect()
    }

    fn new(inventory: &'a Inventory, side: Option<Color>) -> NeededPawns<'a> {
        let mut needed = Inventory { officers: ByColor::default(), ..inventory.clone() };
        if let Some(side) = side {
            needed.officers[side].clone_from(&inventory.officers[side]);
        }
        let goals = ByColor::from_fn(|color| Goal::new(&needed, color));
        let (known, unwinding) = Default::default();
        NeededPawns { inventory, goals, known, unwinding }
    }

    /// Whether the needed pawns among those `chosen` so far leave routes for the others.
    pub fn allow(&mut self, chosen: &[Route], effort: &mut Effort) -> Result<bool, Limit> {
        let (mut routes, mut met) = (std::array::from_fn(Route::vanishing), ByColor::default());
        for (place, route) in routes.iter_mut().zip(chosen) {
            if let Some(target) = self.goals[route.color].target_of(route, met[route.color]) {
                (*place, met[route.color]) = (*route, met[route.color] | target);
            }
        }
        self.completes(routes, chosen.len(), effort)
    }

    fn completes(
        &mut self,
        routes: NeededRoutes,
        pawn: usize,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        effort.spend(STEP)?;
        if let Some(&known) = self.known.get(&(routes, pawn)) {
            return Ok(known);
        }
        let sides = Color::ALL.map(|color| self.progress(&routes, color, pawn));
        let answer = match sides {
            [Some(_), Some(_)] if pawn == 16 => self.unwind(&routes, effort)?,
            [Some(white), Some(black)] => {
                let (idle, (met, spare)) = (Route::vanishing(pawn), [white, black][pawn % 2]);
                let may_move = !self.inventory.terrain.walls.contains(idle.origin());
                self.extends(routes, pawn, idle, (met, if may_move { spare } else { 0 }), effort)?
                    || (may_move && self.completes(routes, pawn + 1, effort)?)
            }
            _ => false,
        };
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert((routes, pawn), answer);
        Ok(answer)
    }

    fn unwind(&mut self, routes: &NeededRoutes, effort: &mut Effort) -> Result<bool, Limit> {
        self.unwinding.forget();
        for last in PawnStructure::lasts(routes) {
            if self.unwinding.allows(Setting::new(routes, self.inventory), &last, effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the routes can be completed with a route for `pawn` that starts as `route`.
    fn extends(
        &mut self,
        mut routes: NeededRoutes,
        pawn: usize,
        route: Route,
        side @ (met, spare): Progress,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let (color, file) = (route.color, route.last_file());
        let ends = self.inventory.pawns[color] & SquareSet::file(file);
        for fate in ends.into_iter().map(PawnFate::Stands).chain([PawnFate::Promotes]) {
            routes[pawn] = Route { fate, ..route };
            if routes[pawn].can_end(&self.inventory.terrain)
                && self.goals[color].target_of(&routes[pawn], met).is_some()
                && self.completes(routes, pawn + 1, effort)?
            {
                return Ok(true);
            }
        }
        if route.captures() < spare.min(6) {
            effort.spend(1)?;
            for next in [-1, 1].into_iter().filter_map(|step| file.offset(step)) {
                if self.extends(routes, pawn, route.capturing(next), side, effort)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// How far a side has come, unless its captures are too few for its pawns from `pawn` on.
    fn progress(&mut self, routes: &NeededRoutes, color: Color, pawn: usize) -> Option<Progress> {
        let goal = &mut self.goals[color];
        let (mut met, mut spare) = (0, self.inventory.losses[!color]);
        for route in routes.iter().filter(|route| route.color == color) {
            met |= goal.target_of(route, met).unwrap_or(0);
            spare = spare.checked_sub(route.captures())?;
        }
        let next_file = (pawn + usize::from(color == Color::White)) / 2;
        (usize::from(goal.lower_bound(next_file, met, None)) <= spare).then_some((met, spare))
    }
}
