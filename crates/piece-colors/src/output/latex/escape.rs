//! Any text as LaTeX that prints it, and does nothing else.

use itertools::Itertools;

/// The Russian alphabet, and the further letters of Ukrainian, Belarusian and Serbian.
const CYRILLIC: &str = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ";
const ROMANIZED: &str = "a b v g d e yo zh z i j k l m n o p r s t u f kh ts ch sh shch ' y ' è yu ya \
                         ye i yi g u dj j lj nj ć dž";

pub fn is_in_fonts(c: char) -> bool {
    let is_latin = matches!(c, ' '..='~' | '\u{a0}'..='ž') && !"ĦħĸĿŀŉŦŧ".contains(c);
    is_latin || "ȘșȚț–—‘’‚“”„‹›†…€№".contains(c)
}

pub fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars() {
        // TeX would join `--`, `<<` or `,,` into another sign.
        if "-<>,'".contains(c) && latex.ends_with(c) {
            latex += "{}";
        }
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            '`' => latex += r"\textasciigrave{}",
            '"' => latex += r"\textquotedbl{}",
            '\u{a0}' => latex.push('~'),
            _ if is_in_fonts(c) => latex.push(c),
            _ => latex += &respelled(c),
        }
    }
    latex
}

fn respelled(c: char) -> String {
    let mut pairs = CYRILLIC.chars().zip(ROMANIZED.split(' '));
    match pairs.find(|&(small, _)| c.to_lowercase().eq([small])) {
        Some((small, latin)) if small == c => latin.to_string(),
        Some((_, latin)) => {
            let mut letters = latin.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
        None => format!(r"[U+{:04X}]\allowbreak{{}}", u32::from(c)),
    }
}

/// Sentences on lines that an editor can read. A move is not broken at its hyphen.
pub fn words(text: &str) -> String {
    let word = |word: &str| {
        let is_move = word.contains('-') && word.contains(|c: char| c.is_ascii_digit() || c == 'O');
        if is_move { format!(r"\mbox{{{}}}", escaped(word)) } else { escaped(word) }
    };
    let options = textwrap::Options::new(100)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&text.split(' ').map(word).join(" "), options)
}
