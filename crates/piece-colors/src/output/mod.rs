//! An answer as text, JSON, PGN, SVG and LaTeX.

pub mod brief;
pub mod figurines;
pub mod json;
pub mod latex;
pub mod pgn;
pub mod svg;
pub mod text;

/// A title or a caption, which ends in `...` if it would bury its board.
fn clipped(text: &str) -> String {
    const MOST_CHARACTERS: usize = 400;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_string(),
    }
}
