//! Where one side's lost men are likely to have been taken, and what that costs both sides.

use super::atlas::{Atlas, Walls};
use super::homeward::Homeward;
use crate::retro::algo::assignment::{self, Ties};
use crate::retro::model::array::INITIAL;
use crate::retro::prove::weights::forecasting::{LONGEST_DETOUR, PROMOTED_VICTIM, UNREACHABLE};
use crate::{Piece, Role, Square, SquareSet};

/// The last of them holds all squares that are further away.
const RINGS: usize = 5;

/// A lost man.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub role: Role,
    /// The squares that he reaches from his home, by the moves that he needs.
    pub rings: [SquareSet; RINGS],
    /// His moves to where he is taken.
    pub moves: i32,
    /// The moves that his taker has to go out of his way.
    pub detour: i32,
    /// Where an officer would take him.
    pub ambush: SquareSet,
}

/// The losses of `side`, if they are enough for the captures that the enemy's pawns need.
pub(super) fn losses(
    side: &Homeward,
    enemy: &Homeward,
    walls: Walls,
    atlas: &mut Atlas,
) -> Option<Vec<Loss>> {
    let landings: Vec<SquareSet> =
        enemy.marches.iter().flat_map(|march| march.landings(enemy.color)).collect();
    (landings.len() <= side.lost.len()).then_some(())?;
    let detours = if landings.len() < side.lost.len() {
        detours(enemy, walls, atlas)
    } else {
        Default::default()
    };
    let loss = |(home, man)| Loss::new(man, rings(man, home, walls, atlas), &detours);
    let mut losses: Vec<Loss> = INITIAL.men_on(side.lost).map(loss).collect();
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
            (loss.moves, loss.detour, loss.ambush) =
                (loss.moves_to(landings[row]), 0, SquareSet::EMPTY);
        }
    }
    Some(losses)
}

impl Loss {
    /// The loss of a man to an officer, where that costs both sides least.
    fn new(man: Piece, rings: [SquareSet; RINGS], detours: &[SquareSet]) -> Loss {
        let meetings = rings.iter().zip(0..).filter_map(|(&ring, moves)| {
            let detour = detours.iter().position(|squares| squares.intersects(ring))?;
            Some((moves + detour as i32, moves, ring & detours[detour]))
        });
        let (total, moves, ambush) = meetings.min().unwrap_or((UNREACHABLE, 0, rings[0]));
        Loss { role: man.role(), rings, moves, detour: total - moves, ambush }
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

fn rings(man: Piece, home: Square, walls: Walls, atlas: &mut Atlas) -> [SquareSet; RINGS] {
    if man.role() != Role::Pawn {
        let mut rings = atlas.get(walls, man, home).rings().iter().copied();
        let mut nearest = [(); RINGS].map(|()| rings.next().unwrap_or_default());
        nearest[RINGS - 1] = rings.fold(nearest[RINGS - 1], |squares, ring| squares | ring);
        return nearest;
    }
    let ahead =
        |steps: i8| SquareSet::of(home).shifted(0, steps * man.color().forward()) - walls.men;
    [ahead(0), ahead(1) | ahead(2), ahead(3), ahead(4), ahead(5)]
}

/// By the moves that it adds to his trip, the squares on which some officer can have captured.
fn detours(side: &Homeward, walls: Walls, atlas: &mut Atlas) -> [SquareSet; LONGEST_DETOUR] {
    let mut detours = [SquareSet::EMPTY; LONGEST_DETOUR];
    for trip in &side.trips {
        let onward = *atlas.get(walls, trip.man, trip.goal);
        for (there, &near) in atlas.get(walls, trip.man, trip.square).rings().iter().enumerate() {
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
