//! Answers as text and as JSON, for any puzzle.

mod outcome;
pub mod read;
