//! Who made a problem and where it appeared, read off a title such as `G. Husserl, feenschach 1986`.

use itertools::Itertools;

use super::escape::{escaped, is_in_fonts};

/// The commands that print all of a title. What is no name and no year counts as the source.
pub fn of(title: &str) -> Vec<String> {
    let (first, rest) = title.split_once(", ").unwrap_or((title, ""));
    let names = first.split(" & ").flat_map(|it| it.split(" and ")).map(name);
    let (authors, source) = match names.collect::<Option<Vec<_>>>() {
        Some(names) => (names.join("; "), rest.trim()),
        None => (String::new(), title),
    };
    let (start, last) = source.rsplit_once(' ').unwrap_or(("", source));
    let is_year = last.len() == 4 && last.bytes().all(|it| it.is_ascii_digit());
    let (source, year) = if is_year { (start.trim_end_matches(','), last) } else { (source, "") };

    let note = (!title.chars().all(is_in_fonts))
        .then(|| format!("% The fonts lack letters of the title: {title}"));
    let parts = [("author", authors), ("source", escaped(source)), ("year", year.to_string())];
    let parts = parts.into_iter().filter(|(_, text)| !text.is_empty());
    note.into_iter().chain(parts.map(|(command, text)| format!("\\{command}{{{text}}}"))).collect()
}

/// `Husserl, G.`, as the package wants it, if these words look like a name.
fn name(words: &str) -> Option<String> {
    const MOST_WORDS: usize = 5;
    let words = words.split_whitespace().collect_vec();
    let (surname, given) = words.split_last()?;
    let is_word = |word: &&str| word.chars().all(|it| it.is_alphabetic() || ".-'’".contains(it));
    let is_capital =
        |word: &str| word.starts_with(|it: char| it.is_alphabetic() && !it.is_lowercase());
    let is_name = words.len() <= MOST_WORDS
        && words.iter().all(is_word)
        && is_capital(words[0])
        && is_capital(surname);
    is_name.then(|| format!("{}, {}", escaped(surname), escaped(&given.join(" "))))
}
