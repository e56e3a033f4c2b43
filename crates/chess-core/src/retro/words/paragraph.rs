//! The unit in which explanations are laid out.

use super::english::continued;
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
    /// The bytes that follow them in the text.
    pub added: usize,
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
        self.scenes.open(self.text.len(), board, unknown);
        self
    }

    /// Adds a sentence at the very end.
    pub(crate) fn add(&mut self, sentence: &str) {
        if self.points.is_empty() {
            self.text += &format!(" {sentence}");
            self.refutations.iter_mut().for_each(|it| it.added += 1 + sentence.len());
            self.scenes.lengthen(1 + sentence.len());
        } else {
            self.points.push(sentence.to_string().into());
        }
    }

    /// Tells one of its refutations by a `reference`, without the list.
    pub(crate) fn refer(&mut self, Refutation { words, added, .. }: &Refutation, reference: &str) {
        let (opening, rest) = self.text.split_at(self.text.len() - added - words.len());
        self.text = continued(opening, reference) + &rest[words.len()..];
        self.points.clear();
        self.scenes.keep_first();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_around_a_refutation_move_neither_it_nor_its_position() {
        let [outer, inner]: [Board; 2] =
            ["k7/8/K7/8/8/8/8/8", "1k6/8/K7/8/8/8/8/8"].map(|it| it.parse().unwrap());
        let mut told = Paragraph::from("it fails.".to_string()).about(&inner, SquareSet::EMPTY);
        told.refutations.push(Refutation { words: told.text.clone(), reminder: "", added: 0 });
        let mut told = told.after("Before that,").about(&outer, SquareSet::EMPTY).after("So.");
        told.add("Again: it fails.");
        let passages = told.passages().into_iter().map(|it| (it.text, it.men.unwrap().0));
        assert!(passages.eq([("So. Before that,", outer), ("it fails. Again: it fails.", inner)]));

        told.refer(&told.refutations[0].clone(), "as above.");
        assert_eq!(told.text, "So. Before that, as above. Again: it fails.");
        assert_eq!(told.passages().len(), 1);
    }
}
