//! What one side's pawns have to achieve, and a lower bound on the captures that it takes.
//!
//! Each pawn on the board and each promoted officer is a *target* that needs a pawn of its own. One
//! pawn may also owe a capture on some file, where an opposing pawn is to be taken. The cheapest way
//! to share out those tasks, with no pawn in another's way, costs no more than any history.

use itertools::Itertools;

use super::{Inventory, PawnFate, Route};
use crate::retro::analysis::OriginCosts;
use crate::retro::model::array;
use crate::{Color, File, Rank, Square, SquareSet};

/// More captures than any game has.
const NEVER: u8 = 64;

/// Some of a side's targets, one bit each.
pub(super) type Targets = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Stands(Square),
    /// A promotion on one of these squares.
    Promotes(SquareSet),
}

pub(super) struct Goal {
    color: Color,
    /// Of two promotions' sets of squares, the later contains the earlier or shares no square with it.
    targets: Vec<(Target, OriginCosts)>,
    pub promotions: u8,
    /// How many pawns may be lost unpromoted.
    pub deaths: u8,
    /// For each file, the fewest captures that the given fate of its pawn takes.
    least: [u8; 8],
    /// By the file of the capture owed, the next file and the targets met; filled as they are asked for.
    lower_bounds: [Vec<[Option<u8>; 256]>; 9],
}

impl Goal {
    pub fn new(inventory: &Inventory, color: Color) -> Goal {
        let promotions = inventory.promoted(color, |_| true) as u8;
        let (ends, homes) = (&inventory.ends, array::rank(color, Rank::Second));
        let stands = |square| {
            let others = homes - ends.of_pawn(square);
            (Target::Stands(square), OriginCosts::of_pawn(color, square).without(others))
        };
        let least = File::ALL.map(|file| {
            let origin = array::square(color, file, Rank::Second);
            ends.least_captures(origin, &inventory.terrain).map_or(NEVER, |count| count as u8)
        });
        let promotes = |squares| {
            let costs = OriginCosts::of_promotion(&inventory.terrain, color, squares);
            (Target::Promotes(squares), costs)
        };
        let mut targets = inventory.pawns[color].into_iter().map(stands).collect_vec();
        if promotions > 0 {
            targets.extend(promotion_squares(inventory, color).into_iter().map(promotes));
        }
        targets.truncate(8);
        let deaths = 8 - targets.len() as u8;
        Goal { color, targets, promotions, deaths, least, lower_bounds: Default::default() }
    }

    /// Whether some promotion cannot have been on just any square.
    pub fn has_bound_promotion(&self) -> bool {
        self.targets.iter().any(|it| matches!(it.0, Target::Promotes(squares) if squares.len() < 8))
    }

    /// The first target not yet `met` that a route meets, if any. No other would leave less to do.
    pub fn target_of(&self, route: &Route, met: Targets) -> Option<Targets> {
        let meets = |index: usize| match self.targets[index].0 {
            Target::Stands(square) => route.fate == PawnFate::Stands(square),
            Target::Promotes(squares) => {
                route.promotion_square().is_some_and(|square| squares.contains(square))
            }
        };
        (0..self.targets.len()).find(|&it| met & 1 << it == 0 && meets(it)).map(|it| 1 << it)
    }

    /// The fewest captures with which the pawns from `next_file` on meet the other targets, and one of
    /// them captures on the file `owed`.
    pub fn lower_bound(&mut self, next_file: usize, met: Targets, owed: Option<File>) -> u8 {
        let waiting = self.targets.len() - met.count_ones() as usize;
        if waiting == 0 && owed.is_none() {
            return self.least[next_file..].iter().fold(0, |sum, &it| NEVER.min(sum + it));
        }
        if waiting.max(1) > 8 - next_file {
            return NEVER;
        }
        let table = owed.map_or(8, File::index);
        if self.lower_bounds[table].is_empty() {
            self.lower_bounds[table] = vec![[None; 256]; 8];
        }
        if let Some(lower_bound) = self.lower_bounds[table][next_file][usize::from(met)] {
            return lower_bound;
        }
        let lower_bound = self.cheapest_task(File::ALL[next_file], met, owed);
        self.lower_bounds[table][next_file][usize::from(met)] = Some(lower_bound);
        lower_bound
    }

    /// The lower bound, over all that the pawn from `origin` can do.
    fn cheapest_task(&mut self, origin: File, met: Targets, owed: Option<File>) -> u8 {
        let mut lower_bound = NEVER;
        let mut consider = |goal: &mut Goal, captures: Option<usize>, met, owed| {
            let least = goal.least[origin.index()];
            if let Some(captures) =
                captures.map(|count| least.max(count as u8)).filter(|&count| count < lower_bound)
            {
                lower_bound =
                    lower_bound.min(captures + goal.lower_bound(origin.index() + 1, met, owed));
            }
        };
        let to_land_on =
            |file: File| if file == origin { 2 } else { file.index().abs_diff(origin.index()) };
        consider(self, Some(0), met, owed);
        consider(self, owed.map(to_land_on), met, None);
        let is_waiting = |index: usize| met & 1 << index == 0;
        for index in (0..self.targets.len()).filter(|&index| is_waiting(index)) {
            let ((target, costs), color) = (self.targets[index], self.color);
            if index > 0 && is_waiting(index - 1) && self.targets[index - 1].0 == target {
                continue;
            }
            let direct = costs.get(array::square(color, origin, Rank::Second));
            let by_way_of = |file: File| match target {
                Target::Stands(square) => {
                    let captures = to_land_on(file) + file.index().abs_diff(square.file().index());
                    (captures < array::height(color, square)).then_some(captures)
                }
                Target::Promotes(_) => Some(direct?.max(to_land_on(file))),
            };
            consider(self, direct, met | 1 << index, owed);
            consider(self, owed.and_then(by_way_of), met | 1 << index, None);
        }
        lower_bound
    }
}

/// For each promotion that the officers on the board need, squares among which it took place.
fn promotion_squares(inventory: &Inventory, color: Color) -> Vec<SquareSet> {
    let last_rank = array::rank(color, Rank::Eighth);
    let births = inventory.officers[color].iter().copied();
    let sets = births.chain([SquareSet::LIGHT, !SquareSet::LIGHT, SquareSet::ALL]);
    let sets = sets.map(|set| set & last_rank).sorted_by_key(|&set| (set.len(), set)).dedup();
    let mut promotions: Vec<SquareSet> = Vec::new();
    for set in sets {
        let is_within = |squares: SquareSet| ((squares & last_rank) - set).is_empty();
        if promotions.iter().all(|&other| is_within(other) || !other.intersects(set)) {
            let listed = promotions.iter().filter(|&&other| is_within(other)).count();
            let is_counted = |&births: &SquareSet| {
                is_within(births) && (births.intersects(set) || set == last_rank)
            };
            let needed = inventory.promoted(color, is_counted);
            promotions.extend(std::iter::repeat_n(set, needed.saturating_sub(listed)));
        }
    }
    promotions
}
