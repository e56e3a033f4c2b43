//! All that follows the verdict, in the order in which a person reads it.

use chess_core::Board;
use chess_core::retro::words::english::{plural, sentence};
use chess_core::retro::words::{self, Letters};
use chess_core::retro::{Coloring, Dead, Game};
use itertools::Itertools;

use super::findings::Section;
use super::found::{Found, found};
use super::labels::settled;
use super::variations;
use super::verdict::noun;
use crate::answer::Answer;

/// A solution and its cook. More games would bury the boards.
const MOST_GAMES: usize = 2;

/// Further entries of a list get a line each.
const MOST_BOARDS: usize = 3;

/// One part of an answer.
#[derive(Clone, Debug)]
pub enum Block {
    /// A position that was found.
    Board {
        /// All its men have their colors.
        board: Board,
        /// `coloring 2`, if there are several.
        name: Option<String>,
        /// A few words each.
        notes: Vec<String>,
    },
    /// Words.
    Section(Section),
}

/// What all solutions share, the solutions with their findings, the reasons and the versions.
pub fn blocks(answer: &Answer, letters: Letters) -> Vec<Block> {
    let rows = settled(answer, letters).into_iter().map(|(label, men)| format!("{label}: {men}"));
    let mut blocks = vec![Block::Section(Section::new(rows))];
    blocks.extend(entries(answer, letters));
    blocks.extend(explanation(answer, letters).into_iter().map(Block::Section));
    blocks.extend(variations::sections(answer, letters).into_iter().map(Block::Section));
    blocks.retain(|block| !matches!(block, Block::Section(it) if it.paragraphs.is_empty()));
    blocks
}

fn entries(answer: &Answer, letters: Letters) -> Vec<Block> {
    let mut entries = found(answer, letters).collect_vec();
    let all = entries.len();
    if all > MOST_BOARDS {
        entries.sort_by_key(|it| it.coloring.is_some_and(|(_, it)| it.game.is_none()));
    }
    let mut rest = entries.split_off(MOST_BOARDS.min(all));
    let (mut blocks, mut lines) = (Vec::new(), Vec::new());
    for Found { board, name, notes, findings, coloring } in entries {
        blocks.push(Block::Board { board, name, notes });
        let ending = coloring.and_then(|(index, it)| {
            cooks(answer, index, letters).or_else(|| ending(answer, it, letters))
        });
        blocks.extend(findings.into_iter().chain(ending).map(Block::Section));
    }
    let is_cut = !answer.solution.lists_all_colorings && answer.solution.clusters.is_none();
    if answer.request.abridges && is_cut && !rest.is_empty() {
        let noun = noun(answer);
        lines.push(format!(
            "These are {MOST_BOARDS} of the {all} {noun}s found; --max {all} lists them."
        ));
        rest.clear();
    }
    rest.sort_by_key(|it| it.coloring.map(|(index, _)| index));
    for Found { board, name, notes, findings, .. } in rest {
        let (name, placement) = (name.unwrap_or_default(), letters.placement(&board));
        lines.push(format!("{name}: {placement}, {}", notes.join(", ")));
        if !findings.is_empty() {
            blocks.push(Block::Section(Section::new(lines.drain(..))));
            blocks.extend(findings.into_iter().map(Block::Section));
        }
    }
    let clusters = answer.solution.clusters.iter().filter(|_| !answer.query.is_one_position());
    lines.extend(clusters.filter_map(words::other_placements));
    blocks.push(Block::Section(Section::new(lines)));
    blocks
}

/// How the coloring with this `index` is released, or each of its last moves, where there are several.
fn cooks(answer: &Answer, index: usize, letters: Letters) -> Option<Section> {
    let section = Section::new(answer.cooks_of(index).filter_map(|it| it.told(letters)));
    let section = Section { is_numbered: section.paragraphs.len() > 1, ..section };
    (!section.paragraphs.is_empty()).then(|| section.under("How it can come about"))
}

/// The last move is often the point, and would be hidden at the end of a long game.
fn ending(answer: &Answer, coloring: &Coloring, letters: Letters) -> Option<Section> {
    let is_told = !coloring.last_moves.is_empty()
        || !coloring.retroplay.is_empty()
        || answer.release.is_some();
    let is_due = !is_told && answer.solution.colorings.len() <= MOST_GAMES;
    let last = coloring.game.as_ref().filter(|_| is_due)?.last_move()?;
    let (mover, text) = (last.mover, letters.last_move(&last));
    Some(Section::new([sentence(&format!("in the proof game, {mover:?}'s last move is {text}"))]))
}

fn explanation(answer: &Answer, letters: Letters) -> Vec<Section> {
    let Some(narrator) = answer.narrator(letters) else { return Vec::new() };
    // A cluster has its reasons beside it.
    let steps = if answer.solution.clusters.is_some() { Vec::new() } else { narrator.steps() };
    let steps = Section { is_numbered: steps.len() > 1, ..Section::new(steps) };
    vec![steps, Section::new(narrator.remark())]
}

/// The proof games, unless there are too many solutions for that.
pub fn games(answer: &Answer, letters: Letters) -> Vec<Section> {
    let (colorings, noun) = (&answer.solution.colorings, noun(answer));
    let section = |(coloring, number): (&Coloring, usize)| {
        let game = coloring.game.as_ref().filter(|_| colorings.len() <= MOST_GAMES)?;
        let whose =
            if colorings.len() > 1 { format!(" of {noun} {number}") } else { String::new() };
        let pairs = letters.full_moves(game).into_iter().zip(1..);
        let mut moves = pairs.map(|(it, number)| format!("{number}.{}", it.replace(' ', "\u{a0}")));
        let proof = match game.moves().len() {
            0 => vec![format!("Proof game{whose}: none is needed for the initial array.")],
            length => {
                vec![
                    format!("Proof game{whose}, {}:", plural(length, "single move")),
                    moves.join(" "),
                ]
            }
        };
        Some(Section::new(proof.into_iter().chain(sequel(answer, game, letters))))
    };
    colorings.iter().zip(1..).filter_map(section).collect()
}

/// Where the position is given as alive: the moves from there to a mate.
fn sequel(answer: &Answer, game: &Game, letters: Letters) -> Option<String> {
    let line = game.alive_san().filter(|_| answer.problem.dead() == Some(Dead::No))?;
    let sequel = line.iter().skip(game.moves().len().min(1)).map(|san| letters.san(san)).join(" ");
    (!sequel.is_empty()).then(|| format!("A mate can follow: {sequel}"))
}
