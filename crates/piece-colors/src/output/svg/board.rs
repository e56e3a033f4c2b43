//! One board with its men and marks.

use chess_core::{Board, Color, File, Rank, Role, Square, SquareSet};

use super::style::{Palette, Style};
use super::text;
use crate::output::figurines;

const SQUARE: usize = 40;
pub const BOARD: usize = 8 * SQUARE;

/// What is drawn on a board besides white and black men.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub unknown: SquareSet,
    pub framed: SquareSet,
    pub added: SquareSet,
    pub arrows: Vec<Arrow>,
    /// Those of a rebus.
    pub letters: Vec<(Square, char)>,
}

/// A last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub from: Square,
    pub to: Square,
    /// 1 for the last single move, 2 for the one before.
    pub number: usize,
}

pub fn board(board: &Board, marks: &Marks, style: Style) -> String {
    let Palette { ink, mark, added, arrow: shaft } = style.palette();
    let mut svg = String::from("<use xlink:href=\"#board\"/>\n");
    for square in marks.added {
        let ((x, y), radius) = (corner(square), SQUARE / 2);
        let (x, y) = (x + radius, y + radius);
        svg += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {added}/>\n");
    }
    for square in marks.framed {
        let ((x, y), side) = (corner(square), SQUARE - 4);
        svg += &format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" rx=\"4\" fill=\"none\" \
             stroke=\"{mark}\" stroke-width=\"2.5\"/>\n",
            x + 2,
            y + 2,
        );
    }
    for (square, man) in board.men_on(SquareSet::ALL) {
        let (fill, lines) = match man.color() {
            _ if marks.unknown.contains(square) => match style {
                Style::Screen => ("#969ca3", ink),
                Style::Print if marks.unknown == board.occupied() => ("#fff", ink),
                Style::Print => ("url(#half)", ink),
            },
            Color::White => ("#fff", ink),
            Color::Black => (ink, "#fff"),
        };
        let ((x, y), role) = (corner(square), man.role());
        svg += &format!(
            "<use xlink:href=\"#{role:?}\" x=\"{x}\" y=\"{y}\" fill=\"{fill}\" color=\"{lines}\"/>\n"
        );
    }
    for &(square, letter) in &marks.letters {
        // The rim keeps the hatching of a dark square off it.
        let style = r##"font-size="28" font-family="serif" text-anchor="middle" stroke="#fff" stroke-width="4" paint-order="stroke""##;
        let (x, y) = corner(square);
        svg += &text(x + SQUARE / 2, y + SQUARE * 3 / 4, &letter.to_string(), style);
    }
    svg.extend(marks.arrows.iter().map(|it| arrow(it, shaft)));
    if marks.arrows.iter().any(|it| it.number > 1) {
        svg.extend(marks.arrows.iter().map(|it| number(it, shaft)));
    }
    svg
}

/// On the shaft, so that those of a move and its reverse stand apart.
fn number(&Arrow { from, to, number }: &Arrow, paint: &str) -> String {
    let ((x, y), (to_x, to_y)) = (middle(from), middle(to));
    let share = 6.0 / (to_x - x).hypot(to_y - y);
    let [x, y] = [x + (to_x - x) * share, y + (to_y - y) * share].map(|it| it.round() as usize);
    let style = r##"font-size="11" font-weight="bold" text-anchor="middle" fill="#fff""##;
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"8\" {paint}/>\n")
        + &text(x, y + 4, &number.to_string(), style)
}

/// From the middle of the origin to just short of the man who moved.
fn arrow(&Arrow { from, to, .. }: &Arrow, paint: &str) -> String {
    let ((x, y), (to_x, to_y)) = (middle(from), middle(to));
    let (length, angle) = ((to_x - x).hypot(to_y - y), (to_y - y).atan2(to_x - x).to_degrees());
    format!(
        "<path class=\"last-move\" transform=\"translate({x} {y}) rotate({angle:.1})\" \
         d=\"M0 -3H{:.0}v-6l14 9-14 9v-6H0z\" {paint}/>\n",
        length - 26.0,
    )
}

/// The men and the empty board, for [`board`] to refer to.
pub fn definitions(style: Style) -> String {
    let ink = style.palette().ink;
    let men = Role::ALL.map(|role| {
        let (outline, lines) = figurines::paths(role);
        let lines = format!(r#"<path d="{lines}" fill="none" stroke="currentColor"/>"#);
        let halo = match style {
            Style::Screen => String::new(),
            Style::Print => format!(r##"<path d="{outline}" stroke="#fff" stroke-width="13"/>"##),
        };
        format!(
            "<g id=\"{role:?}\" transform=\"scale(0.4)\" stroke=\"{ink}\" stroke-width=\"3.2\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">{halo}<path d=\"{outline}\"/>{lines}</g>\n"
        )
    });
    let squares = match style {
        Style::Screen => colored_squares(ink),
        Style::Print => hatched_squares(),
    };
    format!("{}<g id=\"board\">\n{squares}</g>\n", men.concat())
}

/// Lines and not a pattern, which a converter may turn into pixels.
fn hatched_squares() -> String {
    const GAP: usize = 5;
    let hatched = |square| {
        let (x, y) = corner(square);
        (GAP..2 * SQUARE).step_by(GAP).map(move |at| {
            let (over, length) = (at.saturating_sub(SQUARE), SQUARE - at.abs_diff(SQUARE));
            format!("M{} {}l{length}-{length}", x + over, y + at - over)
        })
    };
    let lines: String = (!SquareSet::LIGHT).into_iter().flat_map(hatched).collect();
    format!(
        "<linearGradient id=\"half\"><stop offset=\"0.5\" stop-color=\"#fff\"/>\
         <stop offset=\"0.5\" stop-color=\"#000\"/></linearGradient>\n\
         <path d=\"{lines}\" stroke=\"#000\" stroke-width=\"0.7\"/>\n\
         <rect width=\"{BOARD}\" height=\"{BOARD}\" fill=\"none\" stroke=\"#000\" stroke-width=\"2\"/>\n"
    )
}

fn colored_squares(ink: &str) -> String {
    let dark_square = |square| {
        let (x, y) = corner(square);
        format!("M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z")
    };
    let dark: String = (!SquareSet::LIGHT).into_iter().map(dark_square).collect();
    let style = r##"font-size="12" text-anchor="middle" fill="#666""##;
    let mut labels = String::new();
    for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
        let (x, y) = corner(Square::new(file, rank));
        labels += &text(x + SQUARE / 2, BOARD + 16, &file.to_string(), style);
        labels += &text(0, y + SQUARE / 2 + 4, &rank.to_string(), &format!("dx=\"-11\" {style}"));
    }
    let frame = format!("<rect width=\"{BOARD}\" height=\"{BOARD}\"");
    format!(
        "{frame} fill=\"#f3e6cf\"/>\n<path d=\"{dark}\" fill=\"#c9a77c\"/>\n\
         {frame} fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.5\"/>\n{labels}"
    )
}

fn middle(square: Square) -> (f64, f64) {
    let (x, y) = corner(square);
    ((x + SQUARE / 2) as f64, (y + SQUARE / 2) as f64)
}

/// The top left corner of a square.
fn corner(square: Square) -> (usize, usize) {
    (square.file().index() * SQUARE, (7 - square.rank().index()) * SQUARE)
}
