//! The ways to write a toggle puzzle down.

mod board;
mod flip;
mod grid;
mod hexagons;
mod json;
pub mod notation;
mod states;
mod stencil;
mod write;
