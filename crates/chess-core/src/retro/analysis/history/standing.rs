//! Whether the pawns who are on the board in the end can get there, with no others in their way.
//!
//! Other pawns only take room and captures away, and as victims they are no better than officers who
//! are to be had anywhere. So routes that cannot be completed here fail with every choice for the
//! rest, of which there may be millions.

use rustc_hash::FxHashMap;

use super::goal::{Goal, Targets};
use super::structure::{PawnStructure, Setting};
use super::unwinding::Unwinding;
use super::{Inventory, PawnFate, Route, Routes};
use crate::retro::model::array;
use crate::retro::work::{Effort, Limit};
use crate::{ByColor, Color, SquareSet};

/// What looking a choice up costs, in steps of the choice of routes.
const STEP: u64 = 2;
/// Keeps the table under 12 MB.
const MOST_KNOWN: usize = 50_000;

/// The routes of the pawns who stand in the end. All others vanish, at no cost.
type StandingRoutes = Routes;

pub(super) struct StandingPawns<'a> {
    inventory: &'a Inventory,
    goals: ByColor<Goal>,
    /// By the routes chosen and the next pawn to have one.
    known: FxHashMap<(StandingRoutes, usize), bool>,
    unwinding: Unwinding,
}

impl<'a> StandingPawns<'a> {
    pub fn new(inventory: &'a Inventory) -> StandingPawns<'a> {
        let pawns_alone = Inventory { officers: ByColor::default(), ..inventory.clone() };
        let goals = ByColor::from_fn(|color| Goal::new(&pawns_alone, color));
        let (known, unwinding) = Default::default();
        StandingPawns { inventory, goals, known, unwinding }
    }

    /// Whether the standing pawns among those `chosen` so far leave routes for the others who stand.
    pub fn allow(&mut self, chosen: &[Route], effort: &mut Effort) -> Result<bool, Limit> {
        let routes = std::array::from_fn(|pawn| match chosen.get(pawn) {
            Some(&route @ Route { fate: PawnFate::Stands(_), .. }) => route,
            _ => Route::vanishing(pawn),
        });
        self.completes(routes, chosen.len(), effort)
    }

    fn completes(
        &mut self,
        routes: StandingRoutes,
        pawn: usize,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        effort.spend(STEP)?;
        if let Some(&known) = self.known.get(&(routes, pawn)) {
            return Ok(known);
        }
        let spare = Color::ALL.map(|color| self.spare_captures(&routes, color, pawn));
        let answer = if spare.contains(&None) {
            false
        } else if pawn == 16 {
            self.unwinding.forget();
            let setting = Setting::new(&routes, self.inventory);
            self.unwinding.allows(setting, &PawnStructure::last(&routes, &[]), effort)?
        } else {
            let idle = Route::vanishing(pawn);
            let may_vanish = !self.inventory.terrain.walls.contains(idle.origin());
            let most_captures = if may_vanish { spare[pawn % 2].unwrap_or(0) } else { 0 };
            self.extends(routes, pawn, idle, most_captures, effort)?
                || (may_vanish && self.completes(routes, pawn + 1, effort)?)
        };
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert((routes, pawn), answer);
        Ok(answer)
    }

    /// Whether the routes can be completed with a route for `pawn` that starts as `route`.
    fn extends(
        &mut self,
        mut routes: StandingRoutes,
        pawn: usize,
        route: Route,
        most_captures: usize,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        let (color, file) = (route.color, route.last_file());
        let is_taken = |square| routes[..pawn].iter().any(|it| it.fate == PawnFate::Stands(square));
        let is_open = |&end: &_| route.captures() < array::height(color, end) && !is_taken(end);
        let ends: SquareSet = self.inventory.pawns[color].into_iter().filter(is_open).collect();
        for end in ends & SquareSet::file(file) {
            routes[pawn] = Route { fate: PawnFate::Stands(end), ..route };
            if self.completes(routes, pawn + 1, effort)? {
                return Ok(true);
            }
        }
        if route.captures() < most_captures && !ends.is_empty() {
            for next in [-1, 1].into_iter().filter_map(|step| file.offset(step)) {
                if self.extends(routes, pawn, route.capturing(next), most_captures, effort)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The captures that a side has left, unless they are too few for its pawns from `pawn` on.
    fn spare_captures(
        &mut self,
        routes: &StandingRoutes,
        color: Color,
        pawn: usize,
    ) -> Option<usize> {
        let goal = &mut self.goals[color];
        let (mut met, mut spare): (Targets, _) = (0, self.inventory.losses[!color]);
        for route in routes.iter().filter(|route| route.color == color) {
            met |= goal.target_of(route, met).unwrap_or(0);
            spare = spare.checked_sub(route.captures())?;
        }
        let next_file = (pawn + usize::from(color == Color::White)) / 2;
        (usize::from(goal.lower_bound(next_file, met, None)) <= spare).then_some(spare)
    }
}
