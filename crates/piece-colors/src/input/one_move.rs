//! A move of `last=`: as we print it, with any part left out, or in standard algebraic notation.

use chess_core::retro::{Check, MovePattern};
use chess_core::{File, Rank, Role, Square};

use super::fault::{Fault, quoted};
use super::headings::Alphabet;

/// The fault of a word that is no move.
pub fn no_move(word: &str) -> Fault {
    Fault::expected_after("last=", "a move such as c7xNd8=R+, fxe6, N, x, - or *", word)
}

pub fn read(word: &str, alphabet: &Alphabet) -> Result<MovePattern, Fault> {
    let mut pattern = MovePattern::default();
    let signed = word.trim_end_matches(['!', '?', ';']);
    let text = signed.trim_end_matches(['+', '#']);
    pattern.check = match &signed[text.len()..] {
        "" if !text.is_empty() => None,
        "+" | "++" => Some(Check::Plain),
        "#" => Some(Check::Mate),
        _ => return Err(no_move(word)),
    };
    let mut rest = Rest { text, alphabet };
    match text {
        "*" => return Ok(pattern),
        "O-O" | "O-O-O" => pattern.castles_short = Some(text == "O-O"),
        _ => {
            rest.read_into(&mut pattern)?;
            let has_half_an_origin = pattern.from_file.is_some() || pattern.from_rank.is_some();
            if !rest.text.is_empty() || (has_half_an_origin && pattern.to.is_none()) {
                return Err(no_move(word));
            }
            // German magazines wrote `Sf3:` for a capture on f3.
            if text.ends_with(':') && pattern.from.is_some() {
                let doubt =
                    "may capture on that square or from it; write x before or after the square";
                return Err(Fault::under("last=", format!("{} {doubt}", quoted(word))));
            }
        }
    }
    let fault =
        || Fault::under("last=", format!("the parts of {} exclude each other", quoted(word)));
    Some(pattern).filter(is_sound).ok_or_else(fault)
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
        if first.is_none() && !self.text.starts_with("ep") {
            self.half_an_origin(pattern);
        }
        let is_open = self.skip("(x)");
        if !is_open && self.skip("-") {
            pattern.is_capture = Some(false);
        } else if !is_open && ["x", ":", "*"].into_iter().any(|sign| self.skip(sign)) {
            (pattern.is_capture, pattern.captured) = (Some(true), self.role()?);
        }
        (pattern.from, pattern.to) = match self.square() {
            None if !is_open && pattern.is_capture.is_none() => (None, first),
            second => (first, second),
        };
        pattern.promoted = self.promotion(pattern.to)?;
        pattern.is_en_passant = self.skip("ep");
        Ok(())
    }

    /// The `b` of `Nbd2`, the `1` of `R1d2`, or the `f` of `fxe6`, which makes it a pawn's move.
    fn half_an_origin(&mut self, pattern: &mut MovePattern) {
        let first = self.text.bytes().next();
        pattern.from_file = first.and_then(File::from_ascii);
        pattern.from_rank = pattern.role.and(first).and_then(Rank::from_ascii);
        if pattern.from_file.is_some() || pattern.from_rank.is_some() {
            pattern.role.get_or_insert(Role::Pawn);
            self.text = &self.text[1..];
        }
    }

    /// `=Q`, or after a square of the last rank also `Q`, `q`, `(Q)` or `/Q`.
    fn promotion(&mut self, to: Option<Square>) -> Result<Option<Role>, Fault> {
        let is_last_rank = to.is_some_and(|to| matches!(to.rank(), Rank::First | Rank::Eighth));
        let (letter, length) = match *self.text.as_bytes() {
            [b'=', letter @ b'A'..=b'Z', ..] => (letter, 2),
            _ if !is_last_rank => return Ok(None),
            [b'(', letter, b')'] => (letter, 3),
            [b'=' | b'/', letter] => (letter, 2),
            [letter] => (letter, 1),
            _ => return Ok(None),
        };
        if !letter.is_ascii_alphabetic() {
            return Ok(None);
        }
        self.text = &self.text[length..];
        self.alphabet.role(letter.into()).map(Some)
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
