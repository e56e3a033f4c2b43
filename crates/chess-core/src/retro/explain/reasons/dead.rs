//! A position that is dead, or alive.

use itertools::Itertools;

use crate::retro::model::{Dead, Death, EnPassant, Problem};
use crate::retro::words::english::{plural, series};
use crate::retro::words::{Diagram, may_castle, moves};
use crate::{CastlingRights, Color, Move, SquareSet};

/// That the position of a case is dead. If it `has_rights` that might keep it alive, their cases follow.
pub(super) fn told(diagram: Diagram, death: &Death, has_rights: bool) -> String {
    let lost = match diagram.problem.lost_rights() {
        CastlingRights::NONE => String::new(),
        rights => format!(" ({})", may_castle(rights, "may not")),
    };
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
    let lost = castlings(narrowed.lost_rights(), given.lost_rights(), "may not");
    let no_capture = (narrowed.en_passant() == EnPassant::NoCapture
        && given.en_passant() == EnPassant::Unknown)
        .then(|| "the last move allows no capture en passant".to_string());
    let needs = series(more_rights(given, narrowed).chain(lost).chain(no_capture), "and");
    format!("the position is {state} only if {needs}. In that case, ")
}

fn more_rights(before: &Problem, after: &Problem) -> impl Iterator<Item = String> {
    let double_step = match after.en_passant() {
        EnPassant::DoubleStep(skipped) if before.en_passant() == EnPassant::Unknown => {
            Some(format!("the last move was {}", moves::double_steps(SquareSet::of(skipped))))
        }
        _ => None,
    };
    castlings(after.held_rights(), before.held_rights(), "may").into_iter().chain(double_step)
}

/// A clause on the `rights` that are not `known`.
fn castlings(rights: CastlingRights, known: CastlingRights, verb: &str) -> Option<String> {
    let more: CastlingRights = rights.iter().filter(|&right| !known.contains(right)).collect();
    (more != CastlingRights::NONE).then(|| may_castle(more, verb))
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
    let effects = play.iter().map(|(_, death)| effect(death)).collect_vec();
    let names = |effect: &String| {
        let own = effects.iter().positions(|it| it == effect);
        own.map(|at| moves::written(play[at].0, diagram.letters)).collect_vec()
    };
    let groups = effects.iter().unique().map(|effect| (names(effect), effect));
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
