//! Takes the men back through one period.

use itertools::Itertools;

use super::floods::{FloodCache, KeyedTerrain};
use super::man::{ManFate, ROLES, Shortage, TracedMan, surely_alive};
use super::moment::Moment;
use super::periods::{self, Leeway};
use super::{PawnSet, each};
use crate::retro::analysis::history::Route;
use crate::retro::analysis::history::structure::Setting;
use crate::retro::analysis::{Terrain, facts};
use crate::retro::model::array::{self, INITIAL};
use crate::{Piece, Rank, Role, Square, SquareSet};

/// The start of a period.
#[derive(Clone)]
pub(super) struct Period {
    /// Its exact pawns are those who stood still all through it.
    pub start: Moment,
    /// Those of them who could have made a step.
    pub watched: PawnSet,
}

pub(super) enum Crossing {
    Through(Period),
    /// This pawn should be watched, but he may be further back already.
    Unsure(usize, Moment),
}

/// The period that ends at `end`. Nobody is watched unless `is_watchful`.
pub(super) fn pass(
    floods: &mut FloodCache,
    setting: Setting,
    mut end: Moment,
    is_watchful: bool,
) -> Result<Crossing, Shortage> {
    let promoted = (0..16).filter(|&pawn| end.structure.is_promoted(pawn));
    let promoted: Vec<&Route> = promoted.map(|pawn| &setting.routes[pawn]).collect();
    for man in &mut end.men {
        if let ManFate::Given { square, .. } = man.end {
            *man = man.also_on(square);
        }
    }
    let mut past = periods::since_the_start(setting, &end.structure);
    loop {
        let terrain = floods.keyed(past);
        end.men.iter_mut().for_each(|man| narrow_origins(floods, man, &terrain, &promoted));
        let shut_in = facts::shut_in(surely_alive(&end.men)?, past.walls);
        if shut_in.is_empty() {
            break;
        }
        past = past.and(&Terrain::new(&INITIAL, shut_in));
    }
    let leeway = Leeway::new(setting, &end.structure, past);
    let placed = placed(&end.men, &leeway.terrain, &promoted);
    let watched =
        if is_watchful { doorkeepers(floods, &end.men, &placed, &leeway, &promoted) } else { 0 };
    if let Some(pawn) = each(watched & !end.exact).next() {
        return Ok(Crossing::Unsure(pawn, end));
    }
    let terrain = floods.keyed_among(leeway.holding(watched), &placed);
    end.men.iter_mut().for_each(|man| spread(floods, man, &terrain, &promoted));
    end.exact = leeway.fixed | watched;
    Ok(Crossing::Through(Period { start: end, watched }))
}

/// The men whose square is known, and who cannot have appeared there in this period.
fn placed(men: &[TracedMan], period: &Terrain, promoted: &[&Route]) -> Vec<(Square, Piece)> {
    let mut placed = Vec::new();
    for man in men.iter().filter(|man| man.reached.is_empty() && !man.is_given()) {
        let squares = man.regions.into_iter().fold(SquareSet::EMPTY, |all, region| all | region);
        let Some(square) = squares.first().filter(|_| squares.len() == 1) else { continue };
        let roles = ROLES.into_iter().zip(man.regions).filter(|(_, region)| !region.is_empty());
        let pieces = roles.map(|(role, _)| role.of(man.color));
        let appears = |piece| {
            origins_on(squares, piece, can_step_back(promoted, period)).intersects(man.origins)
        };
        if !pieces.clone().any(appears) {
            placed.extend(pieces.map(|piece| (square, piece)));
        }
    }
    placed
}

/// Those of the `promoted` pawns who can have made their last step in a period.
fn can_step_back<'a>(promoted: &[&'a Route], period: &Terrain) -> impl Iterator<Item = &'a Route> {
    promoted.iter().copied().filter(|route| {
        let approaches = period.promotion_approaches(route.color);
        approaches.contains(array::square(route.color, route.last_file(), Rank::Seventh))
    })
}

/// Leaves a man the origins that he can reach in all the `past`, with these pawns still `promoted`.
/// He does not set out from a wall, such as the home to which a capture has pushed a pawn back.
fn narrow_origins(
    floods: &mut FloodCache,
    man: &mut TracedMan,
    past: &KeyedTerrain,
    promoted: &[&Route],
) {
    let mut origins = man.reached;
    for (role, region) in ROLES.into_iter().zip(&mut man.regions) {
        let piece = role.of(man.color);
        let sources = roam(floods, past, piece, *region);
        let found = origins_on(sources, piece, promoted.iter().copied()) & man.origins;
        if (found - man.reached).is_empty() {
            *region = SquareSet::EMPTY;
        }
        origins |= found;
    }
    man.origins = origins;
}

fn spread(
    floods: &mut FloodCache,
    man: &mut TracedMan,
    period: &KeyedTerrain,
    promoted: &[&Route],
) {
    for (role, region) in ROLES.into_iter().zip(&mut man.regions) {
        let piece = role.of(man.color);
        *region = roam(floods, period, piece, *region);
        let promoted = can_step_back(promoted, &period.terrain);
        man.reached |= origins_on(*region, piece, promoted) & man.origins;
    }
    let has_promotion_left = (man.origins - man.reached).intersects(INITIAL.by_role(Role::Pawn));
    for (role, region) in ROLES.into_iter().zip(&mut man.regions) {
        let homes_left = array::homes(role.of(man.color)) & (man.origins - man.reached);
        if homes_left.is_empty() && !has_promotion_left {
            *region = SquareSet::EMPTY;
        }
    }
}

/// A region at the start of a period. On a home square the man may be the wall himself.
fn roam(
    floods: &mut FloodCache,
    period: &KeyedTerrain,
    man: Piece,
    region: SquareSet,
) -> SquareSet {
    if region.len() == 1 && region.intersects(period.stuck) {
        return region;
    }
    floods.sources(period, man, region - (period.terrain.walls - array::homes(man)))
}

/// The origins of the men like `man` who appear on `squares`, at the start or as one of `promoted`.
fn origins_on<'a>(
    squares: SquareSet,
    man: Piece,
    promoted: impl Iterator<Item = &'a Route>,
) -> SquareSet {
    if squares.is_empty() {
        return squares;
    }
    let appears = |route: &&Route| {
        route.color == man.color()
            && route.promotion_square().is_some_and(|it| squares.contains(it))
    };
    let pawns: SquareSet = promoted.filter(appears).map(Route::origin).collect();
    pawns | (squares & array::homes(man))
}

/// A few pawns who, by standing still, keep the men as far from their origins as all pawns would.
fn doorkeepers(
    floods: &mut FloodCache,
    men: &[TracedMan],
    placed: &[(Square, Piece)],
    leeway: &Leeway,
    promoted: &[&Route],
) -> PawnSet {
    let regions = men.iter().flat_map(|man| {
        let regions = ROLES.map(|role| role.of(man.color)).into_iter().zip(man.regions);
        regions.map(|(piece, region)| (piece, region, man.origins - man.reached))
    });
    let all_held = floods.keyed_among(leeway.holding(leeway.loose), placed);
    // Each region that has somewhere to go yet, with the squares that it may gain unwatched.
    let mut confined = Vec::new();
    for (man, region, wanted) in regions.filter(|(_, region, _)| !region.is_empty()) {
        let mut near = roam(floods, &all_held, man, region);
        let origins_on = |squares| origins_on(squares, man, promoted.iter().copied());
        if !wanted.intersects(origins_on(!near)) {
            continue;
        }
        near |= leeway.squares;
        if man.role() == Role::King {
            near |= all_held.terrain.guarded_by(!man.color());
        }
        confined.push((man, region, near));
    }
    let mut opens = |watched: PawnSet, confined: &[(Piece, SquareSet, SquareSet)]| {
        let terrain = floods.keyed_among(leeway.holding(watched), placed);
        let gains =
            |&&(man, region, near): &&_| !(roam(floods, &terrain, man, region) - near).is_empty();
        confined.iter().filter(gains).copied().collect_vec()
    };
    let confined = opens(0, &confined);
    if confined.is_empty() {
        return 0;
    }
    each(leeway.loose).fold(leeway.loose, |watched, pawn| {
        let others = watched & !(1 << pawn);
        if opens(others, &confined).is_empty() { others } else { watched }
    })
}

#[cfg(test)]
mod tests {
    use super::super::whereabouts::ManRegion;
    use super::*;
    use crate::Color;
    use crate::retro::analysis::history::PawnFate;

    #[test]
    fn a_man_who_may_just_have_promoted_is_not_taken_to_stand_still() {
        let is_placed = |walls: &str| {
            let region = SquareSet::of("a8".parse().unwrap());
            let (color, role, origins) = (Color::White, Role::Knight, SquareSet::ALL);
            let knight = TracedMan::on_board(0, &ManRegion { color, role, region, origins });
            let walls = walls.split(' ').map(|it| it.parse::<Square>().unwrap()).collect();
            let a_pawn = Route { fate: PawnFate::Promotes, ..Route::vanishing(0) };
            !placed(&[knight], &Terrain::new(&INITIAL, walls), &[&a_pawn]).is_empty()
        };
        assert!(!is_placed("b7 c7"));
        assert!(is_placed("a7 c7"));
    }
}
