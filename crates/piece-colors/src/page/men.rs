//! Boards as the page has them: `{"e1": "wK", "e8": "gK"}`, where `g` is gray, of unknown color.

use std::collections::BTreeMap;

use chess_core::retro::Problem;
use chess_core::retro::words::english;
use chess_core::{Board, Color, Role, Square, SquareSet};
use serde::{Deserialize, Serialize};

use crate::notation::side;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Partial<Record<Square, Man>>"))]
pub struct Men(BTreeMap<String, String>);

impl Men {
    pub fn new(board: &Board, unknown: SquareSet) -> Men {
        let men = board.men_on(SquareSet::ALL).map(|(square, man)| {
            let shade = if unknown.contains(square) { "g" } else { side(man.color()) };
            (square.to_string(), format!("{shade}{}", letter(man.role())))
        });
        Men(men.collect())
    }

    pub fn colored(board: &Board) -> Men {
        Men::new(board, SquareSet::EMPTY)
    }

    pub fn of(problem: &Problem) -> Men {
        Men::new(problem.board(), problem.unknown())
    }

    /// Each man, with his color if it is known.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Role, Option<Color>)> {
        self.0.iter().filter_map(|(square, man)| {
            let (shade, role) = man.split_at_checked(1)?;
            Some((square.parse().ok()?, Role::from_letter(role.parse().ok()?)?, color(shade)))
        })
    }
}

pub fn color(shade: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| side(color) == shade)
}

/// The page's own name for a kind of man, whatever letters the user reads.
pub fn letter(role: Role) -> char {
    role.of(Color::White).letter()
}

pub fn names(squares: SquareSet) -> Vec<String> {
    english::squares(squares).collect()
}
