//! Proof games as PGN.

use chess_core::retro::{Coloring, Game};
use chess_core::{Color, Position};
use itertools::Itertools;

use crate::answer::Answer;
use crate::letters::Letters;

/// In bytes. The standard allows 255 on a line.
const LONGEST_TITLE: usize = 240;
const WIDTH: usize = 79;

/// The game of each coloring and those of its last moves, each with a comment on what it proves.
pub fn games(answer: &Answer) -> String {
    let event = escaped(answer.title.as_deref().unwrap_or("Proof game"));
    let colorings = answer.solution.colorings.iter().zip(1..);
    let games = colorings.flat_map(|(coloring, number)| games_of(answer, coloring, number));
    games.zip(1..).map(|((game, claim), round)| record(game, &claim, &event, round)).collect()
}

/// Each game once, with the most that it proves.
fn games_of<'a>(answer: &Answer, coloring: &'a Coloring, number: usize) -> Vec<(&'a Game, String)> {
    let endings = coloring.last_moves.iter().filter_map(|line| {
        let moves = line.moves.iter().map(|last| Letters::En.last_move(last)).join(", ");
        let name = if line.moves.len() == 1 { "last move" } else { "last moves, newest first," };
        Some((line.game.as_ref()?, format!(" The {name} can have been {moves}.")))
    });
    let special = endings.collect_vec();
    let is_own = |game: &&Game| special.iter().all(|(other, _)| other != game);
    let own = coloring.game.iter().filter(is_own).map(|game| (game, String::new())).collect_vec();

    let subject = match answer.solution.colorings.len() {
        _ if answer.unknown().is_empty() => "the position".to_string(),
        1 => "the coloring".to_string(),
        _ => format!("coloring {number}"),
    };
    let claim = |(game, more): (&'a Game, String)| {
        let (board, turn) = (game.end().board(), game.end().turn());
        (game, format!("Proves {subject} legal: {board}, {turn:?} to move.{more}"))
    };
    own.into_iter().chain(special).map(claim).collect()
}

fn record(game: &Game, claim: &str, event: &str, round: usize) -> String {
    let result = result(game.end());
    let tags = [
        ("Event", event),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &round.to_string()),
        ("White", "?"),
        ("Black", "?"),
        ("Result", result),
    ];
    let tags = tags.map(|(name, value)| format!("[{name} \"{value}\"]")).join("\n");
    let moves = Letters::En.full_moves(game).into_iter().zip(1..);
    let movetext = moves.map(|(pair, number)| format!("{number}. {pair}")).chain([result.into()]);
    let comment = format!("{{{claim}}}");
    let comment = super::fill(comment.split(' ').map(str::to_string), WIDTH);
    format!("{tags}\n\n{comment}\n{}\n\n", super::fill(movetext, WIDTH))
}

fn result(end: &Position) -> &'static str {
    match (end.legal_moves().is_empty(), end.is_check(), end.turn()) {
        (false, ..) => "*",
        (true, false, _) => "1/2-1/2",
        (true, true, Color::White) => "0-1",
        (true, true, Color::Black) => "1-0",
    }
}

fn escaped(title: &str) -> String {
    let mut text = String::new();
    for c in title.chars() {
        if text.len() >= LONGEST_TITLE {
            break;
        }
        if matches!(c, '\\' | '"') {
            text.push('\\');
        }
        text.push(c);
    }
    text
}
