//! What an answer comes to, in a line or a few: the words that every front end shows.

mod last_moves;

use chess_core::retro::{Coloring, Solution};
use chess_core::{Color, Move};

pub use self::last_moves::{MoveLine, last_moves};
use crate::answer::Answer;
use crate::letters::Letters;
use crate::prose::words::series;

/// The verdict in words that keep "proved" apart from "not refuted".
pub fn verdict(answer: &Answer) -> String {
    let Solution { colorings, complete, lists_all_colorings, .. } = &answer.solution;
    let listed = colorings.len();
    let proved = colorings.iter().filter(|coloring| coloring.game.is_some()).count();
    let is_colored = answer.unknown().is_empty();
    let found = match (listed, proved) {
        (0, _) if *complete && is_colored => "illegal: no game reaches this position".into(),
        (0, _) if *complete => "no coloring: no game reaches this diagram".into(),
        (0, _) => "no coloring found so far".into(),
        (1, 1) if is_colored => "legal, proved".into(),
        (1, 0) if is_colored => "not refuted, but not proved legal".into(),
        (1, 1) => "one coloring, proved".into(),
        (1, 0) => "one coloring, not refuted but not proved".into(),
        (_, 0) => format!("{listed} colorings, not refuted but not proved"),
        _ if proved == listed => format!("{listed} colorings, all proved"),
        _ => format!("{listed} colorings, {proved} proved and {} not refuted", listed - proved),
    };
    let max = answer.request.options.max;
    let is_full = |coloring: &Coloring| coloring.last_moves.len() == max;
    let cut = match (*lists_all_colorings, answer.was_interrupted) {
        _ if *complete => return found,
        (true, true) => "interrupted".to_string(),
        (false, true) => "interrupted, there may be more colorings".to_string(),
        (false, _) if listed == max => format!("--max {max}, there may be more colorings"),
        (false, _) => "out of time, there may be more colorings".to_string(),
        _ if colorings.iter().any(is_full) => format!("--max {max} cut the last moves short"),
        _ => "out of time, there may be more last moves".to_string(),
    };
    format!("incomplete ({cut}): {found}")
}

/// The count of men and the turn, as under a printed diagram: `13+12, White to move`.
pub fn caption(coloring: &Coloring) -> String {
    let [white, black] = Color::ALL.map(|color| coloring.board.by_color(color).len());
    format!("{white}+{black}, {}", turn(coloring))
}

/// Who is to move: `White to move`, `White or perhaps Black to move`.
pub fn turn(coloring: &Coloring) -> String {
    match coloring.turn {
        Some(turn) if coloring.is_turn_settled => format!("{turn:?} to move"),
        Some(turn) => format!("{turn:?} or perhaps {:?} to move", !turn),
        None => "turn not settled".to_string(),
    }
}

/// The word for something that has a game, or else is undecided.
pub fn status(has_game: bool) -> &'static str {
    if has_game { "proved" } else { "not refuted" }
}

/// What is asked, as under a printed diagram: `Color the men. Last move?`
pub fn question(answer: &Answer) -> String {
    let mut sentences = Vec::new();
    sentences.extend(answer.problem.turn().map(|turn| format!("{turn:?} to move.")));
    sentences.extend((!answer.unknown().is_empty()).then(|| "Color the men.".to_string()));
    match answer.request.options.last_moves {
        0 if answer.unknown().is_empty() => sentences.push("Is the position legal?".to_string()),
        0 => {}
        1 => sentences.push("Last move?".to_string()),
        count => sentences.push(format!("Last {count} single moves?")),
    }
    sentences.join(" ")
}

/// With several colorings, what they have in common: rows of a label and a list of men.
pub fn settled(answer: &Answer, letters: Letters) -> Vec<(&'static str, String)> {
    let ([first, _, ..], Some(unsettled)) =
        (&answer.solution.colorings[..], answer.solution.unsettled())
    else {
        return Vec::new();
    };
    let settled = |color| (first.board.by_color(color) - unsettled) & answer.unknown();
    let rows = [
        ("Settled as white", settled(Color::White)),
        ("Settled as black", settled(Color::Black)),
        ("Not settled", unsettled),
    ];
    let rows = rows.into_iter().filter(|(_, men)| !men.is_empty());
    rows.map(|(label, men)| (label, letters.list(&first.board, men))).collect()
}

/// What is known of the last single move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMoveNote {
    /// `last move c7xNd8=R+`, `12 last moves`.
    pub words: String,
    /// The move, if there is no other but for what it uncaptures.
    pub only: Option<Move>,
}

/// The last single move of a coloring in a few words, if it was asked for.
pub fn last_move(answer: &Answer, coloring: &Coloring, letters: Letters) -> Option<LastMoveNote> {
    const MOST_NAMED: usize = 3;
    let ways =
        last_moves::ways(coloring.last_moves.iter().flat_map(|it| it.moves.first()), letters);
    let is_whole = answer.solution.complete;
    let names = series(ways.iter().map(|(_, name)| name.clone()), "or");
    let words = match (ways.len(), is_whole) {
        (0, _) => return None,
        (..=MOST_NAMED, true) => format!("last move {names}"),
        (..=MOST_NAMED, false) => format!("last move {names}, or perhaps another"),
        (count, true) => format!("{count} last moves"),
        (count, false) => format!("{count} or more last moves"),
    };
    Some(LastMoveNote { words, only: (is_whole && ways.len() == 1).then(|| ways[0].0.mv) })
}
