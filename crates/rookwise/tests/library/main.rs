//! Tests of the public API, in one binary so that they link once.

mod any_input;
mod checking;
mod chips;
mod contests;
mod paint;
mod properties;
mod reading;
mod stories;
mod support;
mod toggle;
