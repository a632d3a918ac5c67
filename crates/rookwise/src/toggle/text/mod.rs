//! The ways to write a toggle puzzle down.

mod board;
mod flip;
mod notation;
mod states;
mod stencil;
mod wired;
mod write;
