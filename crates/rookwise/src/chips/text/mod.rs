//! Tables, moves and proofs as text and as JSON.

mod notation;
pub mod tables;
