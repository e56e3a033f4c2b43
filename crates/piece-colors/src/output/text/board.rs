//! A board in letters.

use anstyle::{Ansi256Color, Style};
use chess_core::retro::Rebus;
use chess_core::retro::words::Letters;
use chess_core::{Board, Color, File, Rank, Square, SquareSet};

use super::Paint;

// The board sets both ink and ground, so it looks the same on dark and light terminals. The squares
// are middle tones, on which white and black letters both stand out.
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(137);
const DARK_SQUARE: Ansi256Color = Ansi256Color(95);
const WHITE_MAN: Ansi256Color = Ansi256Color(231);
const BLACK_MAN: Ansi256Color = Ansi256Color(16);
const UNKNOWN_MAN: Ansi256Color = Ansi256Color(123);

/// The board with its coordinates, and notes at its side. A `?` marks a man of unknown color.
pub fn board(
    board: &Board,
    unknown: SquareSet,
    notes: &[String],
    letters: Letters,
    paint: Paint,
) -> String {
    let cell = |square| {
        let man = board.piece_at(square)?;
        Some(match man.color() {
            _ if unknown.contains(square) => ([' ', letters.capital(man.role()), '?'], UNKNOWN_MAN),
            Color::White => ([' ', letters.piece(man), ' '], WHITE_MAN),
            Color::Black => ([' ', letters.piece(man), ' '], BLACK_MAN),
        })
    };
    grid(cell, notes, paint)
}

/// The same for the letters of a rebus.
pub fn rebus(rebus: &Rebus, paint: Paint) -> String {
    let letter = |square| rebus.men().iter().find(|it| it.0 == square);
    grid(|square| Some(([' ', letter(square)?.1, ' '], UNKNOWN_MAN)), &[], paint)
}

fn grid(
    man: impl Fn(Square) -> Option<([char; 3], Ansi256Color)>,
    notes: &[String],
    paint: Paint,
) -> String {
    let mut text = String::new();
    for (index, rank) in Rank::ALL.into_iter().rev().enumerate() {
        text.extend([digit(rank), ' ', '|']);
        for square in File::ALL.map(|file| Square::new(file, rank)) {
            let ground = if square.is_light() { LIGHT_SQUARE } else { DARK_SQUARE };
            let (cell, ink) = man(square).unwrap_or(([' ', '.', ' '], ground));
            if paint == Paint::Plain {
                text.extend(cell);
            } else {
                let style =
                    Style::new().bold().fg_color(Some(ink.into())).bg_color(Some(ground.into()));
                text += &paint.apply(style, &String::from_iter(cell));
            }
        }
        text.push('|');
        text.extend(notes.get(index).into_iter().flat_map(|note| ["   ", note]));
        text.push('\n');
    }
    text + "    a  b  c  d  e  f  g  h"
}

fn digit(rank: Rank) -> char {
    char::from(b'1' + rank.index() as u8)
}
