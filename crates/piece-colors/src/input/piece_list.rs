//! A diagram as a list in the style of Popeye: `Ke3e5 Sc2`, or `white Kh3 Pb3c4 black Kg1`.

use chess_core::{Board, Color, Square};

use super::givens::Givens;
use super::{Expected, Fault};
use crate::letters::Letters;

/// The men before the first heading are of unknown color.
pub fn read(words: &[&str], letters: Letters) -> Result<Givens, Fault> {
    let mut givens = Givens::uncolored(Board::EMPTY);
    let mut color = None;
    for word in words.iter().flat_map(|word| word.split([',', ';'])).filter(|it| !it.is_empty()) {
        if let Some(heading) = heading(word) {
            color = heading;
            continue;
        }
        let (letter, squares) = men(word).ok_or_else(|| Expected::Men.found(word))?;
        let man = letters.read(letter).ok_or(Fault::Letter(letter, letters))?;
        for square in squares {
            givens.put(square, man.role(), color)?;
        }
    }
    Ok(givens)
}

/// Whether a list can hold this word.
pub fn has_word(word: &str) -> bool {
    let word = word.split([',', ';']).next().unwrap_or(word);
    heading(word).is_some() || men(word).is_some()
}

/// The color that a word announces, in any of the four languages.
fn heading(word: &str) -> Option<Option<Color>> {
    match word.trim_end_matches(':').to_lowercase().as_str() {
        "white" | "blancas" | "weiss" | "weiß" | "blanc" | "blancs" => Some(Some(Color::White)),
        "black" | "negras" | "schwarz" | "noir" | "noirs" => Some(Some(Color::Black)),
        "unknown" => Some(None),
        _ => None,
    }
}

/// A letter and the squares after it.
fn men(word: &str) -> Option<(char, Vec<Square>)> {
    let letter = word.chars().next().filter(char::is_ascii_alphabetic)?;
    let squares = word[1..].to_ascii_lowercase();
    let square = |pair| str::from_utf8(pair).ok()?.parse().ok();
    let squares: Vec<Square> = squares.as_bytes().chunks(2).map(square).collect::<Option<_>>()?;
    (!squares.is_empty()).then_some((letter, squares))
}
