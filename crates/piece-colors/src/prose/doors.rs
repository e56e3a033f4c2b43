//! Officers who cannot get past the pawns in time, in whatever order those move.

use chess_core::retro::{Details, NearMiss, Remedy};
use chess_core::{Board, Color, Piece, Role, Square, SquareSet};

use super::near_miss;
use super::scene::Scene;
use super::searches::{need, stock};
use super::words::{self, adjective, agree, noun, series};

/// That in no history all men get past the pawns in time. In the one that comes nearest, some `men`
/// of a `side` and its `victims` on some squares have only these `origins`.
pub fn told(
    scene: Scene,
    side: Color,
    (men, victims, origins): (SquareSet, SquareSet, SquareSet),
    details: &Details,
) -> String {
    let (stock, shortage) = (stock(scene, SquareSet::EMPTY, details), (men, victims, origins));
    let obstacle =
        "The order of the pawns' moves matters, as they let the officers out and shut them in.";
    let is_plain = |it: &&NearMiss| {
        // Victims who come too late are easier to check than a remedy.
        matches!(it.remedy, Remedy::Elsewhere { .. })
            || !without_survivors(scene, shortage).0.is_empty()
    };
    if let Some(near_miss) = details.near_miss.as_ref().filter(is_plain) {
        return format!("{stock} {obstacle} {}", near_miss::told(scene, near_miss));
    }
    format!(
        "{stock}{} {obstacle} In the order that comes nearest, {}. A search shows that every other \
         order fails too.",
        need(scene, details),
        lack(scene, side, shortage),
    )
}

/// Some men, the squares of some victims, and the origins that they all have.
type Shortage = (SquareSet, SquareSet, SquareSet);

/// The men and origins, but for the kinds that are all on the board and so no victims.
fn without_survivors(
    scene: Scene,
    (mut men, victims, mut origins): Shortage,
) -> (SquareSet, SquareSet) {
    for role in Role::OFFICERS.into_iter().filter(|_| !victims.is_empty()) {
        let own = men & scene.board().by_role(role);
        let homes = origins & Board::initial().by_role(role);
        if own.len() == homes.len() {
            (men, origins) = (men - own, origins - homes);
        }
    }
    (men, origins)
}

fn lack(scene: Scene, side: Color, shortage @ (all, victims, _): Shortage) -> String {
    let (initial, color) = (Board::initial(), adjective(side));
    let (men, origins) = without_survivors(scene, shortage);
    let from = |(home, man): (Square, Piece)| match man.role() {
        Role::Pawn => format!("{side:?}'s promoted {}-pawn", home.file()),
        role => format!("the {} from {home}", noun(role)),
    };
    let few = series(initial.men_on(origins).map(from), "and");
    let (squares, verb) = (series(words::squares(victims), "and"), agree(origins, "gets", "get"));
    let pawns = scene.board().by_piece(Role::Pawn.of(side));
    let has_no_pawn = pawns.len() < 8 && !origins.intersects(initial.by_role(Role::Pawn));
    let nor = if has_no_pawn { ", and no promoted pawn can stand in" } else { "" };
    let taken = (!victims.is_empty())
        .then(|| format!("the {color} {} taken on {squares}", agree(victims, "man", "men")));
    let who = series(words::names(scene.board(), men, scene.letters).chain(taken), "and");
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
