//! Pictures, strokes and proofs as text and as JSON.

mod json;
mod notation;
mod picture;
