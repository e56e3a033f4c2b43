//! The terrain of a part of a game, from the structure at its end.
//!
//! No pawn was further advanced than the structure has him. Since the last capture he has not changed
//! his file, so he was no further back than his earlier captures and the pawns behind him allow. If
//! that leaves him one square he was a wall, and if two, no other man's move used both.

use super::{PawnSet, each};
use crate::retro::analysis::Terrain;
use crate::retro::analysis::history::structure::{PROMOTED, PawnStructure, Setting};
use crate::retro::model::array;
use crate::{Color, Rank, Square, SquareSet};

/// What held from the initial array until `structure`.
pub(super) fn since_the_start(setting: Setting, structure: &PawnStructure) -> Terrain {
    let mut terrain = *setting.terrain;
    for (pawn, route) in setting.routes.iter().enumerate() {
        match structure.height(pawn) {
            1 => terrain.add_pawn(route.color, route.origin()),
            2 => terrain.close_between(route.origin(), setting.square(structure, pawn)),
            _ => {}
        }
    }
    terrain
}

/// Where the pawns may have stood since the last capture.
pub(super) struct Leeway {
    /// What held all that while, whatever steps they made.
    pub terrain: Terrain,
    /// The pawns who made none.
    pub fixed: PawnSet,
    /// The other pawns on the board.
    pub loose: PawnSet,
    /// The squares on which those may have stood.
    pub squares: SquareSet,
    /// Each pawn's side and foremost square.
    fronts: [(Color, Square); 16],
}

impl Leeway {
    pub fn new(setting: Setting, structure: &PawnStructure, past: Terrain) -> Leeway {
        let fronts = std::array::from_fn(|pawn| {
            (setting.routes[pawn].color, setting.square(structure, pawn))
        });
        let mut leeway =
            Leeway { terrain: past, fixed: 0, loose: 0, squares: SquareSet::EMPTY, fronts };
        let mut files = [[None; 8]; 8];
        for pawn in (0..16).filter(|&pawn| (1..PROMOTED).contains(&structure.height(pawn))) {
            let (_, square) = fronts[pawn];
            files[square.file().index()][square.rank().index()] = Some(pawn);
        }
        for (pawns, color) in itertools::iproduct!(&files, Color::ALL) {
            // The lowest height that the pawns behind leave free.
            let mut lowest_free = 1;
            for (height, rank) in Rank::ALL.into_iter().enumerate() {
                let Some(pawn) = pawns[rank.relative_to(color).index()] else { continue };
                if fronts[pawn].0 == color {
                    let lowest = lowest_free.max(structure.captures(pawn) + 1);
                    leeway.add(pawn, &Rank::ALL[lowest.min(height)..height]);
                    lowest_free = lowest + 1;
                } else {
                    lowest_free = height + 1;
                }
            }
        }
        leeway
    }

    /// Adds a pawn who may also have stood on the ranks `behind` him.
    fn add(&mut self, pawn: usize, behind: &[Rank]) {
        let (color, front) = self.fronts[pawn];
        let square = |&rank: &Rank| array::square(color, front.file(), rank);
        if behind.is_empty() {
            self.fixed |= 1 << pawn;
            return self.terrain.add_pawn(color, front);
        }
        self.loose |= 1 << pawn;
        self.squares |= behind.iter().map(square).collect::<SquareSet>().with(front);
        if let [rank] = behind {
            self.terrain.close_between(square(rank), front);
        }
    }

    /// The terrain while the `watched` pawns stand still too.
    pub fn holding(&self, watched: PawnSet) -> Terrain {
        let mut terrain = self.terrain;
        each(watched).for_each(|pawn| terrain.add_pawn(self.fronts[pawn].0, self.fronts[pawn].1));
        terrain
    }
}
