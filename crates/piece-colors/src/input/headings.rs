//! The words of a piece list that are no men, and what their language says about its letters.

use chess_core::{Color, Role};

use super::{Fault, Grammar};
use crate::letters::Letters;

/// Popeye lets a word be shortened.
const SHORTEST: usize = 3;

/// What a heading says of the men after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Side(Color),
    Unknown,
    /// Popeye's keyword before the list.
    Pieces,
}

const WHITE: Heading = Heading::Side(Color::White);
const BLACK: Heading = Heading::Side(Color::Black);
const WORDS: [(&str, Heading, Option<Letters>); 13] = [
    ("white", WHITE, Some(Letters::En)),
    ("black", BLACK, Some(Letters::En)),
    ("weiss", WHITE, Some(Letters::De)),
    ("weiß", WHITE, Some(Letters::De)),
    ("schwarz", BLACK, Some(Letters::De)),
    ("blancs", WHITE, Some(Letters::Fr)),
    ("noirs", BLACK, Some(Letters::Fr)),
    ("blancas", WHITE, Some(Letters::Es)),
    ("negras", BLACK, Some(Letters::Es)),
    ("unknown", Heading::Unknown, None),
    ("pieces", Heading::Pieces, None),
    ("pièces", Heading::Pieces, Some(Letters::Fr)),
    ("steine", Heading::Pieces, Some(Letters::De)),
];

/// The heading that a word is or begins, and its language. `bla` may be black or white, and is none.
pub fn heading(word: &str) -> Option<(Heading, Option<Letters>)> {
    let word = Some(word.to_lowercase()).filter(|word| word.len() >= SHORTEST)?;
    let mut fits = WORDS.into_iter().filter(|(whole, ..)| whole.starts_with(&word));
    let (_, heading, language) = fits.next()?;
    fits.all(|(_, other, _)| other == heading).then_some((heading, language))
}

/// Reads the piece letters of one line.
pub struct Alphabet {
    grammar: Grammar,
    /// The languages that the line is written in.
    spoken: Vec<Letters>,
}

impl Alphabet {
    pub fn new(grammar: Grammar) -> Alphabet {
        Alphabet { grammar, spoken: Vec::new() }
    }

    pub fn letters(&self) -> Letters {
        self.grammar.letters
    }

    pub fn hear(&mut self, language: Option<Letters>) {
        self.spoken.extend(language.filter(|it| !self.spoken.contains(it)));
    }

    /// Refuses a letter that the line's language reads otherwise, unless the user chose the set.
    pub fn role(&self, letter: char) -> Result<Role, Fault> {
        let Grammar { letters, are_letters_chosen, .. } = self.grammar;
        let role = letters.read(letter).ok_or(Fault::Letter(letter, letters))?.role();
        let differs = |set: &&Letters| set.read(letter).is_some_and(|man| man.role() != role);
        match self.spoken.iter().find(differs) {
            Some(&spoken) if !are_letters_chosen => {
                Err(Fault::Language { letter: letter.to_ascii_uppercase(), letters, spoken })
            }
            _ => Ok(role),
        }
    }
}
