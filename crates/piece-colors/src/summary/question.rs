//! What is asked, as it stands under a printed diagram.

use chess_core::retro::words::english::{
    self, adjective, agree, mate_in, plural, sentence, series,
};
use chess_core::retro::words::{Letters, may_castle};
use chess_core::retro::{Dead, Given, MissingMan, MovePattern};
use chess_core::{CastlingRights, SquareSet};
use itertools::Itertools;

use crate::answer::Answer;
use crate::notation;

/// The givens and then the tasks: `Black to move. Color the men. Last move?`
pub fn question(answer: &Answer, letters: Letters) -> String {
    let (query, options) = (&answer.query, answer.request.options);
    let givens = query.givens();
    let conditions = givens.iter().filter_map(|given| condition(answer, given, letters));

    let mut tasks = Vec::new();
    if !query.missing().is_empty() {
        tasks.push(format!("Add {}.", series(query.missing().iter().map(missing_man), "and")));
    }
    tasks.extend((!answer.problem.unknown().is_empty()).then(|| "Color the men.".to_string()));
    tasks.extend(query.mate_in().map(|moves| sentence(&mate_in(moves))));
    match options.last_moves {
        0 => {}
        1 => tasks.push("Last move?".to_string()),
        count => tasks.push(format!("Last {count} single moves?")),
    }
    tasks.extend(options.retroplay.then(|| "Release the position.".to_string()));
    tasks.extend(options.facts.then(|| "What is certain?".to_string()));
    if tasks.is_empty() {
        let is_plain =
            givens.iter().all(|given| matches!(given, Given::Turn(_) | Given::Dead(Dead::Ignore)));
        tasks.push(if is_plain { "Is the position legal?" } else { "Is that possible?" }.into());
    }
    conditions.map(|it| sentence(&it)).chain(tasks).join(" ")
}

fn condition(answer: &Answer, given: &Given, letters: Letters) -> Option<String> {
    let board = answer.problem.board();
    let men = |men: SquareSet| english::men(board, men, letters);
    Some(match *given {
        Given::Turn(turn) => format!("{turn:?} to move"),
        Given::MayCastle(rights) => may_castle(rights, CastlingRights::ALL, "may"),
        Given::Last(ref moves) => {
            let name = if moves.len() == 1 { "last move" } else { "last moves, newest first" };
            format!("{name}: {}", moves.iter().map(|it| described(it, letters)).join(", "))
        }
        Given::Unmoved(set) => format!("{} never moved", men(set)),
        Given::Promoted(set) => format!("{} {} promoted", men(set), agree(set, "is", "are")),
        Given::Original(set) => format!("{} {} original", men(set), agree(set, "is", "are")),
        Given::Promotions(0) => "no pawn has promoted".to_string(),
        Given::Promotions(count) => format!("the game had {}", plural(count.into(), "promotion")),
        Given::Dead(Dead::No) => "the position is alive".to_string(),
        Given::Dead(Dead::Yes) => "the position is dead".to_string(),
        Given::Dead(Dead::Ignore) => "a dead position does not end the game".to_string(),
        Given::MateIn(_) => return None,
        _ => notation::given(given, letters),
    })
}

/// A move in words where its notation would be a lone sign or letter.
fn described(pattern: &MovePattern, letters: Letters) -> String {
    let written = letters.pattern(pattern);
    match (written.as_str(), pattern.role) {
        ("*", _) => "any move".to_string(),
        ("-", _) => "no capture".to_string(),
        ("x", _) => "a capture".to_string(),
        ("+", _) => "a check".to_string(),
        ("#", _) => "a mate".to_string(),
        (_, Some(role)) if written.len() == 1 => format!("a {}'s move", english::noun(role)),
        _ => written,
    }
}

/// `a white king`, `a man on h4`.
fn missing_man(man: &MissingMan) -> String {
    let place = man.square.map(|square| format!("on {square}"));
    let kind = man.role.map_or("man", english::noun);
    ["a"]
        .into_iter()
        .chain(man.color.map(adjective))
        .chain([kind])
        .chain(place.as_deref())
        .join(" ")
}
