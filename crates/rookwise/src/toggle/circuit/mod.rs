//! Lights and buttons.

pub mod marks;
pub mod wiring;
