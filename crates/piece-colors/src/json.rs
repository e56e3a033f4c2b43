//! An answer as one JSON object.

use chess_core::Color;
use chess_core::retro::{Coloring, Game, LastMoves, Options, Problem, Solution, Verdict};
use serde_json::{Value, json};

use crate::letters::Letters;

pub fn answer(problem: &Problem, solution: &Solution, options: &Options) -> Value {
    let verdict = match solution.verdict() {
        Verdict::None => "none",
        Verdict::Unique => "unique",
        Verdict::Multiple => "multiple",
        Verdict::Open => "open",
    };
    let colorings = solution.colorings.iter().map(|it| coloring(it, options.last_moves > 0));
    json!({
        "diagram": problem.board().to_string().to_ascii_uppercase(),
        "verdict": verdict,
        "complete": solution.complete,
        "colorings": colorings.collect::<Value>(),
    })
}

fn coloring(coloring: &Coloring, has_last_moves: bool) -> Value {
    let mut object = json!({
        "placement": coloring.board.to_string(),
        "status": status(coloring.game.as_ref()),
        "turn": coloring.turn.map(side),
        "game": coloring.game.as_ref().map(Game::san),
    });
    if has_last_moves {
        object["last_moves"] = coloring.last_moves.iter().map(last_moves).collect();
    }
    object
}

fn last_moves(line: &LastMoves) -> Value {
    json!({
        "moves": line.moves.iter().map(|last| Letters::En.last_move(last)).collect::<Value>(),
        "status": status(line.game.as_ref()),
        "game": line.game.as_ref().map(Game::san),
    })
}

fn status(game: Option<&Game>) -> &'static str {
    if game.is_some() { "legal" } else { "undecided" }
}

fn side(color: Color) -> &'static str {
    match color {
        Color::White => "w",
        Color::Black => "b",
    }
}
