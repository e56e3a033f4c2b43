//! The value of `last=`: moves as we print them, of which any part may be left out.

use chess_core::retro::{Check, MovePattern};
use chess_core::{Role, Square};

use super::headings::Alphabet;
use super::{Expected, Fault, MOST_LAST_MOVES};

/// What magazines print, and what we read it as.
const SPELLINGS: [(&str, &str); 7] = [
    ("×", "x"),
    (":", "x"),
    ("–", "-"),
    ("−", "-"),
    ("0-0", "O-O"),
    ("O-0", "O-O"),
    ("e.p.", "ep"),
];

/// Commas or spaces part the moves. They may be numbered as a retro-play is.
pub fn read(value: &str, alphabet: &Alphabet) -> Result<Vec<MovePattern>, Fault> {
    let value = SPELLINGS.iter().fold(value.to_string(), |text, (from, to)| text.replace(from, to));
    let value = value.replace(" ep", "ep");
    let mut patterns = Vec::new();
    for item in value.trim_end_matches([',', ' ']).split(',') {
        let words = item.split(' ').map(without_number).filter(|word| !word.is_empty());
        let before = patterns.len();
        for word in words {
            patterns.push(pattern(word, alphabet)?);
        }
        // A gap would shift all older moves to the other side.
        if patterns.len() == before {
            return Err(Expected::Move.found(item.trim()));
        }
    }
    if patterns.len() > MOST_LAST_MOVES {
        return Err(Fault::TooManyMoves(patterns.len()));
    }
    Ok(patterns)
}

/// Drops `-1.`, `2...` and their like.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

fn pattern(word: &str, alphabet: &Alphabet) -> Result<MovePattern, Fault> {
    let mut pattern = MovePattern::default();
    let signed = word.trim_end_matches(['!', '?', ';']);
    let text = signed.trim_end_matches(['+', '#']);
    pattern.check = match &signed[text.len()..] {
        "" if !text.is_empty() => None,
        "+" | "++" => Some(Check::Plain),
        "#" => Some(Check::Mate),
        _ => return Err(Expected::Move.found(word)),
    };
    let mut rest = Rest { text, alphabet };
    match text {
        "*" => return Ok(pattern),
        "O-O" | "O-O-O" => pattern.castles_short = Some(text == "O-O"),
        _ => {
            rest.read_into(&mut pattern)?;
            if !rest.text.is_empty() {
                return Err(Expected::Move.found(word));
            }
        }
    }
    if is_sound(&pattern) { Ok(pattern) } else { Err(Fault::NoSuchMove(word.to_string())) }
}

/// Whether its parts agree with each other.
fn is_sound(pattern: &MovePattern) -> bool {
    let is_pawn = |role: Option<Role>| role.is_none_or(|role| role == Role::Pawn);
    let promotes = |role| !matches!(role, Role::Pawn | Role::King) && is_pawn(pattern.role);
    let passes = is_pawn(pattern.role)
        && is_pawn(pattern.captured)
        && pattern.is_capture != Some(false)
        && pattern.promoted.is_none();
    pattern.captured != Some(Role::King)
        && pattern.promoted.is_none_or(promotes)
        && (passes || !pattern.is_en_passant)
}

/// What is still unread of a move.
struct Rest<'a> {
    text: &'a str,
    alphabet: &'a Alphabet,
}

impl Rest<'_> {
    fn read_into(&mut self, pattern: &mut MovePattern) -> Result<(), Fault> {
        pattern.role = self.role()?;
        let first = self.square();
        let is_open = self.skip("(x)");
        if !is_open && self.skip("-") {
            pattern.is_capture = Some(false);
        } else if !is_open && self.skip("x") {
            (pattern.is_capture, pattern.captured) = (Some(true), self.role()?);
        }
        (pattern.from, pattern.to) = match self.square() {
            None if !is_open && pattern.is_capture.is_none() => (None, first),
            second => (first, second),
        };
        if self.text.as_bytes().get(1).is_some_and(u8::is_ascii_uppercase) && self.skip("=") {
            pattern.promoted = self.role()?;
        }
        pattern.is_en_passant = self.skip("ep");
        Ok(())
    }

    fn skip(&mut self, sign: &str) -> bool {
        self.text.strip_prefix(sign).map(|rest| self.text = rest).is_some()
    }

    fn square(&mut self) -> Option<Square> {
        let (name, rest) = self.text.split_at_checked(2)?;
        name.parse().ok().inspect(|_| self.text = rest)
    }

    fn role(&mut self) -> Result<Option<Role>, Fault> {
        let letter = self.text.chars().next().filter(char::is_ascii_uppercase);
        self.text = &self.text[usize::from(letter.is_some())..];
        letter.map(|letter| self.alphabet.role(letter)).transpose()
    }
}
