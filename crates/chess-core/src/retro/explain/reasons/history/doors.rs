//! Officers who cannot get past the pawns in time, in whatever order those move.

use super::HistoryFailure;
use super::nearest_try::{self, Remedy};
use crate::retro::model::array::INITIAL;
use crate::retro::words::Diagram;
use crate::retro::words::english::{self, adjective, agree, noun, series, square_list};
use crate::{Color, Piece, Role, Square, SquareSet};

/// That in no history all men get past the pawns in time. In the one that comes nearest, a `side` has
/// this `shortage`. The text has a space in front.
pub fn told(
    diagram: Diagram,
    side: Color,
    shortage: Latecomers,
    failure: &HistoryFailure,
) -> String {
    let obstacle = "The order of the pawns' moves decides which officers get past them.";
    // Victims who come too late are easier to check than a remedy.
    let are_victims = !shortage.1.is_empty();
    match failure {
        HistoryFailure::NearMiss(it)
            if !are_victims || matches!(it.remedy, Remedy::Elsewhere { .. }) =>
        {
            format!(" {obstacle} {}", nearest_try::told(diagram, it))
        }
        _ => format!(
            " {obstacle} In the best order, {}. A search shows that every other \
             order fails too.",
            lack(diagram, side, shortage),
        ),
    }
}

/// Some men, the squares of some victims, and the origins that they all have.
type Latecomers = (SquareSet, SquareSet, SquareSet);

pub fn lack(diagram: Diagram, side: Color, (men, victims, origins): Latecomers) -> String {
    let taken = (!victims.is_empty()).then(|| {
        let squares = square_list(victims, "and");
        format!("the {} {} on {squares}", adjective(side), agree(victims, "victim", "victims"))
    });
    let who = series(english::names(diagram.board(), men, diagram.letters).chain(taken), "and");
    if origins.is_empty() {
        return format!("{who} cannot have got there in time");
    }
    let from = |(home, man): (Square, Piece)| match man.role() {
        Role::Pawn => format!("{side:?}'s promoted {}-pawn", home.file()),
        role => format!("the {} from {home}", noun(role)),
    };
    let (few, verb) =
        (series(INITIAL.men_on(origins).map(from), "and"), agree(origins, "gets", "get"));
    let has_all_pawns = diagram.board().by_piece(Role::Pawn.of(side)).len() == 8;
    let are_pawns_named = origins.intersects(INITIAL.by_role(Role::Pawn));
    let nor = if has_all_pawns || are_pawns_named { "" } else { ", and no promoted pawn" };
    format!("there are too few men for {who}: only {few} {verb} there in time{nor}")
}
