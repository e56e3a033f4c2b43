//! What an answer comes to, in a line or a few: the words that every front end shows.

pub(crate) mod castlings;
mod dead;
mod facts;
mod last_moves;
mod mates;
mod other_reading;
mod question;
mod retroplay;
mod verdict;

use chess_core::retro::{Coloring, LastMove, RetroPlay};
use chess_core::{Color, Move};
use itertools::Itertools;

pub use self::dead::sequel;
pub use self::facts::facts;
pub(crate) use self::last_moves::groups;
pub use self::last_moves::{MoveLine, last_moves};
pub use self::mates::{keys, mates};
pub use self::other_reading::other_reading;
pub use self::question::question;
pub use self::retroplay::{RetroPlayText, retroplay};
pub(crate) use self::verdict::mate;
pub use self::verdict::{noun, verdict};
use crate::answer::Answer;
use crate::letters::Letters;
use crate::notation::side;
use crate::prose::words::{self, series};

/// What the answer rests on that the user may not have meant, each with what to type instead.
pub fn notices(answer: &Answer, letters: Letters) -> Vec<String> {
    other_reading(answer, letters).into_iter().chain(dead::dead_rule(answer)).collect()
}

/// The count of men and the turn, as under a printed diagram: `13+12, White to move`.
pub fn caption(coloring: &Coloring) -> String {
    let [white, black] = Color::ALL.map(|color| coloring.board.by_color(color).len());
    format!("{white}+{black}, {}", turn(coloring))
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

/// The men of a coloring who are not in the diagram: `added wKc3`.
pub fn added(answer: &Answer, coloring: &Coloring, letters: Letters) -> Option<String> {
    let men = added_men(answer, coloring, letters);
    (!men.is_empty()).then(|| format!("added {men}"))
}

fn added_men(answer: &Answer, coloring: &Coloring, letters: Letters) -> String {
    let (board, added) = (&coloring.board, answer.added(coloring));
    let of_color = |color| {
        let names = words::names(board, added & board.by_color(color), letters);
        names.map(move |name| format!("{}{name}", side(color)))
    };
    Color::ALL.into_iter().flat_map(of_color).join(" ")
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
    let rows = [
        ("Settled as white", solution.settled[Color::White]),
        ("Settled as black", solution.settled[Color::Black]),
        ("Not settled", answer.open_men()),
    ];
    let rows = rows.into_iter().filter(|(_, men)| !men.is_empty());
    let rows = rows.map(|(label, men)| (label, letters.list(answer.problem.board(), men)));
    let added = solution.colorings.iter().take_while(|_| !answer.query.missing().is_empty());
    let added = added.map(|it| added_men(answer, it, letters)).unique().take(MOST_ADDED + 1);
    let added = Some(added.collect_vec()).filter(|ways| (1..=MOST_ADDED).contains(&ways.len()));
    rows.chain(added.map(|ways| ("Added", ways.join(" or ")))).collect()
}

/// What is known of the last single move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMoveNote {
    /// `last move c7xNd8=R+`, `12 last moves not refuted`.
    pub words: String,
    /// The move, if there is no other but for what it uncaptures.
    pub only: Option<Move>,
}

/// The last single move of a coloring in a few words, if it was asked for.
pub fn last_move(answer: &Answer, coloring: &Coloring, letters: Letters) -> Option<LastMoveNote> {
    const MOST_NAMED: usize = 3;
    let (moves, is_whole) = if coloring.retroplay.is_empty() {
        let newest = coloring.last_moves.iter().flat_map(|line| line.moves.first());
        (newest.collect_vec(), answer.solution.complete)
    } else {
        let newest = coloring.retroplay.iter().map(newest_moves).collect_vec();
        (newest.concat(), newest.iter().all(|moves| !moves.is_empty()))
    };
    let ways = last_moves::ways(moves, letters);
    let names = series(ways.iter().map(|(_, name)| name.clone()), "or");
    let words = match (ways.len(), is_whole) {
        (0, _) => return None,
        (..=MOST_NAMED, true) => format!("last move {names}"),
        (..=MOST_NAMED, false) => format!("last move {names}, or perhaps another"),
        (count, true) => format!("{count} last moves not refuted"),
        (count, false) => format!("{count} or more last moves not refuted"),
    };
    Some(LastMoveNote { words, only: (is_whole && ways.len() == 1).then(|| ways[0].0.mv) })
}

fn newest_moves(play: &RetroPlay) -> Vec<&LastMove> {
    let variants = play.moves.get(..1).unwrap_or(&play.fork);
    variants.iter().flatten().collect()
}

/// A clause with a capital and a full stop.
fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at_checked(1).unwrap_or(("", clause));
    format!("{}{rest}.", first.to_ascii_uppercase())
}
