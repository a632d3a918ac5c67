//! The ways to write a toggle puzzle down.

mod board;
mod flip;
mod states;
mod stencil;
mod wired;
