//! A typed request in, a typed reply out: all that Rookwise's doors ask of the library.
//!
//! It opens no file and no socket, so a server, a Worker and a Python module can all stand in front of it. It
//! changes along with those doors and is not for other callers, who have the crate `rookwise`.

mod census;
mod order;
mod refusal;
mod reply;
mod request;
mod source;
mod work;

use std::time::Duration;

use rookwise::Budget;

pub use census::{Census, Factored};
pub use refusal::Refusal;
pub use reply::Reply;
pub use request::{Request, Sizes};

/// Answers a request's JSON for a door that has no status codes: `{"reply": …}` or `{"refusal": …}`. The door
/// makes the budget, once it is known how long the search may take.
pub fn exchange(
    json: &str,
    limit: Duration,
    sizes: Sizes,
    budget: impl FnOnce(Duration) -> Budget,
) -> String {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Response {
        Reply(Reply),
        Refusal(Refusal),
    }

    let reply = Request::from_json(json).and_then(|request| {
        let budget = budget(request.search_time(limit).unwrap_or_default());
        request.reply(&budget, sizes)
    });
    serde_json::to_string(&reply.map_or_else(Response::Refusal, Response::Reply)).expect("a reply is JSON")
}

/// Runs the README's Rust example.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
