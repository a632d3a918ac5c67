//! JSON in, one job of the library, JSON out: the requests of Rookwise's page and packages.
//!
//! It opens no file and no socket, so a server, a Worker and a Python module can all stand in front of it. It
//! changes along with those front ends. Other Rust programs should use the crate `rookwise`.

pub mod pictured;
mod refusal;
mod reply;
mod request;
mod sizes;

use serde_json::value::RawValue;

pub use refusal::Refusal;
pub use request::Request;
pub use sizes::Sizes;

/// The arrays that cross beside the JSON of a request and of its reply.
#[derive(Default)]
pub struct Bytes<'a> {
    pub received: &'a [u8],
    pub sent: Vec<u8>,
}

/// Lets `reply` answer a request's JSON for a front end that has no status codes: `{"reply": …}` or `{"refusal": …}`.
pub fn exchange(json: &str, reply: impl FnOnce(Request) -> Result<Box<RawValue>, Refusal>) -> String {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Response {
        Reply(Box<RawValue>),
        Refusal(Refusal),
    }

    let reply = Request::from_json(json).and_then(reply);
    serde_json::to_string(&reply.map_or_else(Response::Refusal, Response::Reply)).expect("a reply is JSON")
}

/// Runs the README's Rust example.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
