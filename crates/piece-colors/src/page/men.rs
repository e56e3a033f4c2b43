//! Boards as the page has them: `{"e1": "wK", "e8": "gK"}`, where `g` is gray, of unknown color.
//! A letter of a rebus is `":ä"`.

use std::collections::BTreeMap;

use chess_core::retro::Query;
use chess_core::retro::words::english;
use chess_core::{Board, Color, Role, Square, SquareSet};
use itertools::Itertools;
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

    pub fn of(query: &Query) -> Men {
        match query.rebus() {
            Some(rebus) => Men::lettered(query.occupied(), rebus.men().iter().map(|it| it.1)),
            None => Men::new(query.problem.board(), query.problem.unknown()),
        }
    }

    /// The letters go from a8 to h1.
    pub fn lettered(squares: SquareSet, letters: impl IntoIterator<Item = char>) -> Men {
        let men = as_read(squares).zip(letters);
        Men(men.map(|(square, letter)| (square.to_string(), format!(":{letter}"))).collect())
    }

    /// The first field of a FEN in the letters of a rebus.
    pub fn spelt(&self) -> String {
        let letter = |square: Square| self.0.get(&square.to_string())?.strip_prefix(':');
        let mut shape = Board::EMPTY;
        for square in SquareSet::ALL.into_iter().filter(|&it| letter(it).is_some()) {
            shape.put(square, Role::Knight.of(Color::White));
        }
        let (placement, letters) =
            (shape.to_string(), as_read(shape.occupied()).filter_map(letter));
        placement.split('N').interleave(letters).collect()
    }

    /// Each man, with his color if it is known.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Role, Option<Color>)> {
        self.0.iter().filter_map(|(square, man)| {
            let (shade, role) = man.split_at_checked(1)?;
            Some((square.parse().ok()?, Role::from_letter(role.parse().ok()?)?, color(shade)))
        })
    }
}

fn as_read(squares: SquareSet) -> impl Iterator<Item = Square> {
    squares.into_iter().sorted_by_key(|it| 7 - it.rank().index())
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
