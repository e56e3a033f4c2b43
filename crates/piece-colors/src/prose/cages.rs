//! Men who cannot be untangled, and retro-play that comes to a dead end.

use chess_core::retro::{Case, Lock, Try};
use chess_core::{Color, Move, Rank, Role, SquareSet};
use itertools::Itertools;

use super::moves;
use super::scene::{Scene, by_color};
use super::words::{self, agree, series};
use crate::letters::Letters;

/// That `men` cannot get out from among `walls`, or only at a price if the cage `is_costly`.
pub fn told(
    scene: Scene,
    (men, walls): (SquareSet, SquareSet),
    is_costly: bool,
    case: &Case,
) -> String {
    let (men, walls) =
        case.details.lock.as_ref().map_or((men, walls), |lock| (lock.men, lock.walls));
    let is_mixed = by_color(scene.board(), men | walls).count() > 1;
    let sides = |men| {
        let share = |(men, color)| format!("{color:?}'s {}", scene.men(men));
        if is_mixed {
            by_color(scene.board(), men).map(share).join(" and ")
        } else {
            scene.men(men)
        }
    };
    let by = if walls.is_empty() { String::new() } else { format!(" by {}", sides(walls)) };
    let caged = format!("{} {} caged{by}.", sides(men), agree(men, "is", "are"));
    let price = if is_costly { " or costs more than the missing men can pay for" } else { "" };
    let fault = format!("leaves {} shut in{price}", agree(men, "him", "them"));
    let Some(lock) = &case.details.lock else {
        return format!("{caged} A search shows that whatever is taken back {fault}.");
    };
    let tried = case.tries.iter().flat_map(|it| it.moves.last().into_iter().chain(&it.alike));
    let tried = tried.copied().collect_vec();
    let rest = lock.exits.iter().copied().filter(|exit| !tried.contains(exit)).collect_vec();
    let names = |exits: &[Move]| match moves::routes(exits, scene.letters) {
        names if names.len() > moves::MOST_MOVES => format!("one of {} moves", names.len()),
        names => series(names, "or"),
    };
    let only = format!(" So the cage can open only if {} is taken back", names(&lock.exits));
    let exits = match (tried.len(), rest.len()) {
        (0, 0) if lock.ranges.is_empty() => String::new(),
        (0, 0) => " No pawn can go back meanwhile, so the cage never opens.".to_string(),
        (_, 0) => format!("{only}:"),
        (0, _) => format!("{only}. A search shows that this {fault}."),
        _ => format!("{only}. A search shows that {} {fault}. As for the rest:", names(&rest)),
    };
    format!("{caged} Even alone on the board, {}.{exits}", freedom(scene, lock))
}

/// How the kings and officers of a cage can move.
fn freedom(scene: Scene, Lock { men, walls, ranges, exits, .. }: &Lock) -> String {
    const MOST_NAMED: usize = 8;
    let (movers, squares) = ranges
        .iter()
        .fold(Default::default(), |all: (SquareSet, SquareSet), it| (all.0 | it.0, all.1 | it.1));
    let is_a_row = |rank| movers.len() > 1 && (squares - SquareSet::rank(rank)).is_empty();
    let range = |(index, &(men, squares)): (usize, &(SquareSet, SquareSet))| {
        let verb = if index == 0 { " can go back" } else { "" };
        let squares = series(words::squares(squares - men), "or");
        format!("{}{verb} only to {squares}", scene.men(men))
    };
    let moves = if ranges.is_empty() {
        let who = if exits.is_empty() { "none of these men" } else { "none but a pawn" };
        format!("{who} has a move to take back")
    } else if is_a_row(Rank::First) || is_a_row(Rank::Eighth) {
        let men = scene.men(movers);
        return format!("{men} can only move along the rank, where they cannot pass each other");
    } else if ranges.iter().any(|&(men, squares)| (squares - men).len() > MOST_NAMED) {
        format!("{} can shuffle about, but that opens nothing", scene.men(movers))
    } else {
        ranges.iter().enumerate().map(range).join("; ")
    };
    match scene.board().by_role(Role::King).intersects(*men | *walls) {
        true => moves + " (any other step is blocked, or means an illegal check)",
        false => moves,
    }
}

/// That no retro-play from a position in which `mover` has just moved gets anywhere.
pub fn dead_ends(scene: Scene, mover: Color, case: &Case) -> String {
    let whatever = format!("whatever {mover:?} takes back, ");
    let is_calm = scene.board().checkers(!mover).is_empty();
    let opening = case.details.tempi.as_ref().filter(|_| is_calm).map_or(whatever.clone(), |(side, moves)| {
        let routes = series(moves::routes(moves, scene.letters), "or");
        let officers = scene.men_of(*side) - scene.board().by_role(Role::Pawn);
        let locked = match officers - moves.iter().map(|mv| mv.to()).collect() {
            SquareSet::EMPTY => String::new(),
            men => format!("{} cannot go back, and ", scene.men(men)),
        };
        let next = if *side == mover { "After that ".to_string() } else { words::capitalized(&whatever) };
        format!("{side:?} is short of tempi: as the men stand, {locked}he has only {routes} to take back. {next}")
    });
    let line = match case.tries.len() {
        0 => ", as a search shows.",
        1 => ". The main try:",
        _ => ". The main tries:",
    };
    format!("{opening}the retro-play comes to a dead end{line}")
}

/// The other exits that a try stands for.
pub fn alike(Try { alike, .. }: &Try, letters: Letters) -> Option<String> {
    let exits = series(moves::routes(alike, letters), "and");
    (!alike.is_empty()).then(|| format!("The same holds before {exits}."))
}

/// An opening such as `Take back a2-a3 and a7-a6. Then`.
pub fn take_back(Try { moves, end, .. }: &Try, letters: Letters) -> String {
    let name = |(index, &mv): (usize, &Move)| {
        let is_any_victim =
            index + 1 == moves.len() && !end.supposed.board().occupied().contains(mv.to());
        if is_any_victim { moves::route(mv, letters) } else { moves::written(mv, letters) }
    };
    format!("Take back {}. Then", series(moves.iter().enumerate().map(name), "and"))
}
