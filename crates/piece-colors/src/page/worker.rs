//! A browser's worker as the host of a search.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use super::{Host, search};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
}

/// Answers a query, and posts the news to the page.
#[wasm_bindgen]
pub fn solve(query: &str) {
    let now = || Duration::from_secs_f64(milliseconds() / 1000.0);
    search(query, Host { now, post: post_message });
}
