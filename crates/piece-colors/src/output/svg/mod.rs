//! Diagrams beside their colorings, as one picture.

mod board;
mod figure;
mod style;

use std::borrow::Cow;

use textwrap::{Options, WordSplitter};

use self::board::{BOARD, board, definitions};
pub use self::figure::Figure;
use self::figure::{Heading, Panel};
pub use self::style::Style;

const MARGIN: usize = 32;
const LINE: usize = 22;
/// A board with its coordinates.
const PANEL_WIDTH: usize = BOARD + MARGIN + 8;
const MOST_COLUMNS: usize = 3;
/// How many characters fit in the width of a board.
const CHARACTERS: usize = 38;

/// A picture draws no more boards than these, or viewers would refuse its height.
pub const MOST_BOARDS: usize = 100;

/// The problems so far, one under the other.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    style: Style,
    body: String,
    columns: usize,
    height: usize,
    /// Drawn or not.
    boards: usize,
}

impl Picture {
    /// An empty picture.
    pub fn new(style: Style) -> Picture {
        Picture { style, ..Picture::default() }
    }

    /// Whether no board was left out.
    pub fn is_whole(&self) -> bool {
        self.boards <= MOST_BOARDS
    }

    /// Adds as much of a figure as [`MOST_BOARDS`] allows.
    pub fn add_figure(&mut self, Figure { headings, mut panels }: Figure) {
        let Some(room) = MOST_BOARDS.checked_sub(self.boards) else { return };
        self.boards += panels.len();
        panels.truncate(room);
        if !panels.is_empty() {
            self.draw(&headings, &panels);
        }
        if !self.is_whole() {
            let note = format!("only the first {MOST_BOARDS} boards are drawn");
            self.write(&note, self.columns, Heading::Warning);
            self.height += LINE;
        }
    }

    fn draw(&mut self, headings: &[(String, Heading)], panels: &[Panel]) {
        let columns = panels.len().min(MOST_COLUMNS);
        self.columns = self.columns.max(columns);
        self.height += LINE / 2;
        for (words, kind) in headings {
            self.write(words, columns, *kind);
        }
        self.height += LINE * 2 / 3;
        for row in panels.chunks(columns) {
            for (column, panel) in row.iter().enumerate() {
                let (x, y) = (MARGIN + column * PANEL_WIDTH, self.height);
                let svg = board(&panel.board, &panel.marks, self.style) + &panel.captions;
                self.body += &format!("<g transform=\"translate({x} {y})\">\n{svg}</g>\n");
            }
            self.height += row.iter().map(|panel| panel.height).max().unwrap_or(0);
        }
    }

    fn write(&mut self, words: &str, columns: usize, kind: Heading) {
        let style = match kind {
            Heading::Title => r#"font-size="16" font-weight="bold""#.to_string(),
            Heading::Verdict => String::new(),
            Heading::Warning => format!(r#"fill="{}""#, self.style.palette().mark),
        };
        for line in wrapped(words, columns * CHARACTERS) {
            self.height += LINE;
            self.body += &text(MARGIN, self.height, &line, &style);
        }
    }

    /// The SVG file.
    pub fn document(&self) -> String {
        let (width, height) = (self.columns * PANEL_WIDTH + MARGIN - 8, self.height);
        let ink = self.style.palette().ink;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"15\" fill=\"{ink}\">\n\
             <defs>\n{}</defs>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            definitions(self.style),
            self.body,
        )
    }
}

/// A move is not broken at its hyphen.
fn wrapped(words: &str, width: usize) -> Vec<Cow<'_, str>> {
    textwrap::wrap(words, Options::new(width).word_splitter(WordSplitter::NoHyphenation))
}

fn text(x: usize, y: usize, words: &str, style: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{words}</text>\n")
}
