//! What the page in the crate's folder `page` calls. All that passes between them is JSON, whose
//! shapes `typescript.rs` writes to `page/src/types.ts`.
//!
//! These four functions are the exports of the WebAssembly. They serve only that page, and change
//! with it.

mod draft;
mod men;
mod notice;
mod paragraph;
mod play;
mod query;
mod reading;
mod report;
mod search;
mod solution;
mod standing;
mod stipulation;
#[cfg(test)]
mod typescript;
mod versions;
mod vocabulary;

mod worker;

use chess_core::retro::words::Letters;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

use self::draft::Draft;
use self::reading::ParsedLine;

/// The figurines, the letter sets and the kinds of last moves.
#[wasm_bindgen]
pub fn vocabulary() -> String {
    encode(&vocabulary::all())
}

/// Takes a query's line apart, and tells its fault and the command that asks the same.
///
/// # Panics
/// If the JSON is no query. The user's own text never causes that.
#[wasm_bindgen]
pub fn read(query: &str) -> String {
    encode(&ParsedLine::new(&decode(query)))
}

/// Makes a line in the letters `to` of a draft that was read in the letters `from`.
///
/// # Panics
/// If the JSON is no draft, or a name is not that of a letter set.
#[wasm_bindgen]
pub fn write(draft: &str, from: &str, to: &str) -> String {
    encode(&decode::<Draft>(draft).written(letters(Some(from)), letters(Some(to))))
}

/// Answers a query in a browser's worker, and posts news to the page. The last is the final report.
///
/// # Panics
/// Outside a browser, or if [`read`] finds a fault in the query.
#[wasm_bindgen]
pub fn solve(query: &str) {
    search::run(&decode(query));
}

fn letters(name: Option<&str>) -> Letters {
    let parse = |name: &str| name.parse().expect("the page takes these names from the vocabulary");
    name.map(parse).unwrap_or_default()
}

fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are text")
}

fn decode<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the page sends what its types promise")
}
