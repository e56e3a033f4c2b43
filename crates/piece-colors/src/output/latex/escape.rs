//! Any text as LaTeX that prints it, and does nothing else.

/// The Russian alphabet, and the further letters of Ukrainian, Belarusian and Serbian.
const CYRILLIC: &str = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ";
const ROMANIZED: &str = "a b v g d e yo zh z i j k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya \
                         ye i yi g u dj j lj nj ć dž";

/// Whether some character is not in LaTeX's standard fonts. A Cyrillic one is then romanized, and
/// any other printed as its number: `[U+4E2D]`.
pub fn is_respelled(text: &str) -> bool {
    !text.chars().all(is_in_fonts)
}

fn is_in_fonts(c: char) -> bool {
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
