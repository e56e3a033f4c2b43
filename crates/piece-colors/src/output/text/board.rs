//! A board in letters.

use anstyle::{Ansi256Color, Style};
use chess_core::{Board, Color, File, Rank, Square, SquareSet};
use itertools::Itertools;

use super::Paint;
use crate::letters::Letters;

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
    let cell = |square: Square| {
        let ground = if square.is_light() { LIGHT_SQUARE } else { DARK_SQUARE };
        let (text, ink) = match board.piece_at(square) {
            None => (" . ".to_string(), ground),
            Some(man) if unknown.contains(square) => {
                (format!(" {}?", letters.capital(man.role())), UNKNOWN_MAN)
            }
            Some(man) => {
                let ink = if man.color() == Color::White { WHITE_MAN } else { BLACK_MAN };
                (format!(" {} ", letters.piece(man)), ink)
            }
        };
        let style = Style::new().bold().fg_color(Some(ink.into())).bg_color(Some(ground.into()));
        paint.apply(style, &text)
    };
    let row = |(index, rank): (usize, Rank)| {
        let cells: String = File::ALL.map(|file| cell(Square::new(file, rank))).concat();
        let note = notes.get(index).map_or(String::new(), |note| format!("   {note}"));
        format!("{rank} |{cells}|{note}")
    };
    let rows = Rank::ALL.into_iter().rev().enumerate().map(row).join("\n");
    format!("{rows}\n    {}", File::ALL.iter().join("  "))
}
