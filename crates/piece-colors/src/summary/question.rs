//! What is asked, as it stands under a printed diagram.

use chess_core::retro::words::english::{self, adjective, sentence, series};
use chess_core::retro::words::{self, Letters};
use chess_core::retro::{Dead, Given, MissingMan};
use itertools::Itertools;

use crate::answer::Answer;

/// The givens and then the tasks: `Black to move. Color the men. Last move?`
pub fn question(answer: &Answer, letters: Letters) -> String {
    let (query, options) = (&answer.query, answer.request.options);
    let givens = query.givens();
    let conditions = givens.iter().filter_map(|given| match given {
        Given::Turn(_) if query.retracted().is_some() => None,
        Given::Turn(turn) => Some(format!("{turn:?} to move")),
        Given::Cluster => None,
        _ if given.is_stipulation() => None,
        _ => Some(words::given(given, &query.problem, letters)),
    });

    let mut tasks = Vec::new();
    if !query.missing().is_empty() {
        tasks.push(format!("Add {}.", series(query.missing().iter().map(missing_man), "and")));
    }
    tasks.extend(query.rebus().map(|rebus| {
        let sides = rebus.capitals().map(|it| format!("The capitals are {}. ", adjective(it)));
        sides.unwrap_or_default() + "Which man is each letter?"
    }));
    tasks.extend((!answer.problem.unknown().is_empty()).then(|| "Color the men.".to_string()));
    let retraction = givens.iter().find(|given| matches!(given, Given::Retract { .. }));
    tasks.extend(retraction.map(|it| sentence(&words::given(it, &query.problem, letters))));
    tasks.extend(query.stipulation().map(|it| sentence(&english::stipulation(it))));
    if query.asks_for_clusters() {
        let task =
            if query.is_one_position() { "Illegal cluster?" } else { "Make an illegal cluster." };
        tasks.push(task.to_string());
    }
    match options.last_moves {
        0 => {}
        1 => tasks.push("Last move?".to_string()),
        count => tasks.push(format!("Last {count} single moves?")),
    }
    tasks.extend(options.retroplay.then(|| "Release the position.".to_string()));
    tasks.extend(options.facts.then(|| "What is certain?".to_string()));
    tasks.extend(options.history.then(|| "What became of each man?".to_string()));
    if tasks.is_empty() {
        let is_plain =
            givens.iter().all(|given| matches!(given, Given::Turn(_) | Given::Dead(Dead::Ignore)));
        tasks.push(if is_plain { "Is the position legal?" } else { "Is that possible?" }.into());
    }
    conditions.map(|it| sentence(&it)).chain(tasks).join(" ")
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
