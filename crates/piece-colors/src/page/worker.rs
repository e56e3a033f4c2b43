//! What a browser's worker offers a search.

use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
}

/// The time since the worker began.
pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Sends JSON to the page.
pub fn post(news: &impl Serialize) {
    post_message(&super::encode(news));
}
