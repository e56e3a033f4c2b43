//! Where one side's lost men are likely to have been taken, and what that costs both sides.

use super::distance_cache::{DistanceCache, Walls};
use super::ways_home::WaysHome;
use crate::retro::algo::assignment::{self, Ties};
use crate::retro::model::array::INITIAL;
use crate::{Piece, Role, Square, SquareSet};

/// The moves for a pawn to promote and be taken, and for a man whom nobody seems able to take.
pub(super) const PROMOTED_VICTIM: i32 = 8;
const UNREACHABLE: i32 = 20;
const LONGEST_DETOUR: usize = 12;

/// The last of them holds all squares that are further away.
const RINGS: usize = 5;

/// A lost man.
#[derive(Clone, Copy)]
pub(super) struct LostMan {
    pub role: Role,
    /// The squares that he reaches from his home, by the moves that he needs.
    pub rings: [SquareSet; RINGS],
    /// His moves to where he is taken.
    pub moves: i32,
    /// The moves that his capturer has to go out of his way.
    pub detour: i32,
    /// Where an officer would take him.
    pub squares: SquareSet,
}

/// The losses of `side`, if they are enough for the captures that the enemy's pawns need.
pub(super) fn losses(
    side: &WaysHome,
    enemy: &WaysHome,
    walls: Walls,
    cache: &mut DistanceCache,
) -> Option<Vec<LostMan>> {
    let landings: Vec<SquareSet> =
        enemy.marches.iter().flat_map(|march| march.landings(enemy.color)).collect();
    (landings.len() <= side.lost.len()).then_some(())?;
    let detours = if landings.len() < side.lost.len() {
        detours(enemy, walls, cache)
    } else {
        Default::default()
    };
    let loss = |(home, man)| LostMan::new(man, rings(man, home, walls, cache), &detours);
    let mut losses: Vec<LostMan> = INITIAL.men_on(side.lost).map(loss).collect();
    if landings.is_empty() {
        return Some(losses);
    }
    let extra = |row: usize, column: usize| {
        let loss = &losses[column];
        loss.moves_to(landings[row]) - loss.moves - loss.detour
    };
    let rows = assignment::cheapest((landings.len(), losses.len()), Ties::Unused, extra);
    for (loss, row) in losses.iter_mut().zip(rows) {
        if let Some(row) = row {
            (loss.moves, loss.detour) = (loss.moves_to(landings[row]), 0);
        }
    }
    Some(losses)
}

impl LostMan {
    /// The loss of a man to an officer, where that costs both sides least.
    fn new(man: Piece, rings: [SquareSet; RINGS], detours: &[SquareSet]) -> LostMan {
        let meetings = rings.iter().zip(0..).filter_map(|(&ring, moves)| {
            let detour = detours.iter().position(|squares| squares.intersects(ring))?;
            Some((moves + detour as i32, moves, ring & detours[detour]))
        });
        let (total, moves, squares) = meetings.min().unwrap_or((UNREACHABLE, 0, rings[0]));
        LostMan { role: man.role(), rings, moves, detour: total - moves, squares }
    }

    /// His moves to the nearest of `squares`, where a pawn may have to promote first.
    pub fn moves_to(&self, squares: SquareSet) -> i32 {
        let beyond = if self.role == Role::Pawn { PROMOTED_VICTIM } else { UNREACHABLE };
        self.rings
            .iter()
            .position(|ring| ring.intersects(squares))
            .map_or(beyond, |moves| moves as i32)
    }
}

fn rings(man: Piece, home: Square, walls: Walls, cache: &mut DistanceCache) -> [SquareSet; RINGS] {
    if man.role() != Role::Pawn {
        let mut rings = cache.get(walls, man, home).rings().iter().copied();
        let mut nearest = [(); RINGS].map(|()| rings.next().unwrap_or_default());
        nearest[RINGS - 1] = rings.fold(nearest[RINGS - 1], |squares, ring| squares | ring);
        return nearest;
    }
    let ahead =
        |steps: i8| SquareSet::of(home).shifted(0, steps * man.color().forward()) - walls.men;
    [ahead(0), ahead(1) | ahead(2), ahead(3), ahead(4), ahead(5)]
}

/// By the moves that it adds to his trip, the squares on which some officer can have captured.
fn detours(
    side: &WaysHome,
    walls: Walls,
    cache: &mut DistanceCache,
) -> [SquareSet; LONGEST_DETOUR] {
    let mut detours = [SquareSet::EMPTY; LONGEST_DETOUR];
    for trip in &side.trips {
        let onward = *cache.get(walls, trip.man, trip.goal);
        for (there, &near) in cache.get(walls, trip.man, trip.square).rings().iter().enumerate() {
            for (back, &far) in onward.rings().iter().enumerate() {
                // To take a man on his own goal, he has to leave it and return.
                let back = if back == 0 { 2 } else { back };
                let detour = (there + back).saturating_sub(trip.moves as usize);
                if let Some(squares) = detours.get_mut(detour) {
                    *squares |= near & far;
                }
            }
        }
    }
    detours
}
