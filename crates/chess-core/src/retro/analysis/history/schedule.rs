//! Takes back the captures of sixteen routes, in every order and on every rank that can matter.
//!
//! Going backwards shows which pawns were still at home when a capture was made. They are walls
//! that the victim had to get around, and a promoted victim must have promoted by then.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::doors::Doors;
use super::lineup::{PROMOTED, Setting, Slot};
use super::unwinding::Unwinding;
use super::{Capture, Impasse, Inventory, Lineup, Order, Plan, Route, Victim};
use crate::retro::algo::Matching;
use crate::retro::model::{Obstacle, array};
use crate::retro::work::{Effort, Limit};
use crate::{ByColor, Color, File, Rank, Role, Square, SquareSet};

/// What one step here costs, in steps of the choice of routes.
const STEP: u64 = 8;
/// Keeps a search under 20 MB.
const MOST_DEAD_ENDS: usize = 57_000;

/// The plan is boxed because every level of the search hands this on, mostly empty.
pub(super) type Found = Result<Option<Box<Plan>>, Limit>;

pub(super) struct Scheduler<'a, 'e> {
    inventory: &'a Inventory,
    pub order: Order,
    pub effort: &'a mut Effort<'e>,
    accept: &'a mut dyn FnMut(&Plan) -> bool,
    /// What stopped the routes that got furthest.
    pub obstacle: Obstacle,
    /// The steps spent when the present routes were taken up.
    started: u64,
    /// The captures taken back so far.
    captures: Vec<Capture>,
    /// How many plans were offered. A refusal may depend on the path, so it marks no dead end.
    offers: u64,
    dead_ends: FxHashSet<(Lineup, ByColor<[SquareSet; 16]>)>,
    unwinding: Unwinding,
    doors: Option<Doors<'a>>,
    /// By a side, a square and the pawns at home: where an officer on that square can have appeared.
    births: FxHashMap<(Color, Square, SquareSet), SquareSet>,
}

#[derive(Clone, Copy)]
struct State {
    last: Lineup,
    lineup: Lineup,
    /// The origins of each side's officers: those on the board, and those uncaptured so far.
    officers: ByColor<Matching>,
    /// For each side and file, the captures landing there that are left to take officers.
    officer_captures: ByColor<[i8; 8]>,
}

impl<'a, 'e> Scheduler<'a, 'e> {
    pub fn new(
        inventory: &'a Inventory,
        order: Order,
        effort: &'a mut Effort<'e>,
        accept: &'a mut dyn FnMut(&Plan) -> bool,
    ) -> Scheduler<'a, 'e> {
        let (captures, dead_ends, unwinding, births) = Default::default();
        Scheduler {
            inventory,
            order,
            effort,
            accept,
            obstacle: Obstacle::Files,
            started: 0,
            captures,
            offers: 0,
            dead_ends,
            unwinding,
            doors: inventory.whereabouts.as_ref().map(Doors::new),
            births,
        }
    }

    pub fn impasse(&self) -> Impasse {
        Impasse { obstacle: self.obstacle, shortage: self.doors.as_ref().and_then(Doors::shortage) }
    }

    /// The first accepted plan with these routes.
    pub fn schedule(&mut self, routes: &[Route; 16], officer_captures: ByColor<[i8; 8]>) -> Found {
        self.effort.spend(STEP)?;
        self.obstacle = self.obstacle.max(Obstacle::Officers);
        let mut officers = ByColor::<Matching>::default();
        for color in Color::ALL {
            for &births in &self.inventory.officers[color] {
                if officers[color].add(origins(routes, color, births, |_| true)).is_err() {
                    return Ok(None);
                }
            }
        }
        let setting = Setting { routes, terrain: &self.inventory.terrain };
        let has_victims =
            |color| self.has_victims(setting, color, officer_captures[color], officers[!color]);
        if !Color::ALL.into_iter().all(has_victims) {
            return Ok(None);
        }
        self.obstacle = Obstacle::Order;
        self.dead_ends.clear();
        self.unwinding.forget();
        self.started = self.effort.spent();
        let promoting_on =
            |square| (0..16).filter(move |&pawn| routes[pawn].promotion_square() == Some(square));
        let squares: SquareSet = routes.iter().filter_map(Route::promotion_square).collect();
        let orders = squares
            .into_iter()
            .map(|square| promoting_on(square).permutations(promoting_on(square).count()));
        for queues in orders.multi_cartesian_product() {
            let last = Lineup::last(routes, &queues);
            let state = State { last, lineup: last, officers, officer_captures };
            let Some(plan) = self.take_back(setting, &state)? else { continue };
            let Some(doors) = &mut self.doors else { return Ok(Some(plan)) };
            let (unwinding, order) = (&mut self.unwinding, &mut self.order);
            if let Some(captures) = doors.schedule(setting, last, unwinding, order, self.effort)? {
                return Ok(Some(Box::new(Plan { captures, ..*plan })));
            }
        }
        Ok(None)
    }

    fn take_back(&mut self, setting: Setting, state: &State) -> Found {
        self.effort.spend(STEP)?;
        let lineup = &state.lineup;
        if self.effort.spent() - self.started > self.order.patience || setting.is_crossed(lineup) {
            return Ok(None);
        }
        if lineup.is_unwound() {
            return Ok(self.offer(setting, state));
        }
        let key = || (*lineup, ByColor::from_fn(|color| state.officers[color].demands()));
        // Most searches never have to turn back, and are quicker without these tests.
        if !self.dead_ends.is_empty()
            && (!self.unwinding.allows(setting, lineup, self.effort)?
                || self.dead_ends.contains(&key()))
        {
            return Ok(None);
        }
        let offers = self.offers;
        let mut pawns: [usize; 16] = std::array::from_fn(|pawn| pawn);
        self.order.vary(&mut pawns);
        for pawn in pawns.into_iter().filter(|&pawn| lineup.can_uncapture(pawn)) {
            for slot in setting.slots(lineup, pawn) {
                if let Some(plan) = self.take_back_into(setting, state, slot)? {
                    return Ok(Some(plan));
                }
            }
        }
        if self.offers == offers && self.dead_ends.len() < MOST_DEAD_ENDS {
            self.dead_ends.insert(key());
        }
        Ok(None)
    }

    fn offer(&mut self, setting: Setting, state: &State) -> Option<Box<Plan>> {
        setting.can_go_home(&state.lineup).then_some(())?;
        self.offers += 1;
        let plan =
            Plan { routes: *setting.routes, last: state.last, captures: self.captures.clone() };
        (self.accept)(&plan).then(|| Box::new(plan))
    }

    /// Takes back one pawn's last capture, on each rank and with each victim.
    fn take_back_into(
        &mut self,
        setting: Setting,
        state: &State,
        slot @ (pawn, ..): Slot,
    ) -> Found {
        let (color, file) = (setting.routes[pawn].color, setting.file(&state.lineup, pawn));
        let mut tried: Vec<(Lineup, SquareSet)> = Vec::new();
        let mut heights = [PROMOTED, 6, 5, 4, 3, 2];
        self.order.vary(&mut heights);
        for height in heights.into_iter().filter(|&height| height <= state.lineup.height(pawn)) {
            let Some((to, lineup)) = setting.uncapture_at(state.lineup, slot, height) else {
                continue;
            };
            for prey in setting.prey(&state.lineup, pawn) {
                let Some(lineup) = setting.revive(lineup, prey, to) else { continue };
                let capture = Capture { pawn, to, victim: Victim::Pawn(prey), before: lineup };
                if let Some(plan) = self.go_on(setting, &State { lineup, ..*state }, capture)? {
                    return Ok(Some(plan));
                }
            }
            if state.officer_captures[color][file.index()] == 0 {
                continue;
            }
            let victims = self.victims(setting, &lineup, !color, to);
            let is_no_better = |(other, more): &(Lineup, SquareSet)| {
                other.is_ahead_of(&lineup) && (victims - *more).is_empty()
            };
            let mut before = State { lineup, ..*state };
            if tried.iter().any(is_no_better) || before.officers[!color].add(victims).is_err() {
                continue;
            }
            tried.push((lineup, victims));
            before.officer_captures[color][file.index()] -= 1;
            let capture = Capture { pawn, to, victim: Victim::Officer(victims), before: lineup };
            if let Some(plan) = self.go_on(setting, &before, capture)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    fn go_on(&mut self, setting: Setting, state: &State, capture: Capture) -> Found {
        self.captures.push(capture);
        let plan = self.take_back(setting, state);
        self.captures.pop();
        plan
    }

    /// Whether a side's captures of officers could find victims if their order did not matter.
    fn has_victims(
        &mut self,
        setting: Setting,
        color: Color,
        captures: [i8; 8],
        mut officers: Matching,
    ) -> bool {
        let routes = setting.routes.iter().filter(|route| route.color == color);
        let landings = routes.fold(SquareSet::EMPTY, |squares, route| squares | route.landings());
        File::ALL.into_iter().zip(captures).filter(|&(_, count)| count > 0).all(|(file, count)| {
            let squares = (landings & SquareSet::file(file)).into_iter();
            let births = squares.fold(SquareSet::EMPTY, |births, square| {
                births | self.births(!color, square, SquareSet::EMPTY)
            });
            let victims = origins(setting.routes, !color, births, |_| true);
            (0..count).all(|_| officers.add(victims).is_ok())
        })
    }

    /// The origins of the officers of `color` that can be on `square` while the pawns stand so.
    fn victims(
        &mut self,
        setting: Setting,
        lineup: &Lineup,
        color: Color,
        square: Square,
    ) -> SquareSet {
        let births = self.births(color, square, setting.pawns_at_home(lineup));
        origins(setting.routes, color, births, |pawn| lineup.is_promoted(pawn))
    }

    /// Where an officer on `square` can have appeared, with pawns `at_home` as further walls.
    fn births(&mut self, color: Color, square: Square, at_home: SquareSet) -> SquareSet {
        *self.births.entry((color, square, at_home)).or_insert_with(|| {
            let terrain = self.inventory.terrain.with_walls(at_home);
            let officers = Role::OFFICERS.into_iter().map(|role| role.of(color));
            officers.fold(SquareSet::EMPTY, |births, officer| {
                let starts = array::homes(officer) | array::rank(color, Rank::Eighth);
                births | (terrain.sources(officer, square) & starts)
            })
        })
    }
}

/// The origins of the officers who appear on `births`, counting only the pawns that have promoted.
fn origins(
    routes: &[Route; 16],
    color: Color,
    births: SquareSet,
    has_promoted: impl Fn(usize) -> bool,
) -> SquareSet {
    let promotes_there = |&pawn: &usize| {
        let route = &routes[pawn];
        route.color == color
            && route.promotion_square().is_some_and(|square| births.contains(square))
            && has_promoted(pawn)
    };
    let pawns: SquareSet =
        (0..16).filter(promotes_there).map(|pawn| routes[pawn].origin()).collect();
    pawns | (births & array::rank(color, Rank::First))
}
