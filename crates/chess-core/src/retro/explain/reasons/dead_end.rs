//! Retro-play that comes to a dead end, told by its main line.

use itertools::Itertools;

use super::{Case, Evidence, Try};
use crate::retro::explain::{FEW, routes};
use crate::retro::model::{EnPassant, Node, Reason};
use crate::retro::words::Diagram;
use crate::retro::words::english::framed;
use crate::{Color, Move, Role};

/// The side with the fewest moves to take back, if those are few and the main try bears that out.
pub fn tempi(node: Node, tries: &[Try]) -> Option<(Color, Vec<Move>)> {
    let other = Node { turn: node.mover(), en_passant: EnPassant::Unknown, ..node };
    let tempi =
        [node, other].map(|it| (it.mover(), it.predecessors().map(|(mv, _)| mv).collect_vec()));
    let count = |(_, moves): &(Color, Vec<Move>)| routes(moves.iter().copied());
    let fewest = tempi.into_iter().filter(|it| (1..=FEW).contains(&count(it))).min_by_key(count);
    fewest.filter(|(side, moves)| tries.last().is_none_or(|main| runs_dry(*side, moves, main)))
}

/// Whether the `main` try ends because a `side` has only these `moves`.
fn runs_dry(side: Color, moves: &[Move], main: &Try) -> bool {
    match main.end.reason {
        Reason::NoLastMove { mover, checkers, .. } => mover == side && checkers.is_empty(),
        Reason::Retraction { mover, .. } | Reason::Tempo { mover, .. } => mover == side,
        _ => main.moves.len() > 2 && main.moves.last().is_some_and(|mv| moves.contains(mv)),
    }
}

/// That no retro-play from a position in which `mover` has just moved gets anywhere.
pub(super) fn told(diagram: Diagram, mover: Color, case: &Case) -> String {
    let tries = match case.tries().len() {
        0 => "",
        1 => " The main try:",
        _ => " The main tries:",
    };
    let Evidence::DeadEnd { tempi: Some((side, moves)), .. } = &case.evidence else {
        return format!(
            "whatever {mover:?} takes back, the retro-play comes to a dead end, as a search shows.{tries}"
        );
    };
    let routes = diagram.routes(moves, "or");
    let officers = diagram.men_of(*side) - diagram.board().by_role(Role::Pawn);
    let locked = diagram.men(officers - moves.iter().map(|mv| mv.to()).collect());
    let locked = framed("", &locked, " cannot go back, and ");
    format!(
        "{side:?} is short of tempi: as the men stand, {locked}he has only {routes} to take back until more men are released. \
         A search shows that whatever is taken back, the retro-play comes to a dead end before both \
         sides are free.{tries}"
    )
}
