//! A stipulation as it stands under a printed diagram, where the program would see a comment.

/// The line with `#2` as `mate-in=2`, and `h#2` as `helpmate-in=2`. What follows that is a further
/// given, or else the title.
pub fn spelt_out(line: &str) -> String {
    let spelt = |(sign, key): (&str, &str)| {
        let (problem, comment) = line.split_once(sign)?;
        let (length, rest) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
        let is_length = matches!(length.as_bytes(), [b'1'..=b'9'] | [b'0'..=b'9', b'.', b'5']);
        (is_length && !problem.contains(" #") && !problem.contains("mate-in=")).then_some(())?;
        let is_title = |word: &str| !word.contains('=') && !word.starts_with('#');
        let sign = if rest.split_whitespace().next().is_some_and(is_title) { "# " } else { "" };
        Some(format!("{problem} {key}={length} {sign}{}", rest.trim()).trim_end().to_string())
    };
    let signs = [(" h#", "helpmate-in"), (" H#", "helpmate-in"), (" #", "mate-in")];
    signs.into_iter().find_map(spelt).unwrap_or(line.to_string())
}

#[test]
fn only_a_lone_digit_after_the_sign_is_a_stipulation() {
    let read = |end: &str| spelt_out(&format!("Ka1h8 {end}"));
    assert_eq!(read("#2"), "Ka1h8 mate-in=2");
    assert_eq!(read("h#1.5 Loyd"), "Ka1h8 helpmate-in=1.5 # Loyd");
    assert_eq!(read("#2 turn=w # Loyd"), "Ka1h8 mate-in=2 turn=w # Loyd");
    for title in ["# 2", "#2001", "#Loyd", "# Loyd #2", "# Loyd h#2", "mate-in=1 #2"] {
        assert_eq!(read(title), format!("Ka1h8 {title}"));
    }
}
