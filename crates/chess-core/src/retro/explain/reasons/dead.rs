//! A position that is dead, or alive.

use itertools::Itertools;

use crate::retro::model::{Dead, Death, EnPassant, Problem};
use crate::retro::words::english::{framed, plural, series};
use crate::retro::words::{Diagram, groups, may_castle, moves};
use crate::{Color, Move, SquareSet};

/// That the position of a case is dead. If it `has_rights` that might keep it alive, their cases follow.
pub(super) fn told(diagram: Diagram, death: &Death, has_rights: bool) -> String {
    let lost = framed(" (", &may_castle(diagram.problem.lost_rights(), "may not"), ")");
    let why = why_dead(diagram, death);
    match has_rights {
        false => format!("the position is dead{lost}: {why}."),
        true => format!(
            "the position is dead{lost}, unless a castling or a capture en passant is open. \
             Without one, {why}. But no game leaves one that helps:"
        ),
    }
}

/// An opening for the position with more rights than the `dead` one has.
pub(super) fn supposing_rights(dead: &Problem, alive: &Problem) -> String {
    format!("Suppose that {}. In that case, ", series(more_rights(dead, alive), "and that"))
}

/// What it takes to be as dead or alive as is given, as an opening.
pub(super) fn narrowing(given: &Problem, narrowed: &Problem) -> String {
    let state = if given.dead() == Some(Dead::Yes) { "dead" } else { "alive" };
    let lost = may_castle(narrowed.lost_rights() - given.lost_rights(), "may not");
    let is_new =
        narrowed.en_passant() == EnPassant::NoCapture && given.en_passant() == EnPassant::Unknown;
    let no_capture = is_new.then(|| "the last move allows no capture en passant".to_string());
    let needs = more_rights(given, narrowed).chain(Some(lost).filter(|it| !it.is_empty()));
    let needs = series(needs.chain(no_capture), "and");
    format!("the position is {state} only if {needs}. In that case, ")
}

fn more_rights(before: &Problem, after: &Problem) -> impl Iterator<Item = String> {
    let double_step = match after.en_passant() {
        EnPassant::DoubleStep(skipped) if before.en_passant() == EnPassant::Unknown => {
            Some(format!("the last move was {}", moves::double_steps(SquareSet::of(skipped))))
        }
        _ => None,
    };
    let held = may_castle(after.held_rights() - before.held_rights(), "may");
    [held].into_iter().filter(|it| !it.is_empty()).chain(double_step)
}

/// That these moves lead to a mate.
pub(super) fn alive(diagram: Diagram, line: &[Move]) -> String {
    match line.iter().map(|&mv| moves::written(mv, diagram.letters)).join(", ") {
        line if line.is_empty() => {
            "the position is a checkmate, which counts as alive.".to_string()
        }
        line => format!("the position is alive, as it can go on to a mate: {line}."),
    }
}

/// Why no mate can follow.
pub fn why_dead(diagram: Diagram, death: &Death) -> String {
    let turn = diagram.problem.turn();
    match (death, turn) {
        (Death::Stalemate, Some(turn)) => format!("{turn:?} is stalemated"),
        (Death::Material, _) => "neither side has the men to mate".to_string(),
        (&Death::Blockade { walls, .. }, _) if !walls.is_empty() => format!(
            "{} can never move or be captured, no pawn can promote, and where the other men can go \
             they form no mate",
            diagram.men(walls)
        ),
        (Death::Blockade { .. }, _) => {
            "no pawn can promote, and where the men can go they form no mate".to_string()
        }
        (Death::Play(play), Some(turn)) => every_move(diagram, turn, play),
        (&Death::Search { positions, .. }, _) => {
            format!("a search of {} shows that no mate can follow", plural(positions, "position"))
        }
        _ => "whoever is to move, no mate can follow".to_string(),
    }
}

fn every_move(diagram: Diagram, turn: Color, play: &[(Move, Death)]) -> String {
    let effect = |death: &Death| match death {
        Death::Stalemate => "stalemates".to_string(),
        Death::Material => "leaves too few men to mate".to_string(),
        Death::Play(play) => format!("leads nowhere (then {})", every_move(diagram, !turn, play)),
        _ => "leaves the pawns locked and no mate within reach".to_string(),
    };
    let told = |own: Vec<&(Move, Death)>| {
        (
            own.iter().map(|it| moves::written(it.0, diagram.letters)).collect_vec(),
            effect(&own[0].1),
        )
    };
    let groups = groups(play, |it| effect(&it.1)).map(told);
    match &groups.sorted_by_key(|(names, _)| names.len()).collect_vec()[..] {
        [(names, effect)] if names.len() == 1 => {
            format!("{turn:?}'s only move, {}, {effect}", names[0])
        }
        [(names, effect)] => format!("each of {turn:?}'s {} {effect}", plural(names.len(), "move")),
        [others @ .., last @ (names, commonest)] => {
            let clause = |(names, effect): &(Vec<String>, _)| {
                format!("{} {effect}", series(names.clone(), "or"))
            };
            let rest =
                if names.len() == 1 { clause(last) } else { format!("any other move {commonest}") };
            format!("of {turn:?}'s moves, {}, and {rest}", others.iter().map(clause).join(", "))
        }
        [] => format!("{turn:?} has no move"),
    }
}
