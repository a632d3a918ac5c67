//! Linear algebra modulo k, for any k from 2 to 255, and over the integers. Nothing here depends on a particular puzzle.

mod binary;
pub mod chase;
mod costs;
mod digits;
pub mod distances;
pub mod howell;
pub mod lattice;
pub mod lightest;
pub mod linear;
mod matrix;
mod modulus;
pub mod polynomial;
mod simplex;
pub mod trellis;

pub use costs::{Costs, FORBIDDEN, PENALTY};
pub use digits::{Digits, ones};
pub use matrix::Matrix;
pub use modulus::Modulus;
