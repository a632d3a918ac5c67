//! The fuzz targets are the very functions that the property tests run.

#[path = "../../crates/rookwise/tests/library/any_input.rs"]
mod any_input;

pub use any_input::*;
