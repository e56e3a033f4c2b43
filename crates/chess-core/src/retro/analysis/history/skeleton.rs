//! Whether the pawns who are on the board in the end can get home, with no others in their way.
//!
//! Other pawns only take room away, and as victims they are no better than officers who are to be
//! had anywhere. So routes that fail here fail with every choice for the rest, of which there may be
//! thousands.

use rustc_hash::FxHashMap;

use super::lineup::{Lineup, Setting};
use super::unwinding::Unwinding;
use super::{Fate, Route};
use crate::retro::analysis::Terrain;
use crate::retro::work::{Effort, Limit};

/// Keeps the table under 10 MB.
const MOST_KNOWN: usize = 50_000;

#[derive(Default)]
pub(super) struct Skeletons {
    known: FxHashMap<[Route; 16], bool>,
    unwinding: Unwinding,
}

impl Skeletons {
    /// Tests the routes that are `chosen` so far, together with the pawns who never moved.
    pub fn allow(
        &mut self,
        chosen: &[Route],
        terrain: &Terrain,
        effort: &mut Effort,
    ) -> Result<bool, Limit> {
        effort.spend(2)?;
        let routes = std::array::from_fn(|pawn| match (chosen.get(pawn), Route::vanishing(pawn)) {
            (Some(&route @ Route { fate: Fate::Stands(_), .. }), _) => route,
            (_, idle) if terrain.walls.contains(idle.origin()) => {
                Route { fate: Fate::Stands(idle.origin()), ..idle }
            }
            (_, idle) => idle,
        });
        if let Some(&known) = self.known.get(&routes) {
            return Ok(known);
        }
        self.unwinding.forget();
        let (setting, last) = (Setting { routes: &routes, terrain }, Lineup::last(&routes, &[]));
        let is_allowed = self.unwinding.allows(setting, &last, effort)?;
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(routes, is_allowed);
        Ok(is_allowed)
    }
}
