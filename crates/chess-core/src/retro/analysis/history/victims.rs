//! The officers whom pawns can take.
//!
//! The pawns who are still at home are walls that a victim had to get around, and a promoted victim
//! must have promoted by then. Going backwards, more pawns are at home and fewer promoted. So an
//! earlier capture has no victim that a capture on the same square could not have now.

use rustc_hash::FxHashMap;

use super::structure::{PawnStructure, Setting};
use super::{Route, Routes};
use crate::retro::algo::Matching;
use crate::retro::model::array;
use crate::{ByColor, Color, Rank, Role, SquareSet};

/// Keeps the table under 5 MB.
const MOST_KNOWN: usize = 100_000;

/// By a side, some squares and the pawns at home: where an officer on one of the squares can have
/// appeared.
#[derive(Default)]
pub(super) struct VictimCache(FxHashMap<(Color, SquareSet, SquareSet), SquareSet>);

/// All that the choice of victims depends on, in a pawn structure.
#[derive(Clone, Copy)]
struct VictimSupply {
    at_home: SquareSet,
    /// The promotion square and the origin of each pawn who has promoted.
    promoted: [(SquareSet, SquareSet); 16],
}

impl VictimSupply {
    fn new(setting: Setting, structure: &PawnStructure) -> VictimSupply {
        let promoted = std::array::from_fn(|pawn| {
            let route = &setting.routes[pawn];
            let square = route.promotion_square().filter(|_| structure.is_promoted(pawn));
            (square.into_iter().collect(), SquareSet::of(route.origin()))
        });
        VictimSupply { at_home: setting.pawns_at_home(structure), promoted }
    }
}

impl VictimCache {
    /// The origins of the officers of `color` who can be on one of `squares` while the pawns stand so.
    pub fn on(
        &mut self,
        setting: Setting,
        structure: &PawnStructure,
        color: Color,
        squares: SquareSet,
    ) -> SquareSet {
        self.origins(setting, &VictimSupply::new(setting, structure), color, squares)
    }

    /// Whether the captures before `structure` could find victims besides the `officers` if their order
    /// did not matter.
    pub fn suffice(
        &mut self,
        setting: Setting,
        structure: &PawnStructure,
        mut officers: ByColor<Matching>,
    ) -> bool {
        let supply = VictimSupply::new(setting, structure);
        for color in Color::ALL {
            let side = || (color as usize..16).step_by(2);
            let mut pawns_to_take = [0; 8];
            for pawn in side().map(|pawn| pawn ^ 1).filter(|&pawn| setting.is_prey(structure, pawn))
            {
                pawns_to_take[setting.routes[pawn].last_file().index()] += 1;
            }
            // Where some captures on a file take pawns, any of them may be the others.
            let mut shared = [(0, SquareSet::EMPTY); 8];
            let mut add = |squares| {
                let origins = self.origins(setting, &supply, !color, squares);
                officers[!color].add(origins).is_ok()
            };
            for (file, squares) in side().flat_map(|pawn| setting.landings(structure, pawn)) {
                let (count, all) = &mut shared[file.index()];
                if pawns_to_take[file.index()] > 0 {
                    (*count, *all) = (*count + 1, *all | squares);
                } else if !add(squares) {
                    return false;
                }
            }
            let mut files = shared.into_iter().zip(pawns_to_take);
            if !files.all(|((count, squares), pawns)| (pawns..count).all(|_| add(squares))) {
                return false;
            }
        }
        true
    }

    fn origins(
        &mut self,
        setting: Setting,
        supply: &VictimSupply,
        color: Color,
        squares: SquareSet,
    ) -> SquareSet {
        if self.0.len() > MOST_KNOWN {
            self.0.clear();
        }
        let births = *self.0.entry((color, squares, supply.at_home)).or_insert_with(|| {
            let terrain = setting.terrain.with_walls(supply.at_home);
            let officers = Role::OFFICERS.into_iter().map(|role| role.of(color));
            officers.fold(SquareSet::EMPTY, |births, officer| {
                let starts = array::homes(officer) | array::rank(color, Rank::Eighth);
                births | (terrain.sources_of_any(officer, squares) & starts)
            })
        });
        let pawns = supply.promoted.iter().skip(color as usize).step_by(2);
        let pawns = pawns.filter(|(square, _)| square.intersects(births));
        pawns.fold(births & array::rank(color, Rank::First), |all, &(_, origin)| all | origin)
            - setting.ends.captured_elsewhere(squares)
    }
}

/// The origins of the officers of `color` who appear on `births` at any time.
pub(super) fn born_on(routes: &Routes, color: Color, births: SquareSet) -> SquareSet {
    let promotes_there = |route: &&Route| {
        route.color == color && route.promotion_square().is_some_and(|it| births.contains(it))
    };
    let pawns: SquareSet = routes.iter().filter(promotes_there).map(Route::origin).collect();
    pawns | (births & array::rank(color, Rank::First))
}
