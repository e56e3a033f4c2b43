//! Retro-play that comes to a dead end.

use chess_core::retro::{Case, Reason, Try};
use chess_core::{Color, Move, Role, SquareSet};

use super::moves;
use super::scene::Scene;
use super::words::series;
use crate::letters::Letters;

/// That no retro-play from a position in which `mover` has just moved gets anywhere.
pub fn told(scene: Scene, mover: Color, case: &Case) -> String {
    let tries = match case.tries.len() {
        0 => "",
        1 => " The main try:",
        _ => " The main tries:",
    };
    let Some((side, moves)) = tempi(scene, mover, case) else {
        return format!(
            "whatever {mover:?} takes back, the retro-play comes to a dead end, as a search shows.{tries}"
        );
    };
    let routes = series(moves::routes(moves, scene.letters), "or");
    let officers = scene.men_of(*side) - scene.board().by_role(Role::Pawn);
    let locked = match officers - moves.iter().map(|mv| mv.to()).collect() {
        SquareSet::EMPTY => String::new(),
        men => format!("{} cannot go back, and ", scene.men(men)),
    };
    format!(
        "{side:?} is short of tempi: as the men stand, {locked}he has only {routes} to take back until more men are released. \
         A search shows that whatever is taken back, the retro-play comes to a dead end before both \
         sides are free.{tries}"
    )
}

/// The side with few moves to take back, unless the main try ends for another cause.
fn tempi<'a>(scene: Scene, mover: Color, case: &'a Case) -> Option<&'a (Color, Vec<Move>)> {
    let runs_dry = |side: Color, moves: &[Move], main: &Try| match main.end.reason {
        Reason::NoLastMove { mover, checkers, .. } => mover == side && checkers.is_empty(),
        Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. } => mover == side,
        _ => main.moves.len() > 2 && main.moves.last().is_some_and(|mv| moves.contains(mv)),
    };
    let tempi = case.details.tempi.as_ref().filter(|_| scene.board().checkers(!mover).is_empty());
    tempi.filter(|(side, moves)| case.tries.last().is_none_or(|main| runs_dry(*side, moves, main)))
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
