//! The one function that a Worker calls.

use std::time::Duration;

use rookwise::Budget;
use rookwise_api::Sizes;
use wasm_bindgen::prelude::wasm_bindgen;

/// As [`rookwise_api::exchange`]. The page takes the same sizes as it does from a server.
#[wasm_bindgen]
pub fn exchange(request: &str, seconds: f64, is_page: bool) -> String {
    let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    rookwise_api::exchange(request, limit, if is_page { Sizes::Quick } else { Sizes::Any }, Budget::within)
}
