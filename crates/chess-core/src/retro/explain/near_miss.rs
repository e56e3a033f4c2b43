//! Why pawns have no history, shown by the least that would give them one.

use itertools::Itertools;

use super::obstacles::{NearMiss, PawnRoute, Remedy};
use crate::retro::analysis::{Facts, Fate, Inventory, Plan};
use crate::retro::model::{Problem, array};
use crate::retro::refute::Context;
use crate::retro::work::Effort;
use crate::{Color, Rank, Role, Square, SquareSet};

/// For each remedy: some hundredths of a second.
const STEPS: u64 = 400_000;

/// `None` if it takes more than one remedy, or longer to find out.
pub(super) fn find(problem: &Problem, context: &Context) -> Option<NearMiss> {
    let facts = Facts::deduce(problem).ok()?;
    let attempt = |remedy, facts: &Facts| {
        let mut effort = Effort::new(STEPS, context.deadline);
        let plan = Inventory::new(facts).search(&mut effort, &mut |_| true).ok()?;
        Some(NearMiss { remedy, routes: routes(&plan) })
    };
    let eased = |other: &Problem, remedy, color| {
        let eased = Facts::deduce(other).ok()?;
        let is_alike = eased.promoted(color) == facts.promoted(color)
            && eased.terrain.walls == facts.terrain.walls;
        is_alike.then(|| attempt(remedy, &eased))?
    };
    let without = |man: Square| {
        let mut fewer = *problem;
        let color = fewer.board.take(man)?.color();
        let found = eased(&fewer, Remedy::Victim(color), color)?;
        let mut exchanges = with_a_bishop_back(problem, &fewer, color);
        exchanges.find_map(|(home, it)| eased(&it, Remedy::Bishop(home), color)).or(Some(found))
    };
    let officers = Color::ALL.into_iter().cartesian_product(Role::OFFICERS);
    let unmarked = !(problem.givens.promoted | problem.givens.original | facts.terrain.walls);
    let mut victims = officers
        .filter_map(|(color, role)| (facts.board.by_piece(role.of(color)) & unmarked).first());
    let anywhere = promoting_anywhere(problem)?;
    (anywhere.births != facts.births)
        .then(|| attempt(Remedy::PromotionSquares, &anywhere))
        .flatten()
        .or_else(|| victims.find_map(without))
}

/// For each bishop whom a side lacks in the `problem`: his home, and `fewer` with him in the open.
fn with_a_bishop_back(
    problem: &Problem,
    fewer: &Problem,
    color: Color,
) -> impl Iterator<Item = (Square, Problem)> {
    let bishop = Role::Bishop.of(color);
    let middle = SquareSet::rank(Rank::Fourth) | SquareSet::rank(Rank::Fifth);
    array::homes(bishop).into_iter().filter_map(move |home| {
        let shade = if home.is_light() { SquareSet::LIGHT } else { !SquareSet::LIGHT };
        (!problem.board.by_piece(bishop).intersects(shade)).then_some(())?;
        let mut exchanged = *fewer;
        exchanged.board.put(((middle & shade) - fewer.board.occupied()).first()?, bishop);
        Some((home, exchanged))
    })
}

/// The facts, but an officer who may be promoted may be so on any open square.
fn promoting_anywhere(problem: &Problem) -> Option<Facts> {
    let mut facts = Facts::deduce(problem).ok()?;
    for (square, man) in problem.board.men_on(!problem.board.by_role(Role::Pawn)) {
        let open = array::rank(man.color(), Rank::Eighth) - facts.terrain.walls;
        let births = &mut facts.births[square.index()];
        if births.intersects(open) {
            *births |= open;
        }
    }
    Some(facts)
}

fn routes(plan: &Plan) -> Vec<PawnRoute> {
    let routes = plan.routes.iter().map(|route| PawnRoute {
        color: route.color,
        files: (0..=route.captures()).map(|made| route.file_after(made)).collect(),
        promotion: route.promotion_square(),
        is_lost: matches!(route.fate, Fate::Taken | Fate::Vanishes),
    });
    routes.collect()
}
