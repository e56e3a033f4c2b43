//! Why pawns have no history, shown by the least that would give them one.

use itertools::Itertools;

use super::{NearMiss, PawnRoute, Remedy};
use crate::retro::algo::fewest;
use crate::retro::analysis::{Facts, History, Inventory, PawnFate};
use crate::retro::model::{Problem, array};
use crate::retro::refute::Context;
use crate::retro::work::Effort;
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

/// For each remedy: some hundredths of a second.
const STEPS: u64 = 400_000;

/// `None` if it takes more than one remedy, or longer to find out. If it `has_doors`, the officers
/// have to get past the pawns in time.
pub(super) fn find(problem: &Problem, has_doors: bool, context: &Context) -> Option<NearMiss> {
    let facts = Facts::deduce(problem).ok()?;
    let eased = |other: &Problem, remedy, color| {
        let eased = Facts::deduce(other).ok()?;
        let is_alike = eased.promoted(color) == facts.promoted(color)
            && eased.terrain.walls == facts.terrain.walls;
        let inventory = if has_doors { Inventory::with_doors } else { Inventory::new };
        let mut effort = Effort::new(STEPS, context.deadline);
        let routes =
            routes(&is_alike.then(|| inventory(&eased).search(&mut effort, &mut |_| true))?.ok()?);
        let is_worth_telling =
            routes.iter().any(|it| !it.captures.is_empty() || it.promotion.is_some());
        is_worth_telling.then_some(NearMiss { remedy, routes })
    };
    let without = |man: Square| {
        let mut fewer = *problem;
        let officer = fewer.board.take(man)?;
        let color = officer.color();
        // If it is enough to move him, what helps is not that he is a victim.
        let moved = in_the_open(&fewer, officer, man)?;
        eased(&moved, Remedy::Victim(color), color).is_none().then_some(())?;
        let found = eased(&fewer, Remedy::Victim(color), color)?;
        // Nor is it, if the other side takes nobody.
        found.routes.iter().find(|it| it.color != color && !it.captures.is_empty())?;
        let mut exchanges = with_a_bishop_back(problem, &fewer, color);
        exchanges.find_map(|(home, it)| eased(&it, Remedy::Bishop(home), color)).or(Some(found))
    };
    let officers = Color::ALL.into_iter().cartesian_product(Role::OFFICERS);
    let unmarked = !(problem.givens.promoted | problem.givens.original | facts.terrain.walls);
    let mut victims = officers
        .filter_map(|(color, role)| (facts.board.by_piece(role.of(color)) & unmarked).first());
    let mut freed = with_a_man_in_the_open(problem, &facts).take_while(|_| has_doors);
    let freed = freed.find_map(|(it, remedy, color)| eased(&it, remedy, color));
    freed.or_else(|| victims.find_map(without))
}

/// The problem with an officer put on an empty square in the middle, of the color of `like`.
fn in_the_open(problem: &Problem, officer: Piece, like: Square) -> Option<Problem> {
    let middle = SquareSet::rank(Rank::Fourth) | SquareSet::rank(Rank::Fifth);
    let mut other = *problem;
    other.board.put(((middle & array::shade(like)) - problem.board.occupied()).first()?, officer);
    Some(other)
}

/// For each officer whom pawns on their third rank cut off from where he started, the problem with him
/// moved.
fn with_a_man_in_the_open(
    problem: &Problem,
    facts: &Facts,
) -> impl Iterator<Item = (Problem, Remedy, Color)> {
    let board = &problem.board;
    let thirds =
        Color::ALL.map(|it| board.by_piece(Role::Pawn.of(it)) & array::rank(it, Rank::Third));
    let marked = problem.givens.promoted | problem.givens.original | facts.terrain.walls;
    let officers = board.men_on(!(marked | board.by_role(Role::Pawn) | board.by_role(Role::King)));
    officers.filter_map(move |(man, officer)| {
        let is_cut_off = |pawns: &[Square]| {
            let terrain = facts.terrain.with_walls(pawns.iter().copied().collect());
            !terrain.sources(officer, man).intersects(facts.births[man.index()])
        };
        let all = Some(thirds.into_iter().flatten().collect_vec()).filter(|all| is_cut_off(all))?;
        let behind = fewest(all, is_cut_off).into_iter().collect();
        let mut fewer = *problem;
        fewer.board.take(man);
        Some((
            in_the_open(&fewer, officer, man)?,
            Remedy::Elsewhere { man, behind },
            officer.color(),
        ))
    })
}

/// For each bishop whom a side lacks in the `problem`: his home, and `fewer` with him in the open.
fn with_a_bishop_back(
    problem: &Problem,
    fewer: &Problem,
    color: Color,
) -> impl Iterator<Item = (Square, Problem)> {
    let bishop = Role::Bishop.of(color);
    let lacking = array::homes(bishop).into_iter();
    let lacking =
        lacking.filter(move |&home| !problem.board.by_piece(bishop).intersects(array::shade(home)));
    lacking.filter_map(move |home| Some((home, in_the_open(fewer, bishop, home)?)))
}

fn routes(history: &History) -> Vec<PawnRoute> {
    let squares =
        |pawn| history.captures.iter().rev().filter(move |it| it.pawn == pawn).map(|it| it.to);
    let routes = history.routes.iter().enumerate().map(|(pawn, route)| PawnRoute {
        color: route.color,
        file: route.origin().file(),
        captures: squares(pawn).collect(),
        promotion: route.promotion_square(),
        is_lost: matches!(route.fate, PawnFate::Taken | PawnFate::Vanishes),
        is_victim: route.fate == PawnFate::Taken,
    });
    routes.collect()
}
