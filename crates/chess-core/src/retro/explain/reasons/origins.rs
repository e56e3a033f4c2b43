//! Men who have too few squares of the initial array to have come from.

use itertools::Itertools;

use super::history::blockers_in_words;
use super::obstruction::{self, BARS, Obstruction, since};
use super::{Case, Evidence};
use crate::retro::analysis::Facts;
use crate::retro::model::array::INITIAL;
use crate::retro::model::{Problem, Reason, array};
use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, agree, framed, noun, square_list};
use crate::{Color, Piece, Rank, Role, Square, SquareSet, attacks};

/// What bars the way of men who have too few origins, if that is the `reason` that `deduce` gives.
pub fn evidence(
    problem: &Problem,
    reason: &Reason,
    deduce: fn(&Problem) -> Result<Facts, Reason>,
) -> Evidence {
    let &Reason::Origins { men, origins, .. } = reason else { return Evidence::None };
    Evidence::Origins(obstruction::find(problem, men, |other| {
        matches!(deduce(other), Err(Reason::Origins { men: these, origins: those, .. })
            if (these, those) == (men, origins))
    }))
}

/// Where the man on `square` started, if he is original.
fn homes(square: Square, man: Piece) -> SquareSet {
    array::homes(man)
        & if man.role() == Role::Bishop { array::shade(square) } else { SquareSet::ALL }
}

/// `the rook from a1 or h1`: those of a man's kind who did not stay at home.
fn original(square: Square, man: Piece, obstruction: &Obstruction) -> String {
    match square_list(homes(square, man) - obstruction.unmoved, "or") {
        homes if homes.is_empty() => format!("an original {}", noun(man.role())),
        homes => format!("the {} from {homes}", noun(man.role())),
    }
}

/// That the man on `square` has no origin.
fn without_origin(
    diagram: Diagram,
    (square, man): (Square, Piece),
    mut obstruction: Obstruction,
) -> String {
    let (name, color) = (diagram.man(square), man.color());
    let pawns = diagram.men_of(color) & diagram.board().by_role(Role::Pawn);
    let (original, side) = (original(square, man, &obstruction), format!("{color:?}"));
    let all_pawns = format!("all 8 of {side}'s pawns are on the board");
    let barred = |obstruction: &Obstruction| since(diagram, obstruction, BARS);
    match man.role() {
        Role::King => {
            let since = since(diagram, &obstruction, &guard(diagram, square, color, &obstruction));
            format!("the {} king cannot have got to {square}{since}", adjective(color))
        }
        Role::Pawn => {
            name + " has no square left to have started on" + &since(diagram, &obstruction, "")
        }
        _ if diagram.problem.original().contains(square) => {
            let subject = match diagram.problem.givens.allow_other_promotions() {
                true => format!("being original, {name}"),
                false => format!("the given number of promotions leaves none for {name}, which"),
            };
            format!("{subject} would have to be {original}, but cannot be{}", barred(&obstruction))
        }
        _ if pawns.len() == 8 && diagram.problem.promoted().contains(square) => {
            format!("a pawn has promoted, but {all_pawns}")
        }
        _ if pawns.len() == 8 => {
            obstruction.rivals -= pawns;
            let barred = barred(&obstruction);
            format!(
                "{name} cannot be {original}{barred}. Nor was there a promotion, as {all_pawns}"
            )
        }
        role => {
            let claim = match diagram.problem.promoted().contains(square) {
                true => format!("no promoted {} can have reached {square}", noun(role)),
                false => format!("{name} can be neither {original} nor a promoted pawn"),
            };
            format!("{claim}{}{}", barred(&obstruction), last_step(diagram, man, &obstruction))
        }
    }
}

/// What the unmoved men do to a king on his way to `square`.
fn guard(diagram: Diagram, square: Square, color: Color, obstruction: &Obstruction) -> String {
    let pawns = obstruction.unmoved & diagram.board().by_piece(Role::Pawn.of(!color));
    let guarded: SquareSet = pawns.into_iter().flat_map(|it| attacks::pawn(!color, it)).collect();
    let rank = Rank::Third.relative_to(!color);
    if guarded == SquareSet::rank(rank) && square.rank().relative_to(!color) < Rank::Third {
        format!(", which keeps all of rank {rank} guarded")
    } else {
        ", which blocks or guards every way".to_string()
    }
}

/// How a king who never moved keeps a pawn from becoming this `man` beside him.
fn last_step(diagram: Diagram, man: Piece, obstruction: &Obstruction) -> String {
    let king = obstruction.unmoved & diagram.board().by_piece(Role::King.of(!man.color()));
    king.first().map_or(String::new(), |square| {
        let squares = diagram.pawn_checks(king);
        let in_front = SquareSet::file(square.file()) & attacks::king(square);
        let officer = match man.role() {
            Role::Rook | Role::Queen if !obstruction.unmoved.intersects(in_front) => {
                format!(", or a new {} beside the king,", noun(man.role()))
            }
            _ => String::new(),
        };
        let king = diagram.men(king);
        format!(" (a pawn on {squares}{officer} would have checked {king}, and been taken)")
    })
}

/// One of some `men` with too few `origins` who fails on his own.
pub(super) fn culprit(
    diagram: Diagram,
    men: SquareSet,
    origins: SquareSet,
) -> Option<(Square, Piece)> {
    let (first, man) = diagram.board().men_on(men).next()?;
    let pawns = diagram.board().by_role(Role::Pawn);
    let is_of_pawns = (origins - INITIAL.by_role(Role::Pawn)).is_empty();
    let has_all = (diagram.men_of(man.color()) & pawns).len() == 8;
    let officer = diagram.board().men_on(men - pawns).next().filter(|_| is_of_pawns && has_all);
    if origins.is_empty() { Some((first, man)) } else { officer }
}

/// That the `men` of a case have too few `origins`, with little of why.
pub(super) fn in_brief(
    diagram: Diagram,
    men: SquareSet,
    origins: SquareSet,
    case: &Case,
) -> String {
    let Some((square, man)) = culprit(diagram, men, origins) else {
        return told(diagram, men, origins, &Case::new(case.supposed, case.reason.clone()));
    };
    let Obstruction { unmoved, barriers, .. } = case.obstruction();
    let walls = unmoved | barriers.into_iter().map(|it| it.0).collect();
    let past = framed(" past ", &blockers_in_words(diagram, walls), "");
    let (color, role) = (adjective(man.color()), noun(man.role()));
    if man.role() != Role::Bishop {
        return format!("the {color} {role} cannot have got to {square}{past}");
    }
    let home = square_list(homes(square, man), "or");
    format!("the bishop on {square} cannot have come from {home}{past}, nor from a promotion")
}

/// That these `men` have only these `origins`, which are too few.
pub(super) fn told(diagram: Diagram, men: SquareSet, origins: SquareSet, case: &Case) -> String {
    let Some((first, man)) = diagram.board().men_on(men).next() else { return String::new() };
    let obstruction = case.obstruction();
    if let Some(culprit) = culprit(diagram, men, origins) {
        return without_origin(diagram, culprit, obstruction);
    }
    let pawns = diagram.board().by_role(Role::Pawn);
    let is_of_pawns = (origins - INITIAL.by_role(Role::Pawn)).is_empty();
    let (names, squares) = (diagram.men(men), square_list(origins, "or"));
    let is_surplus =
        origins == homes(first, man) && (men - diagram.board().by_piece(man)).is_empty();
    if is_surplus && !men.intersects(diagram.problem.original() | pawns) {
        let count = men.len() - origins.len();
        return format!(
            "at least {count} of {names} must be promoted, but no promoted {} can have got there{}{}",
            noun(man.role()),
            since(diagram, &obstruction, BARS),
            last_step(diagram, man, &obstruction),
        );
    }
    let all = if men.len() == 2 { "both" } else { "all" };
    let effect = match diagram.board().men_on(men).map(|(_, man)| man.role()).all_equal_value() {
        Ok(Role::Pawn) => String::new(),
        Ok(role) => format!(", which lets no other {} get there", noun(role)),
        Err(_) => ", which bars other ways".to_string(),
    };
    let given =
        if (men - diagram.problem.original()).is_empty() { ", being original," } else { "" };
    let since = since(diagram, &obstruction, &effect);
    let promoted = match men - pawns {
        officers if is_of_pawns && !officers.is_empty() => {
            format!(", {} as {}", diagram.men(officers), agree(officers, "a pawn", "pawns"))
        }
        officers if !officers.is_empty() && origins.intersects(INITIAL.by_role(Role::Pawn)) => {
            ", the promoted ones as pawns".to_string()
        }
        _ => String::new(),
    };
    format!("{names}{given} would {all} have had to start on {squares}{promoted}{since}")
}
