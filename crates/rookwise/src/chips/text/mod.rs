//! Tables, moves and proofs as text and as JSON.

mod json;
mod notation;
mod tables;
