//! The men who bar the routes of others from the initial array.

use itertools::Itertools;

use crate::retro::analysis::Facts;
use crate::retro::model::{Problem, array};
use crate::retro::words::Diagram;
use crate::retro::words::english::{framed, joined, series};
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

/// The usual effect of an obstruction.
pub const BARS: &str = ", which bars the way";

/// The men who stand in the way of others. None of them can be spared from the argument.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstruction {
    /// Those who never moved.
    pub unmoved: SquareSet,
    /// Pawns who made one move, each with the square that he left.
    pub barriers: Vec<(Square, Square)>,
    /// Men of the same side who need starting squares too.
    pub rivals: SquareSet,
}

impl Obstruction {
    /// Whether it names no man.
    pub fn is_empty(&self) -> bool {
        *self == Obstruction::default()
    }
}

/// The men whose colors it takes for a claim about `men` to hold.
pub(super) fn find(
    problem: &Problem,
    men: SquareSet,
    holds: impl Fn(&Problem) -> bool,
) -> Obstruction {
    let distance = |other| men.into_iter().map(|man| man.distance(other)).map(|(x, y)| x + y).min();
    let others = (problem.board.occupied() - problem.unknown - men).into_iter();
    let spare = |core: Problem, man| {
        let fewer =
            Problem { unknown: core.unknown.with(man), ..core.supposing(man, Color::White) };
        if holds(&fewer) { fewer } else { core }
    };
    let core = others.sorted_by_key(|&man| distance(man)).rev().fold(*problem, spare);
    let (facts, _) = Facts::so_far(&core);
    let (board, walls) = (&facts.board, facts.terrain.walls);
    let needed = board.occupied() - men;
    let Some((_, own)) = board.men_on(men).next() else { return Obstruction::default() };
    let barrier = |(pawn, man): (Square, Piece)| {
        let origin = facts.origins[pawn.index()].into_iter().exactly_one().ok()?;
        (array::rank(man.color(), Rank::Third).contains(pawn) && own.role() != Role::Pawn)
            .then_some((pawn, origin))
    };
    let barriers = board.men_on(needed & board.by_role(Role::Pawn)).filter_map(barrier);
    let barriers = barriers.collect_vec();
    let mobile = needed - walls - barriers.iter().map(|&(pawn, _)| pawn).collect();
    // Opposing officers who are free to move count only by their number, and then all do.
    let opponents = board.by_color(!own.color());
    let are_counted = (mobile - board.by_role(Role::Pawn)).intersects(opponents);
    let counted = if are_counted { opponents } else { SquareSet::EMPTY };
    Obstruction { unmoved: (needed & walls) - counted, barriers, rivals: mobile - opponents }
}

/// `: Pb7 never moved, and Ph3 came straight from h2` with its `effect`; or nothing.
pub fn since(diagram: Diagram, obstruction: &Obstruction, effect: &str) -> String {
    let Obstruction { unmoved, barriers, rivals } = obstruction;
    let barriers = barriers.iter().enumerate().map(|(index, &(pawn, origin))| {
        let verb = if index == 0 { " came straight" } else { "" };
        format!("{}{verb} from {origin}", diagram.man(pawn))
    });
    let fixed = [framed("", &diagram.men(*unmoved), " never moved"), series(barriers, "and")];
    let fixed = framed("", &joined(fixed, ", and "), effect);
    let rivals =
        framed("the starting squares that remain are needed for ", &diagram.men(*rivals), "");
    framed(": ", &joined([fixed, rivals], "; "), "")
}
