//! Who must be promoted, and where; and a given number of promotions that does not fit.

use itertools::Itertools;

use super::Evidence;
use super::material::kinds;
use super::obstruction::{self, Obstruction, since};
use crate::retro::analysis::{Facts, OfficerKind, OriginCosts};
use crate::retro::model::{Problem, Reason, array};
use crate::retro::refute;
use crate::retro::words::english::{self, are, framed, plural, series, square_list};
use crate::retro::words::{Diagram, by_color};
use crate::{Color, Piece, Rank, Role, Square, SquareSet};

/// Some of a side's officers of one kind were pawns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PromotedMen {
    /// The officers.
    pub men: SquareSet,
    /// How many of them, at least.
    pub count: usize,
    /// Where they can have promoted.
    pub squares: SquareSet,
    /// The other king, if he never moved. They cannot have checked him from close by.
    pub king: Option<Square>,
    /// What keeps them from being original. It is empty if their number or a given does.
    pub obstruction: Obstruction,
}

pub fn evidence(problem: &Problem) -> Evidence {
    let facts = refute::count(problem).and_then(|()| Facts::deduce(problem));
    facts.map_or(Evidence::None, |facts| Evidence::Promotions(find(problem, &facts)))
}

/// The officers of each side and kind among whom some must be promoted.
pub fn find(problem: &Problem, facts: &Facts) -> Vec<PromotedMen> {
    let of_kind = |(color, kind): (Color, OfficerKind)| {
        let mut men = kind.on(&facts.board) & facts.board.by_color(color);
        let count = Some(facts.promoted_among(color, men)).filter(|&count| count > 0)?;
        let squares = |men: SquareSet| {
            let births: SquareSet = facts.officers(color, men).flatten().collect();
            let costs =
                |square| OriginCosts::of_promotion(&facts.terrain, color, SquareSet::of(square));
            let births = (births & array::rank(color, Rank::Eighth)).into_iter();
            births.filter(|&square| costs(square) != OriginCosts::NONE).collect()
        };
        let king = facts.board.king(!color).filter(|&it| facts.terrain.walls.contains(it));
        let told = |men, obstruction| {
            Some(PromotedMen { men, count, squares: squares(men), king, obstruction })
        };
        if men.len() == kind.at_start + count {
            return told(men, Obstruction::default());
        }
        // Those who have a home to spare, or one of their own, are no part of it.
        for man in men {
            if facts.promoted_among(color, men.without(man)) == count {
                men = men.without(man);
            }
        }
        let holds = |other: &Problem| {
            let (facts, finding) = Facts::so_far(other);
            !matches!(finding, Err(Reason::Origins { .. }))
                && facts.promoted_among(color, men) == count
        };
        told(men, obstruction::find(problem, men, holds))
    };
    Color::ALL.into_iter().cartesian_product(OfficerKind::ALL).filter_map(of_kind).collect()
}

/// Clauses on the officers who must be promoted: `White's 3 rooks need 1 promotion`, `Rh3 is
/// promoted: Ke1 and Pb2 never moved, which bars the way from home`.
pub fn needed(diagram: Diagram, all: &[PromotedMen]) -> Vec<String> {
    let (by_number, others): (Vec<&PromotedMen>, Vec<&PromotedMen>) =
        all.iter().partition(|it| it.obstruction.is_empty() && it.count < it.men.len());
    let surplus = |color: Color| {
        let own = by_number.iter().filter(|it| it.men.intersects(diagram.men_of(color)));
        let officers =
            series(kinds(diagram, own.clone().flat_map(|it| it.men).collect(), false), "and");
        let count = own.map(|it| it.count).sum();
        (count > 0).then(|| format!("{color:?}'s {officers} need {}", plural(count, "promotion")))
    };
    let other = |own @ PromotedMen { men, count, obstruction, .. }: &PromotedMen| {
        let (names, verb) = (diagram.men(*men), if *count == 1 { "is" } else { "are" });
        let some =
            if *count == men.len() { String::new() } else { format!("at least {count} of ") };
        let since = since(diagram, obstruction, ", which bars the way from home");
        let place = is_narrow(own).then(|| only_on(diagram, own));
        format!("{some}{names} {verb} promoted{since}{}", place.unwrap_or_default())
    };
    Color::ALL.into_iter().filter_map(surplus).chain(others.into_iter().map(other)).collect()
}

/// A further sentence on the few squares where a man can have promoted.
fn only_on(diagram: Diagram, PromotedMen { squares, king, .. }: &PromotedMen) -> String {
    let has_stepped = |(square, man): (Square, Piece)| {
        man.role() == Role::Pawn && square.rank() == Rank::Third.relative_to(man.color())
    };
    let pawns = match diagram.board().men_on(SquareSet::ALL).any(has_stepped) {
        true => " or pawns who moved just once",
        false => "",
    };
    let check = king.map(SquareSet::of).map(|king| {
        let (name, squares) = (diagram.men(king), diagram.pawn_checks(king));
        format!(", or means a check to {name} (as from {squares})")
    });
    format!(
        ". The promotion was on {}: any other way is barred by men who never moved{pawns}{}",
        square_list(*squares, "or"),
        check.unwrap_or_default()
    )
}

/// Whether [`needed`] names the squares.
fn is_narrow(promoted: &PromotedMen) -> bool {
    // A bishop has four squares in any case.
    promoted.men.len() == 1 && (1..4).contains(&promoted.squares.len())
}

/// Clauses on who was promoted, and where that cannot have been.
pub fn with_squares(diagram: Diagram, promoted: &[PromotedMen]) -> Vec<String> {
    needed(diagram, promoted).into_iter().chain(closed(diagram, promoted)).collect()
}

/// A clause on the squares where nobody promoted, unless those that remain are named.
fn closed(diagram: Diagram, promoted: &[PromotedMen]) -> Option<String> {
    let officers = promoted.iter().flat_map(|it| it.men).collect();
    let ranks =
        by_color(diagram.board(), officers).flat_map(|(_, color)| array::rank(color, Rank::Eighth));
    let closed = diagram.problem.rooted() & ranks.collect();
    (!closed.is_empty() && !promoted.iter().all(is_narrow)).then(|| {
        let squares = english::agree(closed, "that square", "those squares");
        let check = framed(
            ", nor by way of ",
            &diagram.pawn_checks(closed),
            ", where he would have given check",
        );
        format!("{} never moved, so no pawn promoted on {squares}{check}", diagram.men(closed))
    })
}

/// That the `given` number of promotions is below the `least` or above the `most`.
pub(super) fn told(
    diagram: Diagram,
    (given, least, most): (usize, usize, usize),
    promoted: &[PromotedMen],
) -> String {
    if given < least {
        let count = format!("the game had at least {}, not {given}", plural(least, "promotion"));
        return english::sentences([count].into_iter().chain(needed(diagram, promoted)));
    }
    let pawns = diagram.board().by_role(Role::Pawn).len();
    let limit = if most + pawns >= 16 {
        format!("{} on the board", are(pawns, "pawn"))
    } else {
        let lost = 32usize.saturating_sub(diagram.board().occupied().len());
        are(lost, "man") + " missing, and a pawn gets past his opposite only after a capture"
    };
    let most = if most == 0 { "none".to_string() } else { format!("at most {most}") };
    format!("{limit}, so {most} can have promoted, not {given}.")
}
