//! What was asked about one coloring. Every format that is meant for people shows all of it.

use chess_core::retro::words::{self, Letters, Paragraph, RetroPlayText};
use chess_core::retro::{Coloring, LastMoves};

use super::last_moves;
use crate::answer::Answer;

/// The forced moves of a solution that are printed again as its retro-play: about a line.
const MOST_REPEATED: usize = 6;

/// Paragraphs that belong together.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Section {
    /// Without its colon.
    pub heading: Option<String>,
    /// A no-break space in them keeps a pair of moves together.
    pub paragraphs: Vec<Paragraph>,
    /// Whether the paragraphs are counted from 1.
    pub is_numbered: bool,
}

impl Section {
    pub(super) fn new(paragraphs: impl IntoIterator<Item = impl Into<Paragraph>>) -> Section {
        Section {
            paragraphs: paragraphs.into_iter().map(Into::into).collect(),
            ..Section::default()
        }
    }

    pub(super) fn under(self, heading: impl Into<String>) -> Section {
        Section { heading: Some(heading.into()), ..self }
    }
}

/// The mates, facts, history, last moves and retro-play, as far as they were asked for.
pub fn findings(answer: &Answer, coloring: &Coloring, letters: Letters) -> Vec<Section> {
    let mates = mates(answer, coloring, letters).into_iter();
    let mut sections: Vec<Section> = mates.map(|mate| Section::new([mate])).collect();
    if answer.request.options.facts {
        let facts = Some(words::facts(coloring, letters).join(" ")).filter(|it| !it.is_empty());
        sections.push(Section::new([facts.unwrap_or("No facts were found so far.".into())]));
    }
    if answer.request.options.history {
        sections.push(match coloring.history.is_empty() {
            true => Section::new(["History: none found so far".to_string()]),
            false => Section::new(words::history(coloring, letters)).under("History"),
        });
    }
    if answer.request.options.last_moves > 0 {
        sections.push(last_moves(&coloring.last_moves, letters));
    }
    let told_turn = answer.release.as_ref().and_then(|it| it.position.turn());
    if let (Some(release), Some(turn)) = (&answer.release, told_turn) {
        let parts = Section { is_numbered: true, ..Section::new(release.told(letters)) };
        sections.push(parts.under(format!("Solution, {turn:?} to move")));
    }
    for play in &coloring.retroplay {
        let RetroPlayText { heading, moves, remarks, .. } = words::retroplay(play, letters);
        let moves = match told_turn == Some(play.turn) && moves.len() > MOST_REPEATED {
            true => format!("The {} forced single moves above.", moves.len()),
            false => moves.join(" "),
        };
        let parts = [moves, remarks].into_iter().filter(|part| !part.is_empty());
        sections.push(Section::new(parts).under(heading));
    }
    sections
}

fn last_moves(sequences: &[LastMoves], letters: Letters) -> Section {
    let tables = Section::new(last_moves::tables(&words::last_moves(sequences, letters)));
    match sequences.first().map(|it| it.moves.len()) {
        None => Section::new(["Last moves: none found so far".to_string()]),
        Some(1) => tables.under("Last move"),
        Some(_) => tables.under("Last moves, newest first"),
    }
}

/// One paragraph for each side that may be to move and may mate, or for each retraction.
pub fn mates(answer: &Answer, coloring: &Coloring, letters: Letters) -> Vec<Paragraph> {
    let Some(stipulation) = answer.query.stipulation() else { return Vec::new() };
    let paragraph = |mate| {
        let mut paragraph = words::mate(mate, stipulation, letters);
        if !mate.is_decided && !answer.request.options.prove && answer.solution.cuts.is_empty() {
            paragraph.text += " That depends on the past, and no games were looked for.";
        }
        paragraph
    };
    let retractions = coloring.last_moves.iter().filter(|line| line.mate.is_some());
    let retractions = retractions.map(|line| words::retraction(line, stipulation, letters));
    coloring.mates.iter().map(paragraph).chain(retractions).collect()
}
