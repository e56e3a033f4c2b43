//! Officers who cannot get past the pawns in time, in whatever order those move.

use super::HistoryFailure;
use super::nearest_try::{self, Remedy};
use crate::retro::model::array::INITIAL;
use crate::retro::words::Scene;
use crate::retro::words::english::{self, adjective, agree, noun, series};
use crate::{Color, Piece, Role, Square, SquareSet};

/// That in no history all men get past the pawns in time. In the one that comes nearest, a `side` has
/// this `shortage`. The text has a space in front.
pub fn told(
    scene: Scene,
    side: Color,
    shortage: Latecomers,
    failure: &HistoryFailure,
    need: &str,
) -> String {
    let obstacle =
        "The order of the pawns' moves matters, as they let the officers out and shut them in.";
    // Victims who come too late are easier to check than a remedy.
    let are_victims = without_survivors(scene, shortage).0.is_empty();
    match failure {
        HistoryFailure::NearMiss(it)
            if !are_victims || matches!(it.remedy, Remedy::Elsewhere { .. }) =>
        {
            format!(" {obstacle} {}", nearest_try::told(scene, it))
        }
        _ => format!(
            "{need} {obstacle} In the order that comes nearest, {}. A search shows that every other \
             order fails too.",
            lack(scene, side, shortage),
        ),
    }
}

/// Some men, the squares of some victims, and the origins that they all have.
type Latecomers = (SquareSet, SquareSet, SquareSet);

/// The men and origins, but for the kinds that are all on the board and so no victims.
fn without_survivors(
    scene: Scene,
    (mut men, victims, mut origins): Latecomers,
) -> (SquareSet, SquareSet) {
    for role in Role::OFFICERS.into_iter().filter(|_| !victims.is_empty()) {
        let own = men & scene.board().by_role(role);
        let homes = origins & INITIAL.by_role(role);
        if own.len() == homes.len() {
            (men, origins) = (men - own, origins - homes);
        }
    }
    (men, origins)
}

fn lack(scene: Scene, side: Color, shortage @ (all, victims, _): Latecomers) -> String {
    let color = adjective(side);
    let (men, origins) = without_survivors(scene, shortage);
    let from = |(home, man): (Square, Piece)| match man.role() {
        Role::Pawn => format!("{side:?}'s promoted {}-pawn", home.file()),
        role => format!("the {} from {home}", noun(role)),
    };
    let few = series(INITIAL.men_on(origins).map(from), "and");
    let (squares, verb) = (series(english::squares(victims), "and"), agree(origins, "gets", "get"));
    let pawns = scene.board().by_piece(Role::Pawn.of(side));
    let has_no_pawn = pawns.len() < 8 && !origins.intersects(INITIAL.by_role(Role::Pawn));
    let nor = if has_no_pawn { ", and no promoted pawn can stand in" } else { "" };
    let taken = (!victims.is_empty())
        .then(|| format!("the {color} {} taken on {squares}", agree(victims, "man", "men")));
    let who = series(english::names(scene.board(), men, scene.letters).chain(taken), "and");
    match (men.is_empty(), origins.is_empty()) {
        (true, true) if all.is_empty() => {
            format!("no {color} officer gets out in time to be taken on {squares}{nor}")
        }
        (true, true) => format!(
            "the only {color} officers who get out in time to be taken on {squares} are still on the \
             board ({}){nor}",
            scene.men(all)
        ),
        (false, true) => format!("{who} cannot have got there in time"),
        (true, false) => {
            format!("only {few} {verb} out in time{nor}: too few for the captures on {squares}")
        }
        (false, false) if victims.is_empty() && has_no_pawn => {
            let all = if men.len() == 2 { "both" } else { "all" };
            format!("{who} cannot {all} be {few}, and no promoted pawn gets through in time")
        }
        (false, false) => format!("only {few} {verb} out in time{nor}: too few to be {who}"),
    }
}
