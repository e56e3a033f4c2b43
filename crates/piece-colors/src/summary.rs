//! What an answer comes to, in a line or a few: the words that every front end shows.

use chess_core::Color;
use chess_core::retro::{Coloring, Solution};

use crate::answer::Answer;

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
    let turn = match coloring.turn {
        Some(turn) if coloring.is_turn_settled => format!("{turn:?} to move"),
        Some(turn) => format!("{turn:?} or perhaps {:?} to move", !turn),
        None => "turn not settled".to_string(),
    };
    format!("{white}+{black}, {turn}")
}
