//! A typed request in, a typed reply out: all that Rookwise's doors ask of the library.
//!
//! It opens no file and no socket, so a server, a Worker and a Python module can all stand in front of it. It
//! changes along with those doors and is not for other callers, who have the crate `rookwise`. Only the JSON
//! of `/api/v1` is fixed.

mod refusal;
mod reply;
mod request;
mod source;
mod v1;
mod work;

pub use refusal::Refusal;
pub use reply::Reply;
pub use request::{Request, Sizes};
