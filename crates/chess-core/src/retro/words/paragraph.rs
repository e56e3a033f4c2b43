//! The unit in which explanations are laid out.

use crate::SquareSet;

/// Some sentences, and the list that belongs to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// The sentences.
    pub text: String,
    /// The list.
    pub points: Vec<Paragraph>,
    /// The parts of the sentences that the list belongs to. Each holds the next.
    pub(crate) refutations: Vec<Refutation>,
    /// The first move that it refutes, by which a later point can refer to it.
    pub(crate) tried: Option<String>,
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
        let pairs = (0..self.text.len()).filter_map(|at| self.text.get(at..at + 2));
        let names = pairs.filter(|pair| pair.starts_with(|file: char| file.is_ascii_lowercase()));
        names.filter_map(|name| name.parse().ok()).collect()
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

impl From<String> for Paragraph {
    fn from(text: String) -> Paragraph {
        Paragraph::new(text, Vec::new())
    }
}
