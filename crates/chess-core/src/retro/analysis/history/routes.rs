//! Chooses a route and a fate for each pawn, from the a-file to the h-file.
//!
//! Every choice within the losses is tried, in levels of rising cost, since a roomy position has a
//! cheap history. A branch is cut only by floors on the captures that the remaining pawns need.
//!
//! A floor may never be too high, even where it only puts a branch off. Each level skips the
//! histories that cost less, as tried already, so one that is put off past its own cost is lost.

use super::goal::{Ends, Goal};
use super::schedule::{Found, Scheduler};
use super::skeleton::Skeletons;
use super::{Fate, Impasse, Inventory, Order, Plan, Route};
use crate::retro::model::{Obstacle, array};
use crate::retro::work::{Effort, Finding, Halt, Limit};
use crate::{ByColor, Color, File, Rank, SquareSet};

pub(super) fn search(
    inventory: &Inventory,
    order: Order,
    effort: &mut Effort,
    accept: &mut dyn FnMut(&Plan) -> bool,
) -> Finding<Plan, Impasse> {
    let detours = order.detours;
    let mut search = Search::new(inventory, Scheduler::new(inventory, order, effort, accept));
    if Color::ALL.iter().any(|&color| search.goals[color].has_bound_promotion()) {
        search.scheduler.obstacle = Obstacle::Officers;
    }
    search.level = search.floor(0, &Tally::default()).unwrap_or(0) + detours;
    loop {
        search.next_level = None;
        if let Some(plan) = search.choose(0, Tally::default())? {
            return Ok(*plan);
        }
        match search.next_level {
            Some(level) => (search.least, search.level) = (search.level + 1, level),
            None => return Err(Halt::Refuted(search.scheduler.impasse())),
        }
    }
}

/// What the routes chosen for one side add up to.
#[derive(Clone, Copy, Default)]
struct Side {
    captures: u8,
    promotions: u8,
    vanished: u8,
    taken: u8,
    met: Ends,
    /// For each file, the side's captures that land there, less the pawns that they must take there.
    landings: [i8; 8],
}

type Tally = ByColor<Side>;

struct Search<'a, 'e> {
    inventory: &'a Inventory,
    scheduler: Scheduler<'a, 'e>,
    goals: ByColor<Goal>,
    /// How many files, from each on, cannot simply have kept their two pawns.
    disturbed_from: [u8; 9],
    routes: [Route; 16],
    skeletons: Option<Skeletons<'a>>,
    /// The greatest cost of the histories now tried: captures, and promotions beyond need.
    level: u8,
    /// Their least cost. Cheaper ones have been tried.
    least: u8,
    /// The least cost at which a branch was put off.
    next_level: Option<u8>,
}

impl<'a, 'e> Search<'a, 'e> {
    fn new(inventory: &'a Inventory, scheduler: Scheduler<'a, 'e>) -> Search<'a, 'e> {
        let goals = ByColor::from_fn(|color| Goal::new(inventory, color));
        let mut disturbed_from = [0; 9];
        for file in File::ALL.into_iter().rev() {
            let on_file = |color| (inventory.pawns[color] & SquareSet::file(file)).into_iter();
            let faces = |white| on_file(Color::Black).any(|black| white < black);
            disturbed_from[file.index()] =
                disturbed_from[file.index() + 1] + u8::from(!on_file(Color::White).any(faces));
        }
        Search {
            inventory,
            scheduler,
            goals,
            disturbed_from,
            routes: std::array::from_fn(Route::vanishing),
            skeletons: None,
            level: 0,
            least: 0,
            next_level: None,
        }
    }

    /// Tries every route for `pawn` and those after him.
    fn choose(&mut self, pawn: usize, tally: Tally) -> Found {
        self.scheduler.effort.spend(1)?;
        let Some(cost) = self.floor(pawn, &tally) else { return Ok(None) };
        if cost > self.level {
            self.next_level = Some(self.next_level.map_or(cost, |level| level.min(cost)));
            Ok(None)
        } else if pawn < 16 {
            self.extend(pawn, Route::vanishing(pawn), tally)
        } else if cost >= self.least {
            self.scheduler.schedule(&self.routes, ByColor::from_fn(|color| tally[color].landings))
        } else {
            Ok(None)
        }
    }

    /// Tries each end for a route that has come so far, then each further capture.
    fn extend(&mut self, pawn: usize, route: Route, tally: Tally) -> Found {
        if route.captures == 0 && self.inventory.terrain.walls.contains(route.origin()) {
            return self.end(pawn, Route { fate: Fate::Stands(route.origin()), ..route }, tally);
        }
        let mut ways = [Search::end_here, Search::capture_again];
        self.scheduler.order.vary(&mut ways);
        match ways[0](self, pawn, route, tally)? {
            None => ways[1](self, pawn, route, tally),
            plan => Ok(plan),
        }
    }

    fn end_here(&mut self, pawn: usize, route: Route, tally: Tally) -> Found {
        let standing = self.inventory.pawns[route.color] & SquareSet::file(route.last_file());
        let mut others = [Fate::Vanishes, Fate::Promotes, Fate::Taken];
        self.scheduler.order.vary(&mut others);
        for fate in standing.into_iter().map(Fate::Stands).chain(others) {
            if let Some(plan) = self.end(pawn, Route { fate, ..route }, tally)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    fn capture_again(&mut self, pawn: usize, route: Route, tally: Tally) -> Found {
        let (color, file) = (route.color, route.last_file());
        if route.captures == 6 || self.spare_captures(color, &tally) < 1 {
            return Ok(None);
        }
        let spent = tally[Color::White].captures + tally[Color::Black].captures;
        if spent >= self.level {
            self.next_level = Some(self.level + 1);
            return Ok(None);
        }
        let mut steps = [-1, 1];
        self.scheduler.order.vary(&mut steps);
        for next in steps.into_iter().filter_map(|step| file.offset(step)) {
            let mut tally = tally;
            tally[color].captures += 1;
            tally[color].landings[next.index()] += 1;
            if let Some(plan) = self.extend(pawn, route.capturing(next), tally)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    /// Goes on with this route for `pawn`, if it can end as it says.
    fn end(&mut self, pawn: usize, route: Route, mut tally: Tally) -> Found {
        let (color, goal) = (route.color, &self.goals[route.color]);
        let may_die = tally[color].vanished + tally[color].taken < goal.deaths;
        match route.fate {
            Fate::Stands(square) if route.captures() < array::height(color, square) => {
                let Some(end) = goal.end_of(&route, tally[color].met) else { return Ok(None) };
                tally[color].met |= end;
            }
            Fate::Promotes if self.can_promote(&route) => {
                tally[color].met |= goal.end_of(&route, tally[color].met).unwrap_or(0);
                tally[color].promotions += 1;
            }
            Fate::Vanishes if may_die && route.captures == 0 => tally[color].vanished += 1,
            Fate::Taken if may_die && route.captures < 6 => {
                tally[color].taken += 1;
                tally[!color].landings[route.last_file().index()] -= 1;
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
        self.choose(pawn + 1, tally)
    }

    /// Whether the routes up to that of `pawn` leave no way for the pawns who stand in the end.
    fn is_hopeless(&mut self, pawn: usize) -> Result<bool, Limit> {
        // Most searches end sooner, and are quicker without this test.
        const TRIES_WITHOUT: u32 = 8;
        if self.scheduler.tries <= TRIES_WITHOUT {
            return Ok(false);
        }
        let skeletons = self.skeletons.get_or_insert_with(|| Skeletons::new(self.inventory));
        Ok(!skeletons.allow(&self.routes[..=pawn], self.scheduler.effort)?)
    }

    fn can_promote(&self, route: &Route) -> bool {
        let terrain = &self.inventory.terrain;
        let approaches = terrain.promotion_approaches(route.color);
        let last_two = &route.files[route.captures().saturating_sub(1)..=route.captures()];
        route.promotion_square().is_some_and(|square| !terrain.walls.contains(square))
            && last_two
                .iter()
                .any(|&file| approaches.contains(array::square(route.color, file, Rank::Seventh)))
    }

    /// How many more captures a side's pawns can make.
    fn spare_captures(&self, color: Color, tally: &Tally) -> i32 {
        self.inventory.losses[!color] as i32
            - i32::from(tally[color].captures + tally[!color].vanished)
    }

    /// The least cost of any history that starts with these choices, if there can be one.
    fn floor(&mut self, pawn: usize, tally: &Tally) -> Option<u8> {
        let (mut cost, mut needed, mut spare, mut deaths, mut free_landings) = (0, 0, 0, 0, 0);
        let mut promotions = 0;
        for color in Color::ALL {
            let (side, goal) = (&tally[color], &mut self.goals[color]);
            let next_file = (pawn + usize::from(color == Color::White)) / 2;
            let owed = File::ALL.into_iter().find(|file| side.landings[file.index()] < 0);
            let to_place = goal.floor(next_file, side.met, owed);
            let to_take: u8 = side.landings.iter().map(|&count| count.min(0).unsigned_abs()).sum();
            cost += side.captures + side.promotions.saturating_sub(goal.promotions);
            promotions += side.promotions.max(goal.promotions);
            deaths += goal.deaths.checked_sub(
                side.vanished + side.taken + side.promotions.saturating_sub(goal.promotions),
            )?;
            free_landings += side.landings.iter().map(|&count| count.max(0) as u8).sum::<u8>();
            let own_spare = u8::try_from(self.spare_captures(color, tally)).ok()?;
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
            (Fate::Stands(white), Fate::Stands(black)) => white > black,
            (Fate::Stands(_) | Fate::Promotes, Fate::Stands(_) | Fate::Promotes) => true,
            _ => false,
        }
}
