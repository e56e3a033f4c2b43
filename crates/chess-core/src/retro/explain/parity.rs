//! The count of each side's moves, where no man can have lost a tempo.

use itertools::Itertools;

use super::details::MoveCount;
use crate::retro::analysis::{Facts, Fate, Inventory, Plan, Victim};
use crate::retro::model::array::{self, INITIAL};
use crate::retro::refute::{self, Context};
use crate::retro::work::{Effort, Halt};
use crate::{ByColor, Color, Rank, Role, SquareSet};

/// Each side's moves, if all histories agree on them.
pub(super) fn move_counts(facts: &Facts, context: &Context) -> Option<ByColor<MoveCount>> {
    const STEPS: u64 = 200_000;
    let mut counts = Vec::new();
    let found =
        Inventory::new(facts).search(&mut Effort::new(STEPS, context.deadline), &mut |plan| {
            counts.push(ByColor::from_fn(|color| move_count(facts, plan, color)));
            false
        });
    matches!(found, Err(Halt::Refuted(_))).then_some(())?;
    let vague = |it: &ByColor<MoveCount>| {
        ByColor::from_fn(|color| MoveCount { taken_on: None, ..it[color] })
    };
    let exact = counts.iter().copied().all_equal_value().ok();
    exact.or_else(|| counts.iter().map(vague).all_equal_value().ok())
}

/// As in the rule on parity: each pawn moved by single steps, and each move of another man changed
/// the color of his square.
fn move_count(facts: &Facts, plan: &Plan, color: Color) -> MoveCount {
    let (board, terrain) = (&facts.board, &facts.terrain);
    let homes = INITIAL.men_on(array::rank(color, Rank::First) - terrain.walls);
    let homes = homes.filter(|&(home, man)| !refute::is_immobile(terrain, man, home));
    let homes: SquareSet = homes.map(|(home, _)| home).collect();
    let standing = board.by_color(color) - board.by_role(Role::Pawn) - terrain.walls;
    let routes = plan.routes.iter().filter(|route| route.color == color);
    let mut pawns = Vec::from_iter(routes.filter_map(|route| match route.fate {
        Fate::Stands(square) => Some(square),
        Fate::Promotes | Fate::Taken | Fate::Vanishes => None,
    }));
    let mut taken = Vec::new();
    for capture in plan.captures.iter().filter(|it| plan.routes[it.pawn].color != color) {
        match capture.victim {
            Victim::Pawn(_) => pawns.push(capture.to),
            Victim::Officer(_) => taken.push(capture.to),
        }
    }
    let squares = homes.into_iter().chain(standing).chain(taken.iter().copied());
    MoveCount {
        by_pawns: pawns.into_iter().map(|end| array::height(color, end) - 1).sum(),
        rest_is_odd: squares.filter(|square| square.is_light()).count() % 2 == 1,
        homes,
        taken_at_home: array::rank(color, Rank::First) - terrain.walls - homes,
        standing,
        taken_on: taken.iter().all_unique().then(|| taken.into_iter().collect()),
    }
}
