//! Tests of the real binary, in one test binary so that they link once.

mod judges;
mod package;
mod picture;
mod serve;
mod server;
mod shared_cases;
mod solve;
mod stored;
mod stress;
mod support;
mod worksheet;
