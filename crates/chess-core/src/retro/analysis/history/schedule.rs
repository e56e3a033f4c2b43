//! Takes back the captures of sixteen routes, in every order and on every rank that can matter.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::doors::Doors;
use super::structure::{PROMOTED, Setting, Slot};
use super::unwinding::Unwinding;
use super::victims::{VictimCache, born_on};
use super::{
    Capture, ChoiceOrder, FurthestFailure, History, Inventory, PawnFate, PawnStructure, Routes,
    Victim,
};
use crate::retro::algo::Matching;
use crate::retro::model::Obstacle;
use crate::retro::work::{Effort, Limit};
use crate::{ByColor, Color, SquareSet};

/// What one step here costs, in steps of the choice of routes.
const STEP: u64 = 8;
/// Keeps a search under 20 MB.
const MOST_DEAD_ENDS: usize = 57_000;

/// The history is boxed because every level of the search hands this on, mostly empty.
pub(super) type FoundHistory = Result<Option<Box<History>>, Limit>;

pub(super) struct Scheduler<'a, 'e> {
    inventory: &'a Inventory,
    pub order: ChoiceOrder,
    pub effort: &'a mut Effort<'e>,
    accept: &'a mut dyn FnMut(&History) -> bool,
    /// What stopped the routes that got furthest.
    pub obstacle: Obstacle,
    /// How many choices of routes got as far as the order of their captures.
    pub tries: u32,
    /// The steps spent when the present routes were taken up.
    started: u64,
    /// The captures taken back so far.
    captures: Vec<Capture>,
    /// How many histories were offered. A refusal may depend on the path, so it marks no dead end.
    offers: u64,
    dead_ends: FxHashSet<(PawnStructure, ByColor<[SquareSet; 16]>)>,
    unwinding: Unwinding,
    doors: Option<Doors<'a>>,
    victims: VictimCache,
}

#[derive(Clone, Copy)]
struct ScheduleState {
    last: PawnStructure,
    structure: PawnStructure,
    /// The origins of each side's officers: those on the board, and those uncaptured so far.
    officers: ByColor<Matching>,
    /// For each side and file, the captures landing there that are left to take officers.
    officer_captures: ByColor<[i8; 8]>,
}

/// For each side and file, how many of the captures that land there take officers.
fn officer_captures(routes: &Routes) -> ByColor<[i8; 8]> {
    let mut counts = ByColor::<[i8; 8]>::default();
    for route in routes {
        (1..=route.captures())
            .for_each(|it| counts[route.color][route.file_after(it).index()] += 1);
        counts[!route.color][route.last_file().index()] -= i8::from(route.fate == PawnFate::Taken);
    }
    counts
}

impl<'a, 'e> Scheduler<'a, 'e> {
    pub fn new(
        inventory: &'a Inventory,
        order: ChoiceOrder,
        effort: &'a mut Effort<'e>,
        accept: &'a mut dyn FnMut(&History) -> bool,
    ) -> Scheduler<'a, 'e> {
        let (captures, dead_ends, unwinding, victims) = Default::default();
        Scheduler {
            inventory,
            order,
            effort,
            accept,
            obstacle: Obstacle::Files,
            tries: 0,
            started: 0,
            captures,
            offers: 0,
            dead_ends,
            unwinding,
            doors: inventory.whereabouts.as_ref().map(Doors::new),
            victims,
        }
    }

    pub fn furthest_failure(&self) -> FurthestFailure {
        FurthestFailure {
            obstacle: self.obstacle,
            shortage: self.doors.as_ref().and_then(Doors::shortage),
        }
    }

    /// The first accepted history with these routes.
    pub fn schedule(&mut self, routes: &Routes) -> FoundHistory {
        self.effort.spend(STEP)?;
        self.obstacle = self.obstacle.max(Obstacle::Officers);
        let mut officers = ByColor::<Matching>::default();
        for color in Color::ALL {
            let mut named = self.inventory.ends.promoted(color).collect_vec();
            for &births in &self.inventory.officers[color] {
                // Officers with the same births are alike here, so the first is the one who is named.
                let origins = match named.iter().position(|&(_, own)| own == births) {
                    Some(place) => SquareSet::of(named.remove(place).0),
                    None => !self.inventory.ends.origins(),
                };
                if officers[color].add(born_on(routes, color, births) & origins).is_err() {
                    return Ok(None);
                }
            }
        }
        let setting = Setting::new(routes, self.inventory);
        self.dead_ends.clear();
        self.unwinding.forget();
        self.started = self.effort.spent();
        for last in PawnStructure::lasts(routes) {
            if !self.victims.suffice(setting, &last, officers) {
                break;
            }
            (self.obstacle, self.tries) = (Obstacle::Order, self.tries.saturating_add(1));
            let officer_captures = officer_captures(routes);
            let state = ScheduleState { last, structure: last, officers, officer_captures };
            let Some(history) = self.take_back(setting, &state)? else { continue };
            let Some(doors) = &mut self.doors else { return Ok(Some(history)) };
            let (unwinding, order) = (&mut self.unwinding, &mut self.order);
            if let Some(captures) = doors.schedule(setting, last, unwinding, order, self.effort)? {
                return Ok(Some(Box::new(History { captures, ..*history })));
            }
        }
        Ok(None)
    }

    fn take_back(&mut self, setting: Setting, state: &ScheduleState) -> FoundHistory {
        self.effort.spend(STEP)?;
        let structure = &state.structure;
        if self.effort.spent() - self.started > self.order.patience || setting.is_crossed(structure)
        {
            return Ok(None);
        }
        if structure.is_unwound() {
            return Ok(self.offer(setting, state));
        }
        let key = || (*structure, ByColor::from_fn(|color| state.officers[color].demands()));
        // Most searches never have to turn back, and are quicker without these tests.
        if !self.dead_ends.is_empty()
            && (self.dead_ends.contains(&key()) || !self.has_prospects(setting, state)?)
        {
            return Ok(None);
        }
        let offers = self.offers;
        let mut pawns: [usize; 16] = std::array::from_fn(|pawn| pawn);
        self.order.vary(&mut pawns);
        for pawn in pawns.into_iter().filter(|&pawn| structure.can_uncapture(pawn)) {
            for slot in setting.slots(structure, pawn) {
                if let Some(history) = self.take_back_into(setting, state, slot)? {
                    return Ok(Some(history));
                }
            }
        }
        for loss in setting.losses(structure) {
            let before = ScheduleState { structure: loss.before, ..*state };
            if let Some(history) = self.go_on(setting, &before, loss)? {
                return Ok(Some(history));
            }
        }
        if self.offers == offers && self.dead_ends.len() < MOST_DEAD_ENDS {
            self.dead_ends.insert(key());
        }
        Ok(None)
    }

    /// Whether the captures that are left have victims and an order, each apart from the other.
    fn has_prospects(&mut self, setting: Setting, state: &ScheduleState) -> Result<bool, Limit> {
        self.effort.spend(STEP)?;
        Ok(self.victims.suffice(setting, &state.structure, state.officers)
            && self.unwinding.allows(setting, &state.structure, self.effort)?)
    }

    fn offer(&mut self, setting: Setting, state: &ScheduleState) -> Option<Box<History>> {
        setting.can_go_home(&state.structure).then_some(())?;
        self.offers += 1;
        let history =
            History { routes: *setting.routes, last: state.last, captures: self.captures.clone() };
        (self.accept)(&history).then(|| Box::new(history))
    }

    /// Takes back one pawn's last capture, on each rank and with each victim.
    fn take_back_into(
        &mut self,
        setting: Setting,
        state: &ScheduleState,
        slot @ (pawn, ..): Slot,
    ) -> FoundHistory {
        let (color, file) = (setting.routes[pawn].color, setting.file(&state.structure, pawn));
        let mut tried: Vec<(PawnStructure, SquareSet)> = Vec::new();
        let mut heights = [PROMOTED, 6, 5, 4, 3, 2];
        self.order.vary(&mut heights);
        for height in heights.into_iter().filter(|&height| height <= state.structure.height(pawn)) {
            let Some((to, structure)) = setting.uncapture_at(state.structure, slot, height) else {
                continue;
            };
            for prey in setting.prey(&state.structure, pawn) {
                let Some(structure) = setting.revive(structure, prey, to) else { continue };
                let capture = Capture { pawn, to, victim: Victim::Pawn(prey), before: structure };
                if let Some(history) =
                    self.go_on(setting, &ScheduleState { structure, ..*state }, capture)?
                {
                    return Ok(Some(history));
                }
            }
            if state.officer_captures[color][file.index()] == 0 {
                continue;
            }
            let victims = self.victims.on(setting, &structure, !color, SquareSet::of(to));
            let is_no_better = |(other, more): &(PawnStructure, SquareSet)| {
                other.is_ahead_of(&structure) && (victims - *more).is_empty()
            };
            let mut before = ScheduleState { structure, ..*state };
            if tried.iter().any(is_no_better) || before.officers[!color].add(victims).is_err() {
                continue;
            }
            tried.push((structure, victims));
            before.officer_captures[color][file.index()] -= 1;
            let capture = Capture { pawn, to, victim: Victim::Officer(victims), before: structure };
            if let Some(history) = self.go_on(setting, &before, capture)? {
                return Ok(Some(history));
            }
        }
        Ok(None)
    }

    fn go_on(&mut self, setting: Setting, state: &ScheduleState, capture: Capture) -> FoundHistory {
        self.captures.push(capture);
        let history = self.take_back(setting, state);
        self.captures.pop();
        history
    }
}
