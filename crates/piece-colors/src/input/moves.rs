//! The value of `last=`: a list of moves, as we print one or as a retro-play is published.

use chess_core::Role;
use chess_core::retro::MovePattern;
use chess_core::retro::words::Letters;

use super::headings::Alphabet;

use super::{Fault, one_move};

/// How many last single moves can be given, or asked for.
pub const MOST_LAST_MOVES: usize = 1000;

/// What magazines and programs print, and what we read it as, in this order.
const SPELLINGS: [(&str, &str); 12] = [
    ("×", "x"),
    ("0-0", "O-O"),
    ("o-o", "O-O"),
    ("O-0", "O-O"),
    ("O-o", "O-O"),
    ("e. p", "ep"),
    ("e.p", "ep"),
    ("ep.", "ep"),
    ("(ep)", "ep"),
    (" ep", "ep"),
    ("+ep", "ep+"),
    ("#ep", "ep#"),
];

/// Commas or spaces part the moves. They may be numbered as a retro-play is, and German where the
/// diagram is English, since the PDB prints them so.
pub fn read(value: &str, alphabet: &Alphabet) -> Result<Vec<MovePattern>, Fault> {
    let value = SPELLINGS.iter().fold(value.to_string(), |text, (from, to)| text.replace(from, to));
    let after_label = without_label(&value)?;
    let moves = after_label.unwrap_or(&value);
    if alphabet.letters != Letters::En {
        return patterns(moves, alphabet);
    }
    match [(Letters::De, Letters::En), (Letters::En, Letters::De)].map(|it| own_letter(moves, it)) {
        [Some(german), Some(english)] => Err(Fault::under(
            "last=",
            format!("the moves mix the German {german} with the English {english}"),
        )),
        [Some(_), None] => patterns(moves, &Alphabet::of(Letters::De)),
        [None, None] if alphabet.suggests(Letters::De) => {
            patterns(moves, &Alphabet::of(Letters::De))
        }
        [None, english] => {
            let patterns = patterns(moves, alphabet)?;
            let has = |part: fn(&MovePattern) -> Option<Role>| {
                patterns.iter().any(|it| part(it) == Some(Role::Bishop))
            };
            // A German pawn has his letter only when he is captured.
            let is_english = alphabet.is_chosen
                || english.is_some()
                || has(|it| it.role)
                || has(|it| it.promoted);
            if after_label.is_some() && has(|it| it.captured) && !is_english {
                let doubt = "after R:, a captured B may be a bishop or a German pawn";
                return Err(Fault::under(
                    "last=",
                    format!("{doubt}; write P for a pawn, or drop the R:"),
                ));
            }
            Ok(patterns)
        }
    }
}

/// The moves after the `R:` with which the PDB begins a retro-play, if that is what it is.
fn without_label(value: &str) -> Result<Option<&str>, Fault> {
    let Some((label, rest)) = value.trim_start().split_once(':') else { return Ok(None) };
    let moves = rest.trim_start();
    match label.trim_end().to_ascii_lowercase().as_str() {
        "retro" => Ok(Some(moves)),
        "r" if without_number(moves) != moves => Ok(Some(moves)),
        "r" if moves != rest && !moves.starts_with(',') => Err(Fault::under(
            "last=",
            "R: may begin a retro-play or be a capture; number the moves, or write Rx",
        )),
        // No move has a second sign between its squares.
        "r" if moves.split([',', ' ']).next().is_some_and(|it| it.contains(['x', '-'])) => {
            Ok(Some(moves))
        }
        _ => Ok(None),
    }
}

/// A capital that is a man in one set and none in the other.
fn own_letter(moves: &str, (set, other): (Letters, Letters)) -> Option<char> {
    let is_own = |&letter: &char| set.read(letter).is_some() && other.read(letter).is_none();
    moves.chars().filter(char::is_ascii_uppercase).find(is_own)
}

fn patterns(moves: &str, alphabet: &Alphabet) -> Result<Vec<MovePattern>, Fault> {
    let mut patterns = Vec::new();
    for item in moves.trim_end_matches([',', ' ']).split(',') {
        let words = item.split(' ').map(without_number).filter(|word| !word.is_empty());
        let before = patterns.len();
        for word in words {
            patterns.push(one_move::read(word, alphabet)?);
        }
        // A gap would shift all older moves to the other side.
        if patterns.len() == before {
            return Err(one_move::no_move(item.trim()));
        }
    }
    if patterns.len() > MOST_LAST_MOVES {
        let count = format!("has {} moves, expected at most {MOST_LAST_MOVES}", patterns.len());
        return Err(Fault::worded(|to| format!("{} {count}", to.term("last="))));
    }
    Ok(patterns)
}

/// Drops `-1.`, `2...` and their like.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}
