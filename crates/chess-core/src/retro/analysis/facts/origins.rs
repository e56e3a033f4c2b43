//! Origins.
//!
//! Every man started on a square of the initial array, each on another. A king or officer came by
//! an open route from a home square of his kind, or from a promotion square that a pawn can reach.
//! A pawn gains a rank with every change of file. So if k men have fewer than k origins among them
//! there is no game, and if they have exactly k, nobody else has one of those.

use super::Facts;
use crate::retro::algo::Matching;
use crate::retro::analysis::OriginCosts;
use crate::retro::model::{FateKind, Reason, array};
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

pub(super) fn narrow(facts: &mut Facts, color: Color) -> Result<(), Reason> {
    let (men, walls) = (facts.board.by_color(color), facts.terrain.walls);
    let has_moved = |&man: &Square| {
        facts.givens.promoted.contains(man) || !facts.origins[man.index()].contains(man)
    };
    if let Some(wall) = (men & walls).into_iter().find(has_moved) {
        let (men, origins) = (SquareSet::of(wall), SquareSet::EMPTY);
        return Err(Reason::Origins { color, men, origins, walls });
    }
    for wall in men & walls {
        facts.origins[wall.index()] = SquareSet::of(wall);
        facts.births[wall.index()] = SquareSet::of(wall);
    }
    for pawn in (men & facts.board.by_role(Role::Pawn)) - walls {
        let starts = OriginCosts::of_pawn(color, pawn).pawn_origins(color);
        facts.origins[pawn.index()] &= starts - walls;
    }
    for role in Role::OFFICERS.into_iter().chain([Role::King]) {
        trace_back(facts, role.of(color));
    }

    let mut matching = Matching::default();
    for man in men - walls {
        matching.add(facts.origins[man.index()]).map_err(|origins| {
            let men = confined_to(&facts.origins, men - walls, origins);
            Reason::Origins { color, men, origins, walls }
        })?;
    }
    exclude_taken(&mut facts.origins, men - walls);
    Ok(())
}

/// Follows the routes back from all men of one kind.
fn trace_back(facts: &mut Facts, kind: Piece) {
    let (color, terrain) = (kind.color(), &facts.terrain);
    let last_rank = array::rank(color, Rank::Eighth);
    let mut men = facts.board.by_piece(kind) - terrain.walls;
    while let Some(man) = men.first() {
        let sources = terrain.sources(kind, man);
        let promotions =
            if kind.role() == Role::King { SquareSet::EMPTY } else { sources & last_rank };
        let homes = sources & array::homes(kind);
        let costs = OriginCosts::of_promotion(terrain, color, promotions);
        let origins = homes | (costs.pawn_origins(color) - terrain.walls);
        // Outside the traps moves can be reversed, so men in one region have the same past.
        let is_trapped = terrain.traps(kind).contains(man);
        let alike = if is_trapped { SquareSet::EMPTY } else { men & sources }.with(man);
        for man in alike {
            let (births, origins) = if facts.givens.promoted.contains(man) {
                (promotions, origins - homes)
            } else if facts.givens.original.contains(man) || !facts.givens.allow_other_promotions()
            {
                (homes, homes)
            } else {
                (homes | promotions, origins)
            };
            let (births, origins) = match facts.givens.fates {
                fates if fates.is_empty() => (births, origins),
                fates => {
                    let given = fates.square(FateKind::PromotedOn, man);
                    let squares = births & given.map_or(last_rank, SquareSet::of);
                    let costs = OriginCosts::of_promotion(terrain, color, squares);
                    let origins =
                        origins & fates.origins(man) & (homes | costs.pawn_origins(color));
                    let promotes = !(origins - homes).is_empty();
                    ((origins & homes) | if promotes { squares } else { SquareSet::EMPTY }, origins)
                }
            };
            facts.births[man.index()] = births;
            facts.origins[man.index()] &= origins;
        }
        men -= alike;
    }
}

fn confined_to(origins: &[SquareSet; 64], men: SquareSet, shared: SquareSet) -> SquareSet {
    men.into_iter().filter(|man: &Square| (origins[man.index()] - shared).is_empty()).collect()
}

/// Where k men fill k origins, takes those from the others.
fn exclude_taken(origins: &mut [SquareSet; 64], men: SquareSet) {
    for man in men {
        let shared = origins[man.index()];
        if shared.len() > 8 {
            continue;
        }
        let takers = confined_to(origins, men, shared);
        if takers.len() == shared.len() {
            (men - takers).into_iter().for_each(|other| origins[other.index()] -= shared);
        }
    }
}
