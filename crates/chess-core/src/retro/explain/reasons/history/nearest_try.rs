//! The way of the pawns that comes nearest to working, and what it lacks.

use itertools::Itertools;

use super::absences::pawns;
use crate::retro::model::array;
use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, agree, framed, joined, plural, series, shade};
use crate::{Color, File, Rank, Square, SquareSet};

/// A history of the pawns that the position just fails to allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// What it takes.
    pub remedy: Remedy,
    /// Those of all sixteen pawns.
    pub routes: Vec<PawnRoute>,
}

/// What the pawns lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// One more missing officer of this side.
    Victim(Color),
    /// Another missing officer, in place of the bishop from this square.
    Bishop(Square),
    /// An officer who stands in the open.
    #[non_exhaustive]
    Elsewhere {
        /// Where he really stands.
        man: Square,
        /// The pawns on their third rank who shut him off there.
        behind: SquareSet,
    },
}

/// Where one pawn went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PawnRoute {
    /// His side.
    pub color: Color,
    /// Where he started.
    pub file: File,
    /// Where he captured, in order. Other ranks may do as well.
    pub captures: Vec<Square>,
    /// Where he promoted, if he did.
    pub promotion: Option<Square>,
    /// Whether he was taken as a pawn.
    pub is_lost: bool,
    /// Whether it was a pawn who took him then.
    pub is_victim: bool,
}

pub fn told(diagram: Diagram, NearMiss { remedy, routes, .. }: &NearMiss) -> String {
    let flaw = match *remedy {
        Remedy::Victim(color) => want_of_victims(diagram, color, routes),
        Remedy::Bishop(home) => {
            let shade = shade(home.is_light());
            format!(
                "But the missing bishop from {home} cannot be a victim there, being bound to the \
                 {shade} squares within its reach."
            )
        }
        Remedy::Elsewhere { man, behind, .. } => format!(
            "But then {} cannot have got there before {} had shut the way.",
            diagram.man(man),
            diagram.men(behind)
        ),
    };
    format!(
        "The nearest try: {}. {flaw} A search shows that every other way fails too.",
        way(routes)
    )
}

pub fn in_brief(diagram: Diagram, remedy: Remedy) -> String {
    match remedy {
        Remedy::Victim(color) => format!("{:?}'s pawns lack one victim", !color),
        Remedy::Bishop(home) => format!("the bishop from {home} cannot be a victim"),
        Remedy::Elsewhere { man, behind } => {
            format!("{} cannot have got past {} in time", diagram.man(man), diagram.men(behind))
        }
    }
}

/// `White's a-pawn captures on b6 to promote on b8, and his h-pawn captures on g3`, then Black's.
fn way(routes: &[PawnRoute]) -> String {
    const MOST_GONE: usize = 3;
    let of_side = |color: Color| {
        let own = routes.iter().filter(|it| it.color == color);
        let mut own = own.filter_map(|it| Some(format!("{}-pawn {}", it.file, deeds(it)?)));
        framed(&format!("{color:?}'s "), &own.join(", and his "), "")
    };
    let victims = origins(routes.iter().filter(|it| it.is_victim));
    let taken = (1..=MOST_GONE).contains(&victims.len()).then(|| {
        format!("{} {} among the victims", pawns(victims, "and"), agree(victims, "is", "are"))
    });
    joined(Color::ALL.map(of_side).into_iter().chain(taken), "; ")
}

fn deeds(PawnRoute { captures, promotion, .. }: &PawnRoute) -> Option<String> {
    let squares = series(captures.iter().map(Square::to_string), "and");
    Some(match *promotion {
        None if captures.is_empty() => return None,
        None => format!("captures on {squares}"),
        Some(square) if captures.is_empty() => format!("promotes on {square}"),
        Some(square) if captures.contains(&square) => format!("captures on {squares}, promoting"),
        Some(square) => format!("captures on {squares} to promote on {square}"),
    })
}

fn origins<'a>(pawns: impl Iterator<Item = &'a PawnRoute>) -> SquareSet {
    pawns.map(|it| array::square(it.color, it.file, Rank::Second)).collect()
}

/// That the other side's captures need one more of this side's men than there is to be had.
fn want_of_victims(diagram: Diagram, color: Color, routes: &[PawnRoute]) -> String {
    let takers = routes.iter().filter(|it| it.color != color);
    let captures: usize = takers.map(|it| it.captures.len()).sum();
    let lost = 16 - diagram.men_of(color).len();
    let idle = routes.iter().filter(|it| it.color == color && it.is_lost && !it.is_victim);
    let lack = match origins(idle) {
        _ if lost == 0 => format!("{color:?} has lost no man"),
        _ if captures > lost => format!("{color:?} has lost only {}", plural(lost, "man")),
        idle if idle.is_empty() => {
            format!("not enough of {color:?}'s missing men can have come to those captures")
        }
        idle => format!("{} cannot have come to any of those captures", pawns(idle, "and")),
    };
    let victims = plural(captures, &format!("{} victim", adjective(color)));
    format!("That takes {victims}, but {lack}.")
}
