//! Answers as text and as JSON, for any puzzle.

pub mod read;
pub mod write;
