//! What one side's pawns have to achieve, and a floor on the captures that it takes.
//!
//! Each pawn on the board and each promoted officer is an *end* that needs a pawn of its own. One
//! pawn may also owe a capture on some file, where an opposing pawn is to be taken. The cheapest way
//! to share out those tasks, with no pawn in another's way, costs no more than any history.

use itertools::Itertools;

use super::{Fate, Inventory, Route};
use crate::retro::model::array;
use crate::{Color, File, Rank, Square, SquareSet};

/// More captures than any game has.
const NEVER: u8 = 64;

/// Some of a side's ends, one bit each.
pub(super) type Ends = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Stands(Square),
    /// A promotion on one of `squares`, with the captures that it needs from each file.
    Promotes {
        squares: SquareSet,
        costs: [Option<usize>; 8],
    },
}

pub(super) struct Goal {
    color: Color,
    /// Of two promotions' sets of squares, the later holds the earlier or shares no square with it.
    ends: Vec<End>,
    pub promotions: u8,
    /// How many pawns may be lost unpromoted.
    pub deaths: u8,
    /// By the file of the capture owed, the next file and the ends met; filled as they are asked for.
    floors: [Vec<[Option<u8>; 256]>; 9],
}

impl Goal {
    pub fn new(inventory: &Inventory, color: Color) -> Goal {
        let promotions = inventory.promoted(color);
        let promotes = |squares| End::Promotes {
            squares,
            costs: inventory.terrain.promotion_costs(color, squares),
        };
        let mut ends: Vec<End> = inventory.pawns[color].into_iter().map(End::Stands).collect();
        if promotions > 0 {
            ends.extend(promotion_squares(inventory, color).into_iter().map(promotes));
        }
        ends.truncate(8);
        let deaths = 8 - ends.len() as u8;
        Goal { color, ends, promotions: promotions as u8, deaths, floors: Default::default() }
    }

    /// Whether the floors allow for the kinds of the promoted officers.
    pub fn has_bound_promotion(&self) -> bool {
        let is_bound =
            |end: &End| matches!(end, End::Promotes { squares, .. } if squares.len() < 8);
        self.ends.iter().any(is_bound)
    }

    /// The first end not yet `met` that a route meets, if any. No other would leave less to do.
    pub fn end_of(&self, route: &Route, met: Ends) -> Option<Ends> {
        let meets = |end: &End| match *end {
            End::Stands(square) => route.fate == Fate::Stands(square),
            End::Promotes { squares, .. } => {
                route.promotion_square().is_some_and(|square| squares.contains(square))
            }
        };
        (0..self.ends.len())
            .find(|&end| met & 1 << end == 0 && meets(&self.ends[end]))
            .map(|end| 1 << end)
    }

    /// The fewest captures with which the pawns from `next_file` on meet the other ends, and one of
    /// them captures on the file `owed`.
    pub fn floor(&mut self, next_file: usize, met: Ends, owed: Option<File>) -> u8 {
        let waiting = self.ends.len() - met.count_ones() as usize;
        if waiting == 0 && owed.is_none() {
            return 0;
        }
        if waiting.max(1) > 8 - next_file {
            return NEVER;
        }
        let table = owed.map_or(8, File::index);
        if self.floors[table].is_empty() {
            self.floors[table] = vec![[None; 256]; 8];
        }
        if let Some(floor) = self.floors[table][next_file][usize::from(met)] {
            return floor;
        }
        let floor = self.cheapest_task(File::ALL[next_file], met, owed);
        self.floors[table][next_file][usize::from(met)] = Some(floor);
        floor
    }

    /// The floor, over all that the pawn from `origin` can do.
    fn cheapest_task(&mut self, origin: File, met: Ends, owed: Option<File>) -> u8 {
        let mut floor = NEVER;
        let mut consider = |goal: &mut Goal, captures: Option<usize>, met, owed| {
            if let Some(captures) = captures.map(|count| count as u8).filter(|&count| count < floor)
            {
                floor = floor.min(captures + goal.floor(origin.index() + 1, met, owed));
            }
        };
        let to_land_on =
            |file: File| if file == origin { 2 } else { file.index().abs_diff(origin.index()) };
        consider(self, Some(0), met, owed);
        consider(self, owed.map(to_land_on), met, None);
        let is_waiting = |end: usize| met & 1 << end == 0;
        for index in (0..self.ends.len()).filter(|&end| is_waiting(end)) {
            let (end, color) = (self.ends[index], self.color);
            if index > 0 && is_waiting(index - 1) && self.ends[index - 1] == end {
                continue;
            }
            let direct = match end {
                End::Stands(square) => array::captures_between(color, origin, square),
                End::Promotes { costs, .. } => costs[origin.index()],
            };
            let by_way_of = |file: File| match end {
                End::Stands(square) => {
                    let captures = to_land_on(file) + file.index().abs_diff(square.file().index());
                    (captures < array::height(color, square)).then_some(captures)
                }
                End::Promotes { .. } => Some(direct?.max(to_land_on(file))),
            };
            consider(self, direct, met | 1 << index, owed);
            consider(self, owed.and_then(by_way_of), met | 1 << index, None);
        }
        floor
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
            let is_counted = |births: SquareSet| {
                is_within(births) && (births.intersects(set) || set == last_rank)
            };
            let needed = inventory.promoted_among(color, is_counted);
            promotions.extend(std::iter::repeat_n(set, needed.saturating_sub(listed)));
        }
    }
    promotions
}
