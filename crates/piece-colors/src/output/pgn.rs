//! Proof games as PGN.

use chess_core::retro::{Coloring, Game};
use chess_core::{Color, Position};
use itertools::Itertools;

use crate::answer::Answer;
use crate::letters::Letters;

/// In bytes. The standard allows 255 on a line.
const LONGEST_TITLE: usize = 240;
const WIDTH: usize = 79;

/// The game of each coloring, and those of its last moves.
pub fn games(answer: &Answer) -> String {
    let event = escaped(answer.title.as_deref().unwrap_or("Proof game"));
    let games = answer.solution.colorings.iter().flat_map(games_of);
    games.zip(1..).map(|(game, round)| record(game, &event, round)).collect()
}

fn games_of(coloring: &Coloring) -> impl Iterator<Item = &Game> {
    let endings = coloring.last_moves.iter().flat_map(|line| &line.game);
    coloring.game.iter().chain(endings).unique_by(|game| game.moves())
}

fn record(game: &Game, event: &str, round: usize) -> String {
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
    format!("{tags}\n\n{}\n\n", super::fill(movetext, WIDTH))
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
