//! An answer as text, JSON, PGN and SVG.

pub mod brief;
pub mod figurines;
pub mod json;
pub mod pgn;
pub mod svg;
pub mod text;
