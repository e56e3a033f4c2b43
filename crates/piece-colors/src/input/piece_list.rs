//! A diagram as a list: `Ke3e5 Sc2 a2`, `white Kh3 Pb3c4 black Kg1`, or `wKh6 wQh8 bKg8`.

use chess_core::{Board, Color, Role, Square};

use super::draft::Draft;
use super::headings::{Alphabet, Heading, heading};
use super::{Expected, Fault};
use crate::letters::Letters;

/// A word such as `wRa1h1`.
struct Men {
    /// `w`, `b`, or the German `s`.
    prefix: Option<char>,
    /// A pawn needs none.
    letter: Option<char>,
    squares: Vec<Square>,
}

/// The men before the first heading are of unknown color.
pub fn read(words: &[&str], alphabet: &mut Alphabet) -> Result<Draft, Fault> {
    let items: Vec<&str> = words.iter().flat_map(|word| items(word)).collect();
    let mut has_prefixes = false;
    for item in &items {
        let prefix = Men::read(item).and_then(|men| men.prefix);
        has_prefixes |= prefix.is_some();
        alphabet.hear(heading(item).and_then(|(_, language)| language));
        alphabet.hear((prefix == Some('s')).then_some(Letters::De));
    }

    let (mut draft, mut side) = (Draft::uncolored(Board::EMPTY), None);
    for item in items {
        match heading(item) {
            Some((Heading::Side(color), _)) => side = Some(color),
            Some((Heading::Unknown | Heading::Pieces, _)) => side = None,
            None => {
                let men = Men::read(item).ok_or_else(|| Expected::Men.found(item))?;
                if has_prefixes && men.prefix.is_none() && men.letter.is_some_and(is_prefix) {
                    return Err(Fault::PrefixOrLetter(item.to_string()));
                }
                men.put(&mut draft, side, alphabet)?;
            }
        }
    }
    match words.iter().find(|word| may_repeat_an_officer(word, alphabet)) {
        Some(word) => Err(Fault::OfficerOrPawn(word.to_string())),
        None => Ok(draft),
    }
}

/// Whether a list can begin with this word.
pub fn has_word(word: &str) -> bool {
    items(word).next().is_some_and(|item| heading(item).is_some() || Men::read(item).is_some())
}

/// Whether both sides have their heading, so that the list seems whole.
pub fn has_both_sides(words: &[&str]) -> bool {
    let headings = words.iter().flat_map(|word| items(word)).filter_map(heading);
    let has = |color| headings.clone().any(|(heading, _)| heading == Heading::Side(color));
    Color::ALL.into_iter().all(has)
}

fn items(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.trim_end_matches('.').split([',', ';', ':']).filter(|item| !item.is_empty())
}

fn is_prefix(letter: char) -> bool {
    matches!(letter, 'w' | 'b' | 's')
}

/// Some write `Ra1,h1` for two rooks.
fn may_repeat_an_officer(word: &str, alphabet: &Alphabet) -> bool {
    let men: Vec<Men> = items(word).filter_map(Men::read).collect();
    let [Men { letter: Some(letter), .. }, rest @ ..] = &men[..] else { return false };
    !matches!(alphabet.role(*letter), Ok(Role::Pawn | Role::King))
        && !rest.is_empty()
        && rest.iter().all(|men| men.letter.is_none())
}

impl Men {
    fn read(item: &str) -> Option<Men> {
        let lowered = item.to_ascii_lowercase();
        let first_square = lowered.find(|c: char| !c.is_ascii_alphabetic())?.checked_sub(1)?;
        let (prefix, letter) = match item.as_bytes()[..first_square] {
            [] => (None, None),
            [letter] => (None, Some(letter.into())),
            [prefix, letter] => (Some(prefix.to_ascii_lowercase().into()), Some(letter.into())),
            _ => return None,
        };
        let square = |pair| str::from_utf8(pair).ok()?.parse().ok();
        let squares = lowered.as_bytes()[first_square..].chunks(2).map(square);
        let squares = squares.collect::<Option<_>>()?;
        prefix.is_none_or(is_prefix).then_some(Men { prefix, letter, squares })
    }

    fn put(
        &self,
        draft: &mut Draft,
        side: Option<Color>,
        alphabet: &Alphabet,
    ) -> Result<(), Fault> {
        let role = self.letter.map_or(Ok(Role::Pawn), |letter| alphabet.role(letter))?;
        let own = self.prefix.map(|it| if it == 'w' { Color::White } else { Color::Black });
        if own.is_some() && side.is_some() && own != side {
            return Err(Fault::TwoColors(self.squares[0], side, own));
        }
        self.squares.iter().try_for_each(|&square| draft.put(square, role, own.or(side)))
    }
}
