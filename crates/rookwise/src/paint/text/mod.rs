//! Pictures, strokes and proofs as text and as JSON.

mod notation;
mod picture;
