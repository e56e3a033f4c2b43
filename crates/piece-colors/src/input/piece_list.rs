//! A diagram as a list: `Ke3e5 Sc2 a2`, `white Kh3 Pb3c4 black Kg1`, or `wKh6 wQh8 bKg8`.

use chess_core::retro::words::Letters;
use chess_core::{Board, Color, Role, Square};

use super::draft::{QueryDraft, two_colors};
use super::fault::{Fault, quoted};
use super::headings::{Alphabet, Heading, headings, language};

/// A word such as `wRa1h1`.
struct MenWord {
    /// `w`, `b`, or the German `s`.
    prefix: Option<char>,
    /// A pawn needs none.
    letter: Option<char>,
    squares: Vec<Square>,
}

/// The men before the first heading are of unknown color.
pub fn read(words: &[&str], alphabet: &mut Alphabet) -> Result<QueryDraft, Fault> {
    let items: Vec<&str> = words.iter().flat_map(|word| items(word)).collect();
    let mut has_prefixes = false;
    for item in &items {
        let prefix = MenWord::read(item).and_then(|men| men.prefix);
        has_prefixes |= prefix.is_some();
        alphabet.hear(language(item));
        alphabet.hear((prefix == Some('s')).then_some(Letters::De));
    }

    let (mut draft, mut side) = (QueryDraft::uncolored(Board::EMPTY), None);
    for (index, &item) in items.iter().enumerate() {
        if is_heading(item, items.get(index + 1).copied()) {
            side = match alphabet.heading(item)? {
                Heading::Side(color) => Some(color),
                Heading::Unknown | Heading::Pieces => None,
                Heading::Neutral => {
                    let fault =
                        "no game has neutral men; write unknown if their color is to be found";
                    return Err(Fault::new(fault));
                }
            };
            continue;
        }
        let men = MenWord::read(item)
            .ok_or_else(|| Fault::expected("a FEN placement or men such as Ke3e5", item))?;
        if has_prefixes && men.prefix.is_none() && men.letter.is_some_and(is_prefix) {
            let doubt = " may begin with a color or a piece letter; write both, as in wKe1";
            return Err(Fault::new(quoted(item) + doubt));
        }
        men.put(&mut draft, side, alphabet)?;
    }
    match words.iter().find(|word| may_repeat_an_officer(word, alphabet)) {
        Some(word) => Err(Fault::new(format!(
            "in {} a bare square may be a pawn or another officer; give it a letter",
            quoted(word)
        ))),
        None => Ok(draft),
    }
}

/// The men of `\pieces{...}`. They are German unless the user or the list itself says otherwise.
pub fn read_tex(words: &[&str], alphabet: &mut Alphabet) -> Result<QueryDraft, Fault> {
    let is_german = |men: MenWord| {
        men.prefix != Some('b') && men.letter.is_none_or(|it| Letters::De.read(it).is_some())
    };
    let mut men = words.iter().flat_map(|word| items(word)).filter_map(MenWord::read);
    if alphabet.is_chosen || !men.all(is_german) {
        return read(words, alphabet);
    }
    alphabet.hear(Some(Letters::De));
    read(words, &mut Alphabet::of(Letters::De))
}

/// Whether a list can begin with this word.
pub fn has_word(word: &str) -> bool {
    let is_known = |item| headings(item).next().is_some() || MenWord::read(item).is_some();
    items(word).next().is_some_and(is_known)
}

/// Whether both sides have their heading, so that the list seems whole.
pub fn has_both_sides(words: &[&str]) -> bool {
    let all = || words.iter().flat_map(|word| items(word)).flat_map(headings);
    Color::ALL.into_iter().all(|color| all().any(|(heading, _)| heading == Heading::Side(color)))
}

/// A lone letter needs a man with his own letter after it: `B c1` is a bishop, and a last `w` a turn.
fn is_heading(item: &str, next: Option<&str>) -> bool {
    let has_letter = |men: MenWord| men.letter.is_some();
    headings(item).next().is_some()
        && (item.len() > 1 || next.and_then(MenWord::read).is_some_and(has_letter))
}

fn items(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.trim_end_matches('.').split([',', ';', ':']).filter(|item| !item.is_empty())
}

fn is_prefix(letter: char) -> bool {
    matches!(letter, 'w' | 'b' | 's')
}

/// Some write `Ra1,h1` for two rooks.
fn may_repeat_an_officer(word: &str, alphabet: &Alphabet) -> bool {
    let men: Vec<MenWord> = items(word).filter_map(MenWord::read).collect();
    let [MenWord { letter: Some(letter), .. }, rest @ ..] = &men[..] else { return false };
    !matches!(alphabet.role(*letter), Ok(Role::Pawn | Role::King))
        && !rest.is_empty()
        && rest.iter().all(|men| men.letter.is_none())
}

impl MenWord {
    fn read(item: &str) -> Option<MenWord> {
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
        prefix.is_none_or(is_prefix).then_some(MenWord { prefix, letter, squares })
    }

    fn put(
        &self,
        draft: &mut QueryDraft,
        side: Option<Color>,
        alphabet: &Alphabet,
    ) -> Result<(), Fault> {
        let role = self.letter.map_or(Ok(Role::Pawn), |letter| alphabet.role(letter))?;
        let own = self.prefix.map(|it| if it == 'w' { Color::White } else { Color::Black });
        if own.is_some() && side.is_some() && own != side {
            return Err(two_colors(self.squares[0], side, own));
        }
        self.squares.iter().try_for_each(|&square| draft.put(square, role, own.or(side)))
    }
}
