//! The one function that a Worker calls.

use std::time::Duration;

use rookwise::Budget;
use rookwise_api::{Bytes, Sizes};
use wasm_bindgen::prelude::wasm_bindgen;

/// As [`rookwise_api::exchange`]. The page takes the same sizes as it does from a server. The response is a line of
/// JSON, followed by the arrays of the reply.
#[wasm_bindgen]
pub fn exchange(request: &str, arrays: &[u8], seconds: f64, is_page: bool) -> Vec<u8> {
    let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let sizes = if is_page { Sizes::Quick } else { Sizes::Any };
    let mut bytes = Bytes { received: arrays, sent: Vec::new() };
    let json = rookwise_api::exchange(request, |request| {
        let budget = Budget::within(request.search_time(limit).unwrap_or_default());
        if cfg!(feature = "game") {
            request.reply_to_game(&budget, sizes)
        } else {
            request.reply(&budget, sizes, &mut bytes)
        }
    });
    [json.as_bytes(), b"\n", &bytes.sent].concat()
}
