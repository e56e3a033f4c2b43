//! The words of a piece list that are no men, and what their language says about its letters.

use chess_core::retro::words::Letters;
use chess_core::retro::words::english::noun;
use chess_core::{Color, Role};
use itertools::Itertools;

use super::fault::{Fault, quoted};

/// What a heading says of the men after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Side(Color),
    Unknown,
    /// Popeye's keyword before the list.
    Pieces,
    /// Popeye's fairy men, whom both sides may move.
    Neutral,
}

const WHITE: Heading = Heading::Side(Color::White);
const BLACK: Heading = Heading::Side(Color::Black);
const WORDS: [(&str, Heading, Option<Letters>); 14] = [
    ("white", WHITE, Some(Letters::En)),
    ("black", BLACK, Some(Letters::En)),
    ("weiss", WHITE, Some(Letters::De)),
    ("weiß", WHITE, Some(Letters::De)),
    ("schwarz", BLACK, Some(Letters::De)),
    ("blancs", WHITE, Some(Letters::Fr)),
    ("noirs", BLACK, Some(Letters::Fr)),
    ("blancas", WHITE, Some(Letters::Es)),
    ("negras", BLACK, Some(Letters::Es)),
    ("neutral", Heading::Neutral, Some(Letters::En)),
    ("unknown", Heading::Unknown, None),
    ("pieces", Heading::Pieces, None),
    ("pièces", Heading::Pieces, Some(Letters::Fr)),
    ("steine", Heading::Pieces, Some(Letters::De)),
];

/// The headings that a word is or begins, as Popeye allows, with their languages.
pub fn headings(word: &str) -> impl Iterator<Item = (Heading, Option<Letters>)> + use<> {
    let word = word.to_lowercase();
    let fits = WORDS.into_iter().filter(move |(whole, ..)| whole.starts_with(&word));
    fits.map(|(_, heading, language)| (heading, language))
}

/// The language of a word that begins only one heading, in whatever languages.
pub fn language(word: &str) -> Option<Letters> {
    headings(word).map(|(heading, _)| heading).all_equal_value().ok()?;
    headings(word).next()?.1
}

/// Reads the piece letters of one line.
pub struct Alphabet {
    pub letters: Letters,
    /// Whether the user asked for them.
    pub is_chosen: bool,
    /// The languages that the line is written in.
    spoken: Vec<Letters>,
}

impl Alphabet {
    pub fn new(letters: Letters, is_chosen: bool) -> Alphabet {
        Alphabet { letters, is_chosen, spoken: Vec::new() }
    }

    /// One that reads only this set.
    pub fn of(letters: Letters) -> Alphabet {
        Alphabet::new(letters, true)
    }

    /// Whether the line is in this language, and the user chose no other.
    pub fn suggests(&self, language: Letters) -> bool {
        !self.is_chosen && self.spoken.contains(&language)
    }

    pub fn hear(&mut self, language: Option<Letters>) {
        self.spoken.extend(language.filter(|it| !self.spoken.contains(it)));
    }

    /// `bla` is black in English and white in French. The other headings tell, or else the letters.
    pub fn heading(&self, word: &str) -> Result<Heading, Fault> {
        let only = |fits: &dyn Fn(Option<Letters>) -> bool| {
            headings(word).filter(|it| fits(it.1)).map(|it| it.0).all_equal_value().ok()
        };
        only(&|_| true)
            .or_else(|| only(&|language| language.is_some_and(|it| self.spoken.contains(&it))))
            .or_else(|| only(&|language| language == Some(self.letters)))
            .ok_or_else(|| Fault::new(quoted(word) + " begins several headings; write it out"))
    }

    /// Refuses a letter that the line's language reads otherwise, unless the user chose the set.
    pub fn role(&self, letter: char) -> Result<Role, Fault> {
        let (letters, capital) = (self.letters, letter.to_ascii_uppercase());
        let role_in = |set: Letters| set.read(letter).map(|man| man.role());
        let role = role_in(letters).ok_or_else(|| {
            Fault::new(format!("{letter:?} is not one of the piece letters {}", letters.alphabet()))
        })?;
        let differs = |&set: &Letters| Some((set, role_in(set).filter(|&it| it != role)?));
        let Some((spoken, theirs)) =
            self.spoken.iter().find_map(differs).filter(|_| !self.is_chosen)
        else {
            return Ok(role);
        };
        let (language, theirs, ours) = (spoken.language(), noun(theirs), noun(role));
        let mut fault =
            Fault::new(format!("the list is in {language}, where {capital} is a {theirs}"));
        fault.other_letters = vec![spoken, letters];
        let [spoken, letters] = [spoken, letters].map(Letters::name);
        Err(fault.advising(format!("say --letters {spoken}, or --letters {letters} for a {ours}")))
    }
}
