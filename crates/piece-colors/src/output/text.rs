//! An answer for people.

use anstyle::{Ansi256Color, Style};
use chess_core::retro::{Coloring, Game, LastMoves};
use chess_core::{Board, Color, File, Rank, Square, SquareSet};
use itertools::Itertools;

use crate::answer::Answer;
use crate::letters::Letters;
use crate::prose::words::plural;
use crate::prose::{self, Paragraph};
use crate::summary::{self, caption};

const WIDTH: usize = 80;
/// A solution and its cook. More games would bury the boards.
const MOST_GAMES: usize = 2;

// The board sets both ink and ground, so it looks the same on dark and light terminals. The squares
// are middle tones, on which white and black letters both stand out.
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(137);
const DARK_SQUARE: Ansi256Color = Ansi256Color(95);
const WHITE_MAN: Ansi256Color = Ansi256Color(231);
const BLACK_MAN: Ansi256Color = Ansi256Color(16);
const UNKNOWN_MAN: Ansi256Color = Ansi256Color(123);

/// Whether a text has the escape codes of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Only the characters.
    Plain,
    /// Bold type, and boards in color.
    Ansi,
}

impl Paint {
    fn apply(self, style: Style, text: &str) -> String {
        match self {
            Paint::Plain => text.to_string(),
            Paint::Ansi => format!("{style}{text}{style:#}"),
        }
    }

    fn bold(self, text: &str) -> String {
        self.apply(Style::new().bold(), text)
    }
}

/// Blocks with blank lines between them. The last is the verdict.
pub fn answer(answer: &Answer, letters: Letters, paint: Paint) -> String {
    let colorings = &answer.solution.colorings;
    let mut blocks = Vec::from_iter(answer.title.iter().map(|it| paint.bold(it)));
    if colorings.is_empty() {
        blocks.push(board(answer.problem.board(), answer.unknown(), &[], letters, paint));
    }
    for (coloring, number) in colorings.iter().zip(1..) {
        let heading = (colorings.len() > 1).then(|| paint.bold(&format!("coloring {number}")));
        let notes: Vec<_> =
            heading.into_iter().chain([caption(coloring), proof(coloring)]).collect();
        let board = board(&coloring.board, SquareSet::EMPTY, &notes, letters, paint);
        blocks.push(format!("{board}\n\n{}", letters.placement(&coloring.board)));
        if colorings.len() <= MOST_GAMES {
            blocks.extend(coloring.game.as_ref().and_then(|game| moves(game, letters)));
        }
        if answer.request.options.last_moves > 0 {
            blocks.push(last_moves(
                &coloring.last_moves,
                answer.request.options.last_moves,
                letters,
            ));
        }
    }
    if colorings.len() > MOST_GAMES && colorings.iter().any(|it| it.game.is_some()) {
        blocks.push("--pgn FILE writes the games.".to_string());
    }
    blocks.extend(explanation(answer, letters));
    blocks.extend(settled(answer, letters));
    blocks.push(paint.bold(&summary::verdict(answer)) + "\n");
    blocks.join("\n\n")
}

/// The board with its coordinates, and notes at its side. A `?` marks a man of unknown color.
fn board(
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

fn proof(coloring: &Coloring) -> String {
    match &coloring.game {
        Some(game) => format!("proved by a game of {}", plural(game.moves().len(), "single move")),
        None => "not refuted".to_string(),
    }
}

fn moves(game: &Game, letters: Letters) -> Option<String> {
    let pairs = letters.full_moves(game).into_iter().zip(1..);
    let text = super::fill(pairs.map(|(pair, number)| format!("{number}.{pair}")), WIDTH);
    (!text.is_empty()).then_some(text)
}

fn last_moves(lines: &[LastMoves], length: usize, letters: Letters) -> String {
    let heading = match (lines, length) {
        ([], _) => "Last moves: none found so far",
        (_, 1) => "Last move:",
        _ => "Last moves, newest first:",
    };
    let moves = |line: &LastMoves| {
        let mover = line.moves.first().map(|last| format!("{:?}: ", last.mover));
        mover.unwrap_or_default() + &line.moves.iter().map(|it| letters.last_move(it)).join(", ")
    };
    let width = lines.iter().map(|line| moves(line).len()).max().unwrap_or(0);
    let row = |line: &LastMoves| {
        let status = if line.game.is_some() { "proved" } else { "not refuted" };
        format!("\n  {:width$}   {status}", moves(line))
    };
    heading.to_string() + &lines.iter().map(row).join("")
}

fn explanation(answer: &Answer, letters: Letters) -> Option<String> {
    let steps = prose::steps(answer, letters);
    let mut lines = Vec::new();
    for (step, number) in steps.iter().zip(1..) {
        let label = if steps.len() > 1 { format!("{number}. ") } else { String::new() };
        outline(step, &label, &mut lines);
    }
    lines.extend(prose::remark(answer, letters).map(|remark| wrap(&remark, "", "")));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn outline(paragraph: &Paragraph, label: &str, lines: &mut Vec<String>) {
    let margin = " ".repeat(label.len());
    lines.push(wrap(&paragraph.text, label, &margin));
    for point in &paragraph.points {
        outline(point, &format!("{margin}- "), lines);
    }
}

/// With several colorings, what they have in common.
fn settled(answer: &Answer, letters: Letters) -> Option<String> {
    let [first, _, ..] = &answer.solution.colorings[..] else { return None };
    let (board, unsettled) = (&first.board, answer.solution.unsettled()?);
    let settled = |color| (board.by_color(color) - unsettled) & answer.unknown();
    let rows = [
        ("Settled as white: ", settled(Color::White)),
        ("Settled as black: ", settled(Color::Black)),
        ("Not settled: ", unsettled),
    ];
    let rows = rows.into_iter().filter(|(_, men)| !men.is_empty());
    Some(rows.map(|(label, men)| wrap(&letters.list(board, men), label, "  ")).join("\n"))
}

/// Breaks a text at spaces only, so that moves stay whole. `first` and `rest` begin the lines.
fn wrap(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
