//! JSON in, one job of the library, JSON out: the requests of Rookwise's page and packages.
//!
//! It opens no file and no socket, so a server, a Worker and a Python module can all stand in front of it. It
//! changes along with those front ends. Other Rust programs should use the crate `rookwise`.

mod refusal;
mod reply;
mod request;
mod sizes;

use std::time::Duration;

use rookwise::Budget;
use serde_json::value::RawValue;

pub use refusal::Refusal;
pub use request::Request;
pub use sizes::Sizes;

/// Answers a request's JSON for a front end that has no status codes: `{"reply": …}` or `{"refusal": …}`. The front
/// end makes the budget, once it is known how long the search may take.
pub fn exchange(
    json: &str,
    limit: Duration,
    sizes: Sizes,
    budget: impl FnOnce(Duration) -> Budget,
) -> String {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Response {
        Reply(Box<RawValue>),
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
