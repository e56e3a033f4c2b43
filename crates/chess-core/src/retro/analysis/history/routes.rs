//! Chooses a route and a fate for each pawn, from the a-file to the h-file.
//!
//! Every choice within the losses is tried, by iterative deepening on the cost, since most positions
//! have a cheap history. A branch is cut only by lower bounds on the captures that the remaining
//! pawns need.
//!
//! A lower bound may never be too high, even where it only puts a branch off. Each level skips the
//! histories that cost less, as tried already, so one that is put off past its own cost is lost.

use super::goal::{Goal, Targets};
use super::needed::NeededPawns;
use super::schedule::{FoundHistory, Scheduler};
use super::{ChoiceOrder, FurthestFailure, History, Inventory, PawnFate, Route, Routes};
use crate::retro::model::Obstacle;
use crate::retro::work::{Effort, Finding, Halt, Limit};
use crate::{ByColor, Color, File, SquareSet};

pub(super) fn search(
    inventory: &Inventory,
    order: ChoiceOrder,
    effort: &mut Effort,
    is_wanted: &dyn Fn(&Routes) -> bool,
    accept: &mut dyn FnMut(&History) -> bool,
) -> Finding<History, FurthestFailure> {
    let detours = order.detours;
    let mut search = RouteSearch::new(inventory, Scheduler::new(inventory, order, effort, accept));
    search.is_wanted = is_wanted;
    if Color::ALL.iter().any(|&color| search.goals[color].has_bound_promotion()) {
        search.scheduler.obstacle = Obstacle::Officers;
    }
    search.level = search.lower_bound(0, &Totals::default()).unwrap_or(0) + detours;
    loop {
        search.next_level = None;
        if let Some(history) = search.choose(0, Totals::default())? {
            return Ok(*history);
        }
        match search.next_level {
            Some(level) => (search.least, search.level) = (search.level + 1, level),
            None => return Err(Halt::Refuted(search.scheduler.furthest_failure())),
        }
    }
}

/// What the routes chosen for one side add up to.
#[derive(Clone, Copy, Default)]
struct SideTotals {
    captures: u8,
    promotions: u8,
    /// The pawns whom officers take.
    vanished: u8,
    taken: u8,
    met: Targets,
    /// For each file, the side's captures that land there, less the pawns that they must take there.
    landings: [i8; 8],
}

type Totals = ByColor<SideTotals>;

struct RouteSearch<'a, 'e> {
    inventory: &'a Inventory,
    scheduler: Scheduler<'a, 'e>,
    is_wanted: &'a dyn Fn(&Routes) -> bool,
    goals: ByColor<Goal>,
    /// How many files, from each on, cannot simply have kept their two pawns.
    disturbed_from: [u8; 9],
    routes: Routes,
    needed_pawns: Option<Vec<NeededPawns<'a>>>,
    /// The greatest cost of the histories now tried: captures, and promotions beyond need.
    level: u8,
    /// Their least cost. Cheaper ones have been tried.
    least: u8,
    /// The least cost at which a branch was put off.
    next_level: Option<u8>,
}

impl<'a, 'e> RouteSearch<'a, 'e> {
    fn new(inventory: &'a Inventory, scheduler: Scheduler<'a, 'e>) -> RouteSearch<'a, 'e> {
        let goals = ByColor::from_fn(|color| Goal::new(inventory, color));
        let mut disturbed_from = [0; 9];
        for file in File::ALL.into_iter().rev() {
            let on_file = |color| (inventory.pawns[color] & SquareSet::file(file)).into_iter();
            let faces = |white| on_file(Color::Black).any(|black| white < black);
            disturbed_from[file.index()] =
                disturbed_from[file.index() + 1] + u8::from(!on_file(Color::White).any(faces));
        }
        RouteSearch {
            inventory,
            scheduler,
            is_wanted: &|_| true,
            goals,
            disturbed_from,
            routes: std::array::from_fn(Route::vanishing),
            needed_pawns: None,
            level: 0,
            least: 0,
            next_level: None,
        }
    }

    /// Tries every route for `pawn` and those after him.
    fn choose(&mut self, pawn: usize, totals: Totals) -> FoundHistory {
        self.scheduler.effort.spend(1)?;
        let Some(cost) = self.lower_bound(pawn, &totals) else { return Ok(None) };
        if cost > self.level {
            self.next_level = Some(self.next_level.map_or(cost, |level| level.min(cost)));
            Ok(None)
        } else if pawn < 16 {
            self.extend(pawn, Route::vanishing(pawn), totals)
        } else if cost >= self.least && (self.is_wanted)(&self.routes) {
            self.scheduler.schedule(&self.routes)
        } else {
            Ok(None)
        }
    }

    /// Tries each fate for a route that has come so far, then each further capture.
    fn extend(&mut self, pawn: usize, route: Route, totals: Totals) -> FoundHistory {
        if route.captures == 0 && self.inventory.terrain.walls.contains(route.origin()) {
            return self.end(
                pawn,
                Route { fate: PawnFate::Stands(route.origin()), ..route },
                totals,
            );
        }
        let mut ways = [RouteSearch::end_here, RouteSearch::capture_again];
        self.scheduler.order.vary(&mut ways);
        match ways[0](self, pawn, route, totals)? {
            None => ways[1](self, pawn, route, totals),
            history => Ok(history),
        }
    }

    fn end_here(&mut self, pawn: usize, route: Route, totals: Totals) -> FoundHistory {
        let standing = self.inventory.pawns[route.color] & SquareSet::file(route.last_file());
        let mut others = [PawnFate::Vanishes, PawnFate::Promotes, PawnFate::Taken];
        self.scheduler.order.vary(&mut others);
        let lost = self.inventory.ends.capture_square(route.origin()).map(PawnFate::Lost);
        for fate in standing.into_iter().map(PawnFate::Stands).chain(lost).chain(others) {
            if let Some(history) = self.end(pawn, Route { fate, ..route }, totals)? {
                return Ok(Some(history));
            }
        }
        Ok(None)
    }

    fn capture_again(&mut self, pawn: usize, route: Route, totals: Totals) -> FoundHistory {
        let (color, file) = (route.color, route.last_file());
        if route.captures == 6 || self.spare_captures(color, &totals) < 1 {
            return Ok(None);
        }
        let spent = totals[Color::White].captures + totals[Color::Black].captures;
        if spent >= self.level {
            self.next_level = Some(self.level + 1);
            return Ok(None);
        }
        let mut steps = [-1, 1];
        self.scheduler.order.vary(&mut steps);
        for next in steps.into_iter().filter_map(|step| file.offset(step)) {
            let mut totals = totals;
            totals[color].captures += 1;
            totals[color].landings[next.index()] += 1;
            if let Some(history) = self.extend(pawn, route.capturing(next), totals)? {
                return Ok(Some(history));
            }
        }
        Ok(None)
    }

    /// Goes on with this route for `pawn`, if it can end as it says.
    fn end(&mut self, pawn: usize, route: Route, mut totals: Totals) -> FoundHistory {
        let (color, goal) = (route.color, &self.goals[route.color]);
        let may_die = totals[color].vanished + totals[color].taken < goal.deaths;
        match route.fate {
            _ if !route.can_end(&self.inventory.terrain) => return Ok(None),
            _ if !self.inventory.ends.allow(&route) => return Ok(None),
            PawnFate::Stands(_) => {
                let Some(target) = goal.target_of(&route, totals[color].met) else {
                    return Ok(None);
                };
                totals[color].met |= target;
            }
            PawnFate::Promotes => {
                totals[color].met |= goal.target_of(&route, totals[color].met).unwrap_or(0);
                totals[color].promotions += 1;
            }
            PawnFate::Vanishes | PawnFate::Lost(_) if may_die => totals[color].vanished += 1,
            PawnFate::Taken if may_die => {
                totals[color].taken += 1;
                totals[!color].landings[route.last_file().index()] -= 1;
            }
            _ => return Ok(None),
        }
        if color == Color::Black && collide(&self.routes[pawn - 1], &route) {
            return Ok(None);
        }
        self.routes[pawn] = route;
        if self.is_hopeless(pawn)? {
            return Ok(None);
        }
        self.choose(pawn + 1, totals)
    }

    /// Whether the routes up to that of `pawn` leave no way for the needed pawns.
    fn is_hopeless(&mut self, pawn: usize) -> Result<bool, Limit> {
        // Most searches end sooner, and are quicker without this test.
        const TRIES_WITHOUT: u32 = 8;
        if self.scheduler.tries <= TRIES_WITHOUT {
            return Ok(false);
        }
        let all = || NeededPawns::all(self.inventory, &self.scheduler.order);
        for needed in self.needed_pawns.get_or_insert_with(all) {
            if !needed.allow(&self.routes[..=pawn], self.scheduler.effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How many more captures a side's pawns can make.
    fn spare_captures(&self, color: Color, totals: &Totals) -> i32 {
        self.inventory.losses[!color] as i32
            - i32::from(totals[color].captures + totals[!color].vanished)
    }

    /// The least cost of any history that starts with these choices, if there can be one.
    fn lower_bound(&mut self, pawn: usize, totals: &Totals) -> Option<u8> {
        let (mut cost, mut needed, mut spare, mut deaths, mut free_landings) = (0, 0, 0, 0, 0);
        let mut promotions = 0;
        for color in Color::ALL {
            let (side, goal) = (&totals[color], &mut self.goals[color]);
            let next_file = (pawn + usize::from(color == Color::White)) / 2;
            let owed = File::ALL.into_iter().find(|file| side.landings[file.index()] < 0);
            let to_place = goal.lower_bound(next_file, side.met, owed);
            let to_take: u8 = side.landings.iter().map(|&count| count.min(0).unsigned_abs()).sum();
            cost += side.captures + side.promotions.saturating_sub(goal.promotions);
            promotions += side.promotions.max(goal.promotions);
            deaths += goal.deaths.checked_sub(
                side.vanished + side.taken + side.promotions.saturating_sub(goal.promotions),
            )?;
            free_landings += side.landings.iter().map(|&count| count.max(0) as u8).sum::<u8>();
            let own_spare = u8::try_from(self.spare_captures(color, totals)).ok()?;
            if to_place.max(to_take) > own_spare {
                return None;
            }
            needed += to_place.max(to_take);
            spare += own_spare;
        }
        if let Some(given) = self.inventory.promotions {
            // Each further promotion takes a pawn who is not needed for anything else.
            cost += given.checked_sub(promotions).filter(|&further| further <= deaths)?;
        }
        // One pawn of a disturbed file leaves it or dies. Only being taken by a pawn costs no loss
        // of its own, and that needs a capture to land on him.
        let disturbed = self.disturbed_from[pawn.div_ceil(2)];
        (disturbed <= spare + deaths.min(spare + free_landings))
            .then_some(cost + needed.max(disturbed.saturating_sub(deaths)))
    }
}

/// Whether the two pawns of a file both stay on it and yet have to pass each other.
fn collide(white: &Route, black: &Route) -> bool {
    white.captures + black.captures == 0
        && match (white.fate, black.fate) {
            (PawnFate::Stands(white), PawnFate::Stands(black)) => white > black,
            (
                PawnFate::Stands(_) | PawnFate::Promotes,
                PawnFate::Stands(_) | PawnFate::Promotes,
            ) => true,
            _ => false,
        }
}
