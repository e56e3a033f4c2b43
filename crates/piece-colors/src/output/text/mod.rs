//! An answer for people.

mod board;

use anstyle::Style;
use chess_core::SquareSet;
use chess_core::retro::words::english::plural;
use chess_core::retro::words::{self, Letters, MoveLine, Paragraph, RetroPlayText};
use chess_core::retro::{Coloring, Game, LastMoves};
use itertools::Itertools;

use self::board::board;
use crate::answer::Answer;
use crate::summary;

const WIDTH: usize = 80;
/// A solution and its cook. More games would bury the boards.
const MOST_GAMES: usize = 2;
/// The forced moves of a solution that are printed again as its retro-play: about a line.
const MOST_REPEATED: usize = 6;
/// A board in color has six times the bytes, which a very long list cannot afford.
const MOST_PAINTED: usize = 1000;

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

/// The verdict and the solutions, then the reasons, and last the games.
pub fn answer(answer: &Answer, letters: Letters, paint: Paint) -> String {
    let colorings = &answer.solution.colorings;
    let paint = if colorings.len() > MOST_PAINTED { Paint::Plain } else { paint };
    let head = answer.title.iter().cloned().chain([summary::verdict(answer, letters)]);
    let head = head.map(|line| paint.bold(&line));
    let mut blocks = Blocks(head.chain(summary::notices(answer, letters)).join("\n"));
    blocks.extend(settled(answer, letters));
    if colorings.is_empty() {
        blocks.push(board(answer.problem.board(), answer.problem.unknown(), &[], letters, paint));
    }
    for (coloring, number) in colorings.iter().zip(1..) {
        let heading = (colorings.len() > 1)
            .then(|| paint.bold(&format!("{} {number}", summary::noun(answer))));
        let status = summary::status(coloring.game.is_some()).to_string();
        let notes = heading.into_iter().chain(summary::added(answer, coloring, letters));
        let notes = notes.chain([summary::caption(coloring), status]).collect_vec();
        blocks.push(board(&coloring.board, SquareSet::EMPTY, &notes, letters, paint));
        blocks.push(letters.placement(&coloring.board));
        blocks.extend(findings(answer, coloring, letters));
    }
    blocks.extend(explanation(answer, letters));
    blocks.extend(games(answer, letters));
    blocks.0 + "\n"
}

/// A text that grows by blocks, with a blank line before each.
struct Blocks(String);

impl Blocks {
    fn push(&mut self, block: String) {
        self.0.extend(["\n\n", &block]);
    }

    fn extend(&mut self, blocks: impl IntoIterator<Item = String>) {
        blocks.into_iter().for_each(|block| self.push(block));
    }
}

/// What was asked about one coloring.
fn findings(answer: &Answer, coloring: &Coloring, letters: Letters) -> Vec<String> {
    let mut blocks = Vec::new();
    for mate in summary::mates(answer, coloring, letters) {
        let mut lines = Vec::new();
        outline(&mate, "", &mut lines);
        blocks.push(lines.join("\n"));
    }
    if answer.request.options.facts {
        let facts = words::facts(coloring, letters).join(" ");
        blocks.push(wrap(
            if facts.is_empty() { "No facts were found so far." } else { &facts },
            "",
            "",
        ));
    }
    if answer.request.options.last_moves > 0 {
        blocks.push(last_moves(&coloring.last_moves, letters));
    }
    let told_turn = answer.release.as_ref().and_then(|it| it.position.turn());
    if let (Some(release), Some(turn)) = (&answer.release, told_turn) {
        let mut lines = vec![format!("Solution, {turn:?} to move:")];
        for (part, number) in release.told(letters).iter().zip(1..) {
            outline(part, &format!("  ({number}) "), &mut lines);
        }
        blocks.push(lines.join("\n"));
    }
    for play in &coloring.retroplay {
        let RetroPlayText { heading, moves, remarks, .. } = words::retroplay(play, letters);
        let moves = match told_turn == Some(play.turn) && moves.len() > MOST_REPEATED {
            true => format!("The {} forced single moves above.", moves.len()),
            false => moves.join(" "),
        };
        let parts = [moves, remarks].into_iter().filter(|part| !part.is_empty());
        blocks.push(format!("{heading}:\n{}", parts.map(|it| wrap(&it, "  ", "  ")).join("\n")));
    }
    blocks
}

fn games(answer: &Answer, letters: Letters) -> Vec<String> {
    let (colorings, noun) = (&answer.solution.colorings, summary::noun(answer));
    let mut games =
        colorings.iter().zip(1..).filter_map(|(it, number)| Some((it.game.as_ref()?, number)));
    if colorings.len() > MOST_GAMES {
        return Vec::from_iter(games.next().map(|_| "--pgn FILE writes the games.".to_string()));
    }
    let block = |(game, number): (&Game, usize)| {
        let whose =
            if colorings.len() > 1 { format!(" of {noun} {number}") } else { String::new() };
        let pairs = letters.full_moves(game).into_iter().zip(1..);
        let moves = super::fill(pairs.map(|(pair, number)| format!("{number}.{pair}")), WIDTH);
        let proof = match game.moves().len() {
            0 => format!("Proof game{whose}: none is needed for the initial array."),
            length => format!("Proof game{whose}, {}:\n{moves}", plural(length, "single move")),
        };
        let sequel = summary::sequel(answer, game, letters).map(|it| wrap(&it, "", ""));
        [proof].into_iter().chain(sequel).join("\n")
    };
    games.map(block).collect()
}

fn last_moves(sequences: &[LastMoves], letters: Letters) -> String {
    /// Longer lines do not push the statuses of the others to the right.
    const WIDEST: usize = WIDTH - 16;
    let heading = match sequences.first().map(|it| it.moves.len()) {
        None => "Last moves: none found so far",
        Some(1) => "Last move:",
        Some(_) => "Last moves, newest first:",
    };
    let lines = words::last_moves(sequences, letters);
    let moves = |line: &MoveLine| format!("{:?}: {}", line.mover, line.moves.join(", "));
    let width = lines.iter().map(|line| moves(line).len()).filter(|&it| it <= WIDEST).max();
    let row = |line: &MoveLine| {
        let (moves, status) = (moves(line), summary::status(line.is_proved));
        match width.filter(|&width| moves.len() <= width) {
            Some(width) => format!("\n  {moves:width$}   {status}"),
            None => {
                let (older, newest) = (line.moves.len() - 1, format!("{:?}:", line.mover));
                let commas = std::iter::repeat_n(",", older).chain([""]);
                let items = line.moves.iter().zip(commas).map(|(mv, comma)| format!("{mv}{comma}"));
                let items = [newest].into_iter().chain(items).chain([format!("  {status}")]);
                format!("\n  {}", super::fill(items, WIDTH - 4).replace('\n', "\n    "))
            }
        }
    };
    heading.to_string() + &lines.iter().map(row).join("")
}

fn explanation(answer: &Answer, letters: Letters) -> Option<String> {
    let narrator = answer.narrator(letters)?;
    let steps = narrator.steps();
    let mut lines = Vec::new();
    for (step, number) in steps.iter().zip(1..) {
        let label = if steps.len() > 1 { format!("{number}. ") } else { String::new() };
        outline(step, &label, &mut lines);
    }
    lines.extend(narrator.remark().map(|remark| wrap(&remark, "", "")));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn outline(paragraph: &Paragraph, label: &str, lines: &mut Vec<String>) {
    let margin = " ".repeat(label.len());
    lines.push(wrap(&paragraph.text, label, &margin));
    for point in &paragraph.points {
        outline(point, &format!("{margin}- "), lines);
    }
}

fn settled(answer: &Answer, letters: Letters) -> Option<String> {
    let rows = summary::settled(answer, letters);
    let mut lines = rows.iter().map(|(label, men)| wrap(men, &format!("{label}: "), "  "));
    (!rows.is_empty()).then(|| lines.join("\n"))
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
