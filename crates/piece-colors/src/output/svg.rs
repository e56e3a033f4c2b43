//! Diagrams beside their colorings, as one picture.

use chess_core::{Board, Color, File, Rank, Role, Square, SquareSet};

use super::figurines;
use crate::answer::Answer;
use crate::prose::words::plural;
use crate::summary::{self, caption};

const SQUARE: usize = 40;
const BOARD: usize = 8 * SQUARE;
const MARGIN: usize = 32;
const LINE: usize = 22;
/// A board with its coordinates and two lines of caption.
const PANEL_WIDTH: usize = BOARD + MARGIN + 8;
const PANEL_HEIGHT: usize = BOARD + 4 * LINE;
const MOST_COLUMNS: usize = 3;
/// How many characters of a heading fit above one board.
const CHARACTERS: usize = 36;

const INK: &str = "#1c1c1c";
const MARK: &str = "#c8321e";

/// A picture draws no more boards than these, or viewers would refuse its height.
pub const MOST_BOARDS: usize = 100;
/// In characters.
const LONGEST_TITLE: usize = 200;

/// The drawing of one problem.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Each with its style.
    headings: Vec<(String, String)>,
    panels: Vec<String>,
}

impl Figure {
    /// Draws a diagram beside its colorings.
    pub fn new(answer: &Answer) -> Figure {
        let title = answer.title.as_ref().map(|it| it.chars().take(LONGEST_TITLE).collect());
        let bold = r#"font-size="16" font-weight="bold""#.to_string();
        let mut headings = Vec::from_iter(title.map(|title| (title, bold)));
        headings.push((summary::verdict(answer), String::new()));
        if answer.solution.unsettled().is_some_and(|men| !men.is_empty()) {
            headings.push(("framed men are not settled".to_string(), format!(r#"fill="{MARK}""#)));
        }
        Figure { headings, panels: panels(answer) }
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        self.panels.iter().map(String::len).sum()
    }
}

/// The problems so far, one under the other.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    body: String,
    columns: usize,
    height: usize,
    /// Drawn or not.
    boards: usize,
}

impl Picture {
    /// Draws a diagram beside its colorings.
    pub fn add(&mut self, answer: &Answer) {
        self.add_figure(Figure::new(answer));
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
            self.write(&note, self.columns, &format!(r#"fill="{MARK}""#));
            self.height += LINE;
        }
    }

    fn draw(&mut self, headings: &[(String, String)], panels: &[String]) {
        let columns = panels.len().min(MOST_COLUMNS);
        self.columns = self.columns.max(columns);
        self.height += LINE / 2;
        for (words, style) in headings {
            self.write(words, columns, style);
        }
        self.height += LINE * 2 / 3;
        for row in panels.chunks(columns) {
            for (column, panel) in row.iter().enumerate() {
                let (x, y) = (MARGIN + column * PANEL_WIDTH, self.height);
                self.body += &format!("<g transform=\"translate({x} {y})\">\n{panel}</g>\n");
            }
            self.height += PANEL_HEIGHT;
        }
    }

    fn write(&mut self, words: &str, columns: usize, style: &str) {
        for line in textwrap::wrap(words, columns * CHARACTERS) {
            self.height += LINE;
            self.body += &text(MARGIN, self.height, &line, style);
        }
    }

    /// The SVG file.
    pub fn document(&self) -> String {
        let (width, height) = (self.columns * PANEL_WIDTH + MARGIN - 8, self.height);
        let men = Role::ALL.map(|role| {
            let (outline, lines) = figurines::paths(role);
            let lines = format!(r#"<path d="{lines}" fill="none" stroke="currentColor"/>"#);
            format!(
                "<g id=\"{role:?}\" transform=\"scale(0.4)\" stroke=\"{INK}\" stroke-width=\"3.2\" \
                 stroke-linejoin=\"round\" stroke-linecap=\"round\"><path d=\"{outline}\"/>{lines}</g>\n"
            )
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"15\" fill=\"{INK}\">\n\
             <defs>\n{}{}</defs>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            men.concat(),
            empty_board(),
            self.body,
        )
    }
}

/// The diagram, unless its only coloring would repeat it, and then the colorings.
fn panels(answer: &Answer) -> Vec<String> {
    let (diagram, colorings) = (answer.problem.board(), &answer.solution.colorings);
    let unsettled = answer.solution.unsettled().unwrap_or(SquareSet::EMPTY);
    let unknown = answer.unknown();
    let mut panels = Vec::new();
    if !unknown.is_empty() || colorings.is_empty() {
        let [white, black] = Color::ALL.map(|color| (diagram.by_color(color) - unknown).len());
        let count = match (white + black, unknown.len()) {
            (_, 0) => format!("{white}+{black}"),
            (0, men) => format!("{men} men of unknown color"),
            (_, men) => format!("{white}+{black}, and {} of unknown color", plural(men, "man")),
        };
        panels.push(panel(diagram, unknown, unsettled, [&count, ""]));
    }
    // One too many tells the picture that it is not whole.
    for coloring in colorings.iter().take(MOST_BOARDS + 1) {
        let status = if coloring.game.is_some() { "proved" } else { "not refuted" };
        panels.push(panel(
            &coloring.board,
            SquareSet::EMPTY,
            unsettled,
            [&caption(coloring), status],
        ));
    }
    panels
}

fn panel(board: &Board, unknown: SquareSet, framed: SquareSet, captions: [&str; 2]) -> String {
    let mut svg = String::from("<use xlink:href=\"#board\"/>\n");
    for square in framed {
        let ((x, y), side) = (corner(square), SQUARE - 4);
        svg += &format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" rx=\"4\" fill=\"none\" \
             stroke=\"{MARK}\" stroke-width=\"2.5\"/>\n",
            x + 2,
            y + 2,
        );
    }
    for (square, man) in board.men_on(SquareSet::ALL) {
        let (fill, lines) = match man.color() {
            _ if unknown.contains(square) => ("#969ca3", INK),
            Color::White => ("#fff", INK),
            Color::Black => (INK, "#fff"),
        };
        let ((x, y), role) = (corner(square), man.role());
        svg += &format!(
            "<use xlink:href=\"#{role:?}\" x=\"{x}\" y=\"{y}\" fill=\"{fill}\" color=\"{lines}\"/>\n"
        );
    }
    for (caption, line) in captions.into_iter().zip(2..).filter(|(it, _)| !it.is_empty()) {
        svg += &text(BOARD / 2, BOARD + line * LINE - 2, caption, r#"text-anchor="middle""#);
    }
    svg
}

fn empty_board() -> String {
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
        "<g id=\"board\">\n{frame} fill=\"#f3e6cf\"/>\n<path d=\"{dark}\" fill=\"#c9a77c\"/>\n\
         {frame} fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.5\"/>\n{labels}</g>\n"
    )
}

/// The top left corner of a square.
fn corner(square: Square) -> (usize, usize) {
    (square.file().index() * SQUARE, (7 - square.rank().index()) * SQUARE)
}

fn text(x: usize, y: usize, words: &str, style: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{words}</text>\n")
}
