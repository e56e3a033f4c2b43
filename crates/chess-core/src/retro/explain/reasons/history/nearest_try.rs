//! The way of the pawns that comes nearest to working, and what it lacks.

use itertools::Itertools;

use crate::retro::words::Diagram;
use crate::retro::words::english::{adjective, plural, series, shade, times};
use crate::{Color, File, Square, SquareSet};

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
    /// Promoted men who may come from any square, such as a bishop from one of the other color.
    PromotionSquares,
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
                "But the missing bishop from {home} cannot be a victim there: he was taken on a {shade} \
                 square that he could reach."
            )
        }
        Remedy::Elsewhere { man, behind, .. } => format!(
            "But then {} cannot have got there before {} had shut the way.",
            diagram.man(man),
            diagram.men(behind)
        ),
        Remedy::PromotionSquares => {
            "But the promoted men on the board cannot have come from there.".to_string()
        }
    };
    format!(
        "The nearest try: {}. {flaw} A search shows that every other way fails too.",
        way(routes)
    )
}

pub fn in_brief(diagram: Diagram, remedy: Remedy) -> String {
    match remedy {
        Remedy::Victim(color) => format!("a {} victim is lacking", adjective(color)),
        Remedy::Bishop(home) => format!("the bishop from {home} cannot be a victim"),
        Remedy::Elsewhere { man, behind } => {
            format!("{} cannot have got past {} in time", diagram.man(man), diagram.men(behind))
        }
        Remedy::PromotionSquares => "a promotion is on the wrong square".to_string(),
    }
}

/// `White plays axb6, and promotes on b8; Black's b-pawn is among the victims`.
fn way(routes: &[PawnRoute]) -> String {
    const MOST_GONE: usize = 3;
    let of_side = |color: Color| {
        let own = || routes.iter().filter(|it| it.color == color);
        let captures = own().filter(|it| !it.captures.is_empty());
        let squares = own().filter_map(|it| it.promotion).map(|it| it.to_string()).sorted();
        let squares = squares.dedup_with_count().map(|(count, square)| match count {
            1 => format!("on {square}"),
            _ => format!("{} on {square}", times(count)),
        });
        let deeds =
            [("plays", series(captures.map(takings), "and")), ("promotes", series(squares, "and"))];
        let deeds = deeds.into_iter().filter(|(_, list)| !list.is_empty());
        let deeds = deeds.map(|(verb, list)| format!("{verb} {list}")).join(", and ");
        (!deeds.is_empty()).then(|| format!("{color:?} {deeds}"))
    };
    let victims = routes.iter().filter(|it| it.is_victim).collect_vec();
    let taken = (1..=MOST_GONE).contains(&victims.len()).then(|| {
        let verb = if victims.len() == 1 { "is" } else { "are" };
        format!("{} {verb} among the victims", names(&victims))
    });
    Color::ALL.into_iter().filter_map(of_side).chain(taken).join("; ")
}

/// `hxg4 (then gxf8)`.
fn takings(pawn: &PawnRoute) -> String {
    let files = [pawn.file].into_iter().chain(pawn.captures.iter().map(|it| it.file()));
    let mut moves = files.zip(&pawn.captures).map(|(file, square)| format!("{file}x{square}"));
    match (moves.next().unwrap_or_default(), moves.join(", ")) {
        (only, later) if later.is_empty() => only,
        (first, later) => format!("{first} (then {later})"),
    }
}

fn names(pawns: &[&PawnRoute]) -> String {
    series(pawns.iter().map(|it| format!("{:?}'s {}-pawn", it.color, it.file)), "and")
}

/// That the other side's captures need one more of this side's men than there is to be had.
fn want_of_victims(diagram: Diagram, color: Color, routes: &[PawnRoute]) -> String {
    let takers = routes.iter().filter(|it| it.color != color);
    let captures: usize = takers.map(|it| it.captures.len()).sum();
    let lost = 16 - diagram.men_of(color).len();
    let idle = routes.iter().filter(|it| it.color == color && it.is_lost && !it.is_victim);
    let lack = match idle.collect_vec() {
        _ if captures > lost => {
            format!(
                "{color:?} has lost {}{}",
                if lost > 0 { "only " } else { "" },
                plural(lost, "man")
            )
        }
        idle if idle.is_empty() => {
            format!("not enough of {color:?}'s missing men can have come to those captures")
        }
        idle => format!("{} cannot have come to any of those captures", names(&idle)),
    };
    let victims = plural(captures, &format!("{} victim", adjective(color)));
    format!("That takes {victims}, but {lack}.")
}
