//! Shortest answers, or proofs that there is none, for grid puzzles whose moves run along rows and columns.
//!
//! | Module | Puzzle |
//! |---|---|
//! | [`toggle`] | The fridge, Lights Out, Alien Tiles, Flip, and any wiring of buttons to lights |
//! | [`chips`] | Chips that move between the queues of a grid |
//! | [`paint`] | A picture made of whole-row and whole-column strokes |
//! | [`spec`] | Any of them, as data or by name |
//!
//! Read a puzzle, then [`solve`] it or [`check`] an answer to it:
//!
//! ```
//! use rookwise::toggle::{Rule, Setup, Toggle};
//! use rookwise::{Accept, Budget, Method, Verdict};
//!
//! let fridge = Toggle::read("-+--\n----\n----\n-+--".as_bytes(), &Setup::new(Rule::Rook))?;
//! let outcome = rookwise::solve(&fridge, Method::Best, &Budget::default())?;
//! assert_eq!(outcome.summary(&fridge), "6 presses, the fewest possible");
//!
//! let mut answer = Vec::new();
//! outcome.write_text(&fridge, &mut answer)?;
//! let report = rookwise::check(&fridge, answer.as_slice(), Accept::Text, &Budget::default())?;
//! assert_eq!(report.verdict, Verdict::Accepted);
//! # Ok::<(), rookwise::Error>(())
//! ```
//!
//! For a game loop, build a puzzle from values and hand it to a [`story::Game`]; `examples/game.rs` does so.
//!
//! Rows, columns and buttons count from 0 in values, and from 1 in all text and JSON.
//!
//! The library opens no files and starts no processes. The default feature `threads` spreads the long
//! searches over all cores; a proved answer is the same with or without it.

#![warn(missing_docs)]

#[macro_use]
mod named;

mod algebra;
mod answer;
mod bfs;
mod budget;
mod check;
pub mod chips;
pub mod contest;
mod error;
mod frame;
mod grid;
mod lesson;
pub mod levels;
mod limits;
mod machine;
mod order;
pub mod paint;
mod puzzle;
mod random;
mod solve;
pub mod spec;
pub mod story;
mod text;
pub mod toggle;
mod words;

pub use answer::read::Accept;
pub use budget::{Budget, Progress};
pub use check::{Report, Verdict, check};
pub use contest::shrink::{Shrunk, shrink};
pub use error::{Doubt, Error, Field, Remedy};
pub use grid::{Cell, Line, Size};
#[doc(hidden)]
pub use machine::on_one_thread;
pub use puzzle::{Outcome, Puzzle, Solution};
pub use solve::{Method, solve};
pub use text::write_json;
