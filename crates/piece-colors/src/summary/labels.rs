//! The few words that stand beside a board.

use chess_core::retro::Coloring;
use chess_core::retro::words::{self, Letters, english};
use chess_core::{Board, Color, SquareSet};
use itertools::Itertools;

use crate::answer::Answer;

/// The count of a diagram's men: `7+2`, `9 men of unknown color`.
pub fn count(board: &Board, unknown: SquareSet) -> String {
    let [white, black] = Color::ALL.map(|color| (board.by_color(color) - unknown).len());
    let open = format!("{} of unknown color", english::plural(unknown.len(), "man"));
    match (white + black, unknown.len()) {
        (_, 0) => format!("{white}+{black}"),
        (0, _) => open,
        _ => format!("{white}+{black}, and {open}"),
    }
}

/// The heading of a board that is drawn beside the diagram: `Solution`, or its `name` in the list.
pub fn board_name(answer: &Answer, name: Option<&str>) -> String {
    let solution = &answer.solution;
    let is_sure = solution.lists_all_colorings
        && !solution.colorings.iter().any(Coloring::has_undecided_mate);
    match name {
        None if is_sure => "Solution".to_string(),
        None => english::capitalized(&format!("{} 1", english::entry(&answer.query))),
        Some(name) => english::capitalized(name),
    }
}

/// The count of men and the turn, as under a printed diagram: `13+12, White to move`.
pub fn caption(coloring: &Coloring) -> String {
    format!("{}, {}", count(&coloring.board, SquareSet::EMPTY), turn(coloring))
}

/// Who is to move: `White to move`, `White or perhaps Black to move`.
pub fn turn(coloring: &Coloring) -> String {
    match coloring.turn {
        _ if coloring.is_either_turn_legal => "either side to move".to_string(),
        Some(turn) if coloring.is_turn_settled => format!("{turn:?} to move"),
        Some(turn) => format!("{turn:?} or perhaps {:?} to move", !turn),
        None => "turn not settled".to_string(),
    }
}

/// The word for something that has a game, or else is undecided.
pub fn status(has_game: bool) -> &'static str {
    if has_game { "proved" } else { "not refuted" }
}

/// What a board has that the diagram does not show: `added wKc3`, or the meaning of a rebus.
pub fn added(answer: &Answer, board: &Board, letters: Letters) -> Option<String> {
    if let Some(rebus) = answer.query.rebus() {
        return Some(words::meaning(rebus, board, letters));
    }
    let men = added_men(answer, board, letters);
    (!men.is_empty()).then(|| format!("added {men}"))
}

fn added_men(answer: &Answer, board: &Board, letters: Letters) -> String {
    english::short_names(board, !answer.query.occupied(), letters).join(" ")
}

/// What all colorings have in common, listed or not, and what the listed ones add: rows of a label
/// and a list of men. There are none where one coloring says it all.
pub fn settled(answer: &Answer, letters: Letters) -> Vec<(&'static str, String)> {
    /// One man on any square.
    const MOST_ADDED: usize = 64;
    let solution = &answer.solution;
    if solution.lists_all_colorings && solution.colorings.len() < 2 {
        return Vec::new();
    }
    if let Some(rebus) = answer.query.rebus().filter(|_| solution.lists_all_colorings) {
        let boards = solution.colorings.iter().map(|it| it.board).collect_vec();
        return vec![("Letters", words::meanings(rebus, &boards))];
    }
    let rows = [
        ("Settled as white", solution.settled[Color::White]),
        ("Settled as black", solution.settled[Color::Black]),
        ("Not settled", answer.solution.open_men()),
    ];
    let rows = rows.into_iter().filter(|(_, men)| !men.is_empty());
    let rows = rows.map(|(label, men)| (label, letters.list(answer.problem.board(), men)));
    let added = solution.colorings.iter().take_while(|_| !answer.query.missing().is_empty());
    let added = added.map(|it| added_men(answer, &it.board, letters)).unique().take(MOST_ADDED + 1);
    let added = Some(added.collect_vec()).filter(|ways| (1..=MOST_ADDED).contains(&ways.len()));
    rows.chain(added.map(|ways| ("Added", ways.join(" or ")))).collect()
}
