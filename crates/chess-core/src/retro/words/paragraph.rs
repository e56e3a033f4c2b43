//! The unit in which explanations are laid out.

use super::passage::{self, Passage, Scenes};
use super::table::Table;
use crate::{Board, SquareSet};

/// Some sentences, and the list that belongs to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// The sentences.
    pub text: String,
    /// It stands between the sentences and the list.
    pub table: Option<Table>,
    /// The list.
    pub points: Vec<Paragraph>,
    /// The parts of the sentences that the list belongs to. Each holds the next.
    pub(crate) refutations: Vec<Refutation>,
    /// The first move that it refutes, by which a later point can refer to it.
    pub(crate) tried: Option<String>,
    /// The positions that the sentences speak of.
    pub(crate) scenes: Scenes,
}

/// The words for the reason of a case, and a clause that recalls them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refutation {
    pub words: String,
    pub reminder: &'static str,
}

impl Paragraph {
    pub(crate) fn new(text: String, points: Vec<Paragraph>) -> Paragraph {
        Paragraph { text, points, ..Paragraph::default() }
    }

    /// The squares that the sentences name, without those of the list.
    pub fn squares(&self) -> SquareSet {
        passage::squares(&self.text)
    }

    /// The sentences, parted where they turn to another position.
    pub fn passages(&self) -> Vec<Passage<'_>> {
        self.scenes.part(&self.text)
    }

    /// Says that the sentences speak of these men, up to those that have a position already.
    pub(crate) fn about(mut self, board: &Board, unknown: SquareSet) -> Paragraph {
        self.scenes.open(&self.text, board, unknown);
        self
    }

    /// Adds a sentence at the very end.
    pub(crate) fn add(&mut self, sentence: &str) {
        if self.points.is_empty() {
            self.text += &format!(" {sentence}");
        } else {
            self.points.push(sentence.to_string().into());
        }
    }

    /// This paragraph with some sentences in front.
    pub(crate) fn after(self, opening: &str) -> Paragraph {
        Paragraph { text: format!("{opening} {}", self.text).trim().to_string(), ..self }
    }
}

impl From<Table> for Paragraph {
    fn from(table: Table) -> Paragraph {
        Paragraph { table: Some(table), ..Paragraph::default() }
    }
}

impl From<String> for Paragraph {
    fn from(text: String) -> Paragraph {
        Paragraph::new(text, Vec::new())
    }
}
