//! Fates that leave a position no past.

use super::Case;
use super::history;
use super::obstruction::{BARS, since};
use crate::retro::analysis::Facts;
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Fate, FateKind, Obstacle, Problem, Reason};
use crate::retro::words::english::{self, adjective, noun, plural, series, square_list};
use crate::retro::words::{Diagram, man_from};
use crate::{Role, Square, SquareSet};

/// More men than these are only counted.
const MOST_NAMED: usize = 6;
const MOST_LATECOMERS: usize = 3;

/// Why a fate does not fit the diagram or another fate, on its face.
pub(super) fn misfit(diagram: Diagram, fate @ Fate { kind, man, square }: Fate) -> String {
    let mut fates = diagram.problem.givens.fates.iter();
    let fault = match (kind, fates.find(|it| it.contradicts(fate))) {
        (_, Some(other)) => format!("it is also given that {}", diagram.fate(other)),
        (FateKind::Captured, _) => "only a pawn or an officer of the initial array is".to_string(),
        _ if diagram.board().piece_at(man).is_none() => "no man stands there".to_string(),
        (FateKind::CameFrom, _) => match INITIAL.piece_at(square) {
            Some(it) => format!("a {} {} starts there", adjective(it.color()), noun(it.role())),
            None => "no man starts there".to_string(),
        },
        (FateKind::PromotedOn, _) => "only an officer has, and on his last rank".to_string(),
    };
    format!("it cannot be that {}: {fault}", diagram.fate(fate))
}

/// That the man from `origin` cannot have got to `square`; either may have one of the `walls` on it.
pub(super) fn out_of_reach(
    diagram: Diagram,
    origin: Square,
    square: Square,
    walls: SquareSet,
) -> String {
    let obstacle = match INITIAL.piece_at(origin).map(|it| it.role()) {
        _ if !walls.is_empty() => format!("{} never moved", diagram.men(walls)),
        Some(Role::Bishop) if !array::shade(origin).contains(square) => {
            format!("it is a {} square", english::shade(square.is_light()))
        }
        Some(Role::Pawn) => "he gets there neither as a pawn nor by promoting".to_string(),
        _ => "pawns and unmoved men have always barred the way".to_string(),
    };
    format!("{} cannot have been captured on {square}: {obstacle}.", man_from(origin))
}

pub(super) fn told(
    diagram: Diagram,
    fates: &[Fate],
    cause: Option<&Reason>,
    case: &Case,
) -> String {
    let sequel = match cause {
        Some(&Reason::OutOfReach { origin, square, walls }) => {
            return out_of_reach(diagram, origin, square, walls);
        }
        Some(&Reason::Origins { men, origins, .. }) => lack_of_origins(diagram, men, origins, case),
        Some(&Reason::Captures { color, needed, lost, out_of_reach, .. }) => {
            let whose = color.map_or("the".to_string(), |side| format!("{side:?}'s"));
            let victims = plural(lost.saturating_sub(out_of_reach.len()), "man");
            let needed = plural(needed, "capture");
            format!("{whose} pawns need {needed}, and can have taken {victims}.")
        }
        Some(&Reason::History { obstacle, .. }) => {
            let fault = match obstacle {
                Obstacle::Files | Obstacle::Officers => {
                    "the pawns cannot have made all the captures and promotions that are needed"
                }
                Obstacle::Order => "the pawns' captures fit no order",
            };
            format!("{fault}, whichever way they went. A search has tried all ways.")
        }
        Some(&Reason::Doors { color, men, victims, origins }) => {
            let nearest = (origins.len() <= MOST_LATECOMERS).then(|| {
                let lack = history::lack(diagram, color, (men, victims, origins));
                format!(" In the order that comes nearest, {lack}.")
            });
            let fault =
                "no order of the pawns' moves lets all officers by in time, as a search shows.";
            fault.to_string() + &nearest.unwrap_or_default()
        }
        Some(&Reason::CostlyCage { men, .. }) => {
            format!("{} can never be freed, as a search shows.", diagram.men(men))
        }
        Some(_) => "the other conditions cannot hold.".to_string(),
        None => "a search finds no past, whichever of the men put back there is he.".to_string(),
    };
    format!("if {}, {sequel}", series(fates.iter().map(|&it| diagram.fate(it)), "and"))
}

fn lack_of_origins(diagram: Diagram, men: SquareSet, origins: SquareSet, case: &Case) -> String {
    let because = |effect| since(diagram, &case.obstruction(), effect);
    let (problem, names) = (diagram.problem, diagram.men(men));
    let is_officer = !men.intersects(problem.board.by_role(Role::Pawn));
    let or_pawns = if is_officer { ", even as a pawn" } else { "" };
    let own = problem.givens.fates.iter().find(|it| it.place().is_some_and(|at| men.contains(at)));
    match (origins.len(), own) {
        (0, _) if men.intersects(Facts::so_far(problem).0.terrain.walls) => {
            format!("nobody is left to be {names}, who never moved.")
        }
        (0, Some(fate)) if men.len() == 1 => {
            let barred = format!("cannot have got from there to {}{}", fate.man, because(BARS));
            format!("{names} {}.", against_itself(problem, fate).unwrap_or(barred))
        }
        (0, _) => format!(
            "{names} can have started nowhere{or_pawns}{}.",
            because(", which rules out the squares that are left")
        ),
        (count, _) if men.len() > MOST_NAMED => {
            format!("{} have only {count} starting squares left.", plural(men.len(), "man"))
        }
        _ => {
            let squares = square_list(origins, "or");
            let all = if men.len() == 2 { "both" } else { "all" };
            let others = match is_officer && !origins.intersects(INITIAL.by_role(Role::Pawn)) {
                true => ", which rules out a promotion or another start",
                false => ", which rules out another start",
            };
            format!("{names} must {all} have started on {squares}{}.", because(others))
        }
    }
}

/// Where the fate of a man on the board fails by what else is known of him.
fn against_itself(problem: &Problem, Fate { kind, man, square }: Fate) -> Option<String> {
    let role = problem.board.piece_at(man).filter(|it| it.role() != Role::Pawn)?.role();
    let is_promoted = kind == FateKind::PromotedOn || INITIAL.by_role(Role::Pawn).contains(square);
    let is_birth = kind == FateKind::PromotedOn || !is_promoted;
    if is_promoted && problem.givens.original.contains(man) {
        Some("cannot be original, as is required".to_string())
    } else if !is_promoted && problem.givens.promoted.contains(man) {
        Some("cannot be promoted, as is required".to_string())
    } else if is_birth && role == Role::Bishop && !array::shade(man).contains(square) {
        Some(format!("would stand on a {} square", english::shade(square.is_light())))
    } else {
        None
    }
}
