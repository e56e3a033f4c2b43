//! Forsyth notation as Popeye takes it: slashes may be missing, and a number may span ranks.

use itertools::Itertools;

const FILES: usize = 8;
const SQUARES: usize = 64;
const EMPTY: char = '1';

/// The same placement with eight ranks. If it `may_end_early`, it may stop after its last man.
///
/// `14` is fourteen squares, or one and four. At most one of the two readings fills the board.
pub fn with_ranks(word: &str, may_end_early: bool) -> Option<String> {
    let word = word.strip_suffix('/').unwrap_or(word);
    let [by_numbers, by_digits] = [2, 1].map(|digits| squares(word, digits));
    let ends_early = may_end_early && word.ends_with(char::is_alphabetic);
    let whole = [&by_numbers, &by_digits].into_iter().flatten().find(|it| it.len() == SQUARES);
    let mut squares = whole.or(by_numbers.as_ref().filter(|_| ends_early))?.clone();
    squares.resize(SQUARES, EMPTY);
    Some(squares.chunks(FILES).map(String::from_iter).join("/"))
}

/// One character a square, if numbers have at most so many `digits` and each slash ends a rank.
fn squares(word: &str, digits: usize) -> Option<Vec<char>> {
    let (mut squares, mut rest) = (Vec::new(), word);
    while let Some(first) = rest.chars().next() {
        let number = rest.bytes().take(digits).take_while(u8::is_ascii_digit).count();
        let (token, after) = rest.split_at_checked(number.max(1))?;
        match first {
            '/' if !squares.is_empty() && squares.len() % FILES == 0 && !after.starts_with('/') => {
            }
            '1'..='9' => squares.extend(std::iter::repeat_n(EMPTY, token.parse().ok()?)),
            _ if first.is_ascii_alphabetic() => squares.push(first),
            _ => return None,
        }
        rest = Some(after).filter(|_| squares.len() <= SQUARES)?;
    }
    Some(squares)
}
