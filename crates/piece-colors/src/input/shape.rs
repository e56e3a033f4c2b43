//! What looks like a diagram, though it may be a faulty one.

use chess_core::retro::words::Letters;
use itertools::Itertools;

use super::{address, forsyth, piece_list, wrappers};
use crate::terms::is_given;

/// Whether an argument that names no file is meant as a problem.
pub fn begins_a_problem(text: &str) -> bool {
    let problem = text.split('#').next().unwrap_or(text).trim();
    let words = problem.split_whitespace().collect_vec();
    let Some(&first) = words.first() else { return false };
    let has_the_shape = piece_list::has_word(first)
        || wrappers::opens(first)
        || is_like_a_placement(&address::decoded(problem))
        || forsyth::with_ranks(first, false).is_some()
        || is_forsyth_without_slashes(&words)
        || words.iter().any(|word| is_like_men(word) || is_given(word));
    has_the_shape && !has_extension(problem)
}

/// Whether an argument that names no file belongs to the `problem` in the arguments before it.
pub fn continues_a_problem(problem: &str, text: &str) -> bool {
    let is_open = wrappers::is_open(problem);

    let is_like_a_path = text.contains('/') || has_extension(text);
    let is_whole = text.contains(char::is_whitespace) && begins_a_problem(text);
    is_open || is_given(text) || !(is_like_a_path || is_whole)
}

/// Whether the first words count up to about a board, as `6KQ 8 6RK 8 8 8 8 8` or `6KQ14RK40` do.
pub fn is_forsyth_without_slashes(words: &[&str]) -> bool {
    let is_mark = |c: char| is_of_a_rank(c) || c.is_ascii_digit() || ";,|\\-".contains(c);
    let text = words.iter().take_while(|word| word.chars().all(is_mark)).join(" ");
    let men = text.chars().filter(char::is_ascii_alphabetic).count();
    let by_digits = text.chars().filter_map(|c| c.to_digit(10)).map(u64::from).sum();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u8>().ok());
    let by_numbers: u64 = numbers.map(u64::from).sum();
    let fills_a_board = |empty: u64| (56..=72).contains(&(empty + men as u64));
    men >= 2 && (fills_a_board(by_digits) || fills_a_board(by_numbers))
}

fn is_of_a_rank(c: char) -> bool {
    ('1'..='8').contains(&c) || Letters::ALL.iter().any(|set| set.read(c).is_some())
}

fn is_like_a_placement(text: &str) -> bool {
    let parts = text.split('/').map(str::trim).collect_vec();
    let is_rank = |part: &&&str| {
        part.chars().all(is_of_a_rank) && (part.len() == 8 || part.contains(char::is_numeric))
    };
    let is_word = |part: &&str| !part.is_empty() && part.chars().all(char::is_alphanumeric);
    let ranks = parts.iter().filter(is_rank).count();
    (parts.len() >= 3 && 2 * ranks > parts.len())
        || ranks >= 4
        || (parts.len() >= 5 && parts[..parts.len() - 1].iter().all(is_word))
}

/// A capital and squares, which need not be on the board.
fn is_like_men(word: &str) -> bool {
    let is_like_a_square = |pair: &[u8]| matches!(pair, [b'a'..=b'z', b'0'..=b'9']);
    match word.trim_end_matches([',', ';']).as_bytes() {
        [b'A'..=b'Z', squares @ ..] if !squares.is_empty() => {
            squares.chunks(2).all(is_like_a_square)
        }
        _ => false,
    }
}

fn has_extension(text: &str) -> bool {
    let is_extension = |it: &str| !it.is_empty() && it.chars().all(|c| c.is_ascii_alphabetic());
    text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
}
