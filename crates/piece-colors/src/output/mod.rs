//! An answer as text, JSON, PGN and SVG.

pub mod brief;
pub mod figurines;
pub mod json;
pub mod pgn;
pub mod svg;
pub mod text;

use itertools::Itertools;

/// Puts items on lines without breaking any.
fn fill(items: impl Iterator<Item = String>, width: usize) -> String {
    let fit = |line: String, item: String| {
        if line.len() + item.len() < width { Ok(line + " " + &item) } else { Err((line, item)) }
    };
    items.coalesce(fit).join("\n")
}
