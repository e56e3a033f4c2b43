//! Fates that leave a position no past.

use super::history;
use super::obstruction::{self, since};
use super::{Case, Evidence};
use crate::retro::analysis::Facts;
use crate::retro::model::array::{self, INITIAL};
use crate::retro::model::{Fate, FateKind, Obstacle, Problem, Reason};
use crate::retro::words::english::{self, adjective, noun, plural, series};
use crate::retro::words::{self, Diagram, man_from};
use crate::{Role, Square, SquareSet};

/// More men than these are only counted.
const MOST_NAMED: usize = 6;
const MOST_LATECOMERS: usize = 3;

/// What bars the way of men who have too few origins.
pub fn evidence(problem: &Problem, cause: Option<&Reason>) -> Evidence {
    let Some(&Reason::Origins { men, origins, .. }) = cause else { return Evidence::None };
    Evidence::Origins(obstruction::find(problem, men, |other| {
        matches!(Facts::with_fates(other), Err(Reason::Origins { men: these, origins: those, .. })
            if (these, those) == (men, origins))
    }))
}

/// Why a fate does not fit the diagram or another fate, on its face.
pub(super) fn misfit(diagram: Diagram, fate @ Fate { kind, man, square }: Fate) -> String {
    let said = |fate| words::fate(fate, SquareSet::EMPTY, diagram.board(), diagram.letters);
    let mut fates = diagram.problem.givens.fates.iter();
    let fault = match (kind, fates.find(|it| it.contradicts(fate))) {
        (_, Some(other)) => format!("it is also given that {}", said(other)),
        (FateKind::Captured, _) => "only a pawn or an officer of the initial array is".to_string(),
        _ if diagram.board().piece_at(man).is_none() => "no man stands there".to_string(),
        (FateKind::CameFrom, _) => match INITIAL.piece_at(square) {
            Some(it) => format!("a {} {} starts there", adjective(it.color()), noun(it.role())),
            None => "no man starts there".to_string(),
        },
        (FateKind::PromotedOn, _) => "only an officer has, and on his last rank".to_string(),
    };
    format!("it cannot be that {}: {fault}", said(fate))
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
    let said = |&it: &Fate| words::fate(it, SquareSet::EMPTY, diagram.board(), diagram.letters);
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
                Obstacle::Files => "the missing men are too few to bring the pawns to their files",
                Obstacle::Officers => "the pawns run short of victims or of promotions",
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
    format!("if {}, {sequel}", series(fates.iter().map(said), "and"))
}

fn lack_of_origins(diagram: Diagram, men: SquareSet, origins: SquareSet, case: &Case) -> String {
    let obstruction = match &case.evidence {
        Evidence::Origins(it) => since(diagram, it, ", which bars the way"),
        _ => String::new(),
    };
    match origins.len() {
        0 if men.intersects(Facts::so_far(diagram.problem).0.terrain.walls) => {
            format!("nobody is left to be {}, who never moved.", diagram.men(men))
        }
        0 => format!("{} cannot have got there{obstruction}.", diagram.men(men)),
        count if men.len() > MOST_NAMED => {
            format!("{} have only {count} starting squares left.", plural(men.len(), "man"))
        }
        _ => {
            let squares = series(english::squares(origins), "or");
            let all = if men.len() == 2 { "both" } else { "all" };
            format!("{} must {all} have started on {squares}{obstruction}.", diagram.men(men))
        }
    }
}
