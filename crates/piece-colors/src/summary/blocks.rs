//! All that follows the verdict, in the order in which a person reads it.

use chess_core::retro::words::Letters;
use chess_core::retro::words::english::{plural, sentence};
use chess_core::retro::{Coloring, Dead, Game};
use itertools::Itertools;

use super::clusters;
use super::findings::{Block, MOST_BOARDS, Section, findings};
use super::labels::{added, caption, settled, status};
use super::variations;
use super::verdict::noun;
use crate::answer::Answer;

/// A solution and its cook. More games would bury the boards.
const MOST_GAMES: usize = 2;

/// What all solutions share, the solutions with their findings, the reasons and the versions.
pub fn blocks(answer: &Answer, letters: Letters) -> Vec<Block> {
    if let Some(listed) = &answer.solution.clusters {
        return clusters::blocks(answer, listed, letters);
    }
    let rows = settled(answer, letters).into_iter().map(|(label, men)| format!("{label}: {men}"));
    let mut blocks = vec![Block::Section(Section::new(rows))];
    blocks.extend(entries(answer, letters));
    blocks.extend(explanation(answer, letters).into_iter().map(Block::Section));
    blocks.extend(variations::sections(answer, letters).into_iter().map(Block::Section));
    blocks.retain(|block| !matches!(block, Block::Section(it) if it.paragraphs.is_empty()));
    blocks
}

fn entries(answer: &Answer, letters: Letters) -> Vec<Block> {
    let (colorings, noun) = (&answer.solution.colorings, noun(answer));
    let mut entries = colorings.iter().zip(1..).collect_vec();
    if entries.len() > MOST_BOARDS {
        entries.sort_by_key(|(coloring, _)| coloring.game.is_none());
    }
    let (drawn, rest) = entries.split_at(MOST_BOARDS.min(entries.len()));
    let notes = |it: &Coloring| {
        let status = status(it.game.is_some()).to_string();
        added(answer, it, letters).into_iter().chain([caption(it), status]).collect_vec()
    };

    let mut blocks = Vec::new();
    for &(coloring, number) in drawn {
        let name = (colorings.len() > 1).then(|| format!("{noun} {number}"));
        blocks.push(Block::Board { board: coloring.board, name, notes: notes(coloring) });
        let sections = findings(answer, coloring, letters).into_iter();
        let ending =
            unlockings(answer, number - 1, letters).or_else(|| ending(answer, coloring, letters));
        blocks.extend(sections.chain(ending).map(Block::Section));
    }
    if answer.request.abridges && !answer.solution.lists_all_colorings && !rest.is_empty() {
        let (shown, all) = (drawn.len(), colorings.len());
        let hint = format!("These are {shown} of the {all} {noun}s found; --max {all} lists them.");
        blocks.push(Block::Section(Section::new([hint])));
        return blocks;
    }
    let mut lines = Vec::new();
    for &(coloring, number) in rest.iter().sorted_by_key(|(_, number)| number) {
        let (placement, notes) = (letters.placement(&coloring.board), notes(coloring).join(", "));
        lines.push(format!("{noun} {number}: {placement}, {notes}"));
        let findings = findings(answer, coloring, letters);
        if !findings.is_empty() {
            blocks.extend(
                [Section::new(lines.drain(..))].into_iter().chain(findings).map(Block::Section),
            );
        }
    }
    blocks.push(Block::Section(Section::new(lines)));
    blocks
}

/// What unlocks the coloring with this `index`, or each of its last moves, where there are several.
fn unlockings(answer: &Answer, index: usize, letters: Letters) -> Option<Section> {
    let own = answer.unlockings.iter().filter(|it| it.coloring == index);
    // Nobody asks who took whom in a few of very many colorings.
    let own = own.filter(|it| it.length > 0 || answer.solution.lists_all_colorings);
    let section = Section::new(own.filter_map(|it| it.told(letters)));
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
    let steps = narrator.steps();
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
