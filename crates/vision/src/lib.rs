//! Pixels to a board. It decodes no file, and knows no puzzle's rules.
//!
//! | Step | Module |
//! |---|---|
//! | Make copies of several sizes | `picture` |
//! | Propose lattices of like blobs | `blobs`, `lattice`, `projection`, `span` |
//! | Propose where the board on a lattice ends | `look`, `sites`, `extent`, `margins` |
//! | Score each proposal, and fit a grid to its cells | `proposals`, `judge`, `grid` |
//! | Choose a reading, or refuse | `search` |
//! | Read a board between given corners or taps | `placed` |
//! | Sort the cells by colour or by shape | `states`, `splits`, `clusters`, `shapes`, `patch`, `k_means` |
//! | Number and name the states | `sighting`, `color` |
//!
//! `thresholds` has the numbers that decide, each with its meaning.
//!
//! It serves Rookwise's own front ends, and changes with them.

mod blobs;
mod clusters;
mod color;
mod extent;
mod grid;
mod judge;
mod k_means;
mod lattice;
mod look;
mod margins;
mod patch;
mod picture;
mod placed;
mod projection;
mod proposals;
mod search;
mod shapes;
mod sighting;
mod sites;
mod span;
mod splits;
mod states;
mod statistics;
mod thresholds;

use serde::{Deserialize, Serialize};

use self::grid::PATCH_SIDE;
pub use self::grid::Tiling;
pub use self::patch::Patch;
pub use self::picture::{MOST_PIXELS, Picture};
pub use self::projection::Point;
pub use self::sighting::{Numbering, Sighting, State};

/// The most rows or columns of a board in a picture.
pub const MOST_SIDE: usize = 200;

/// What the user has said of the board.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hints {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    /// The outer corners in pixels, clockwise from the top left.
    pub corners: Option<[Point; 4]>,
    /// In place of the corners: a point on each of two opposite corner tiles, or on all four.
    pub taps: Vec<Point>,
    /// The number of states. Without it, there are as many as stand out.
    pub states: Option<u8>,
    /// How the cells lie. Without it, they may be squares or hexagons.
    pub tiling: Option<Tiling>,
    /// The looks of the states of an earlier picture. If this picture shows the same states, they keep their numbers.
    /// A new look takes the place of an empty one.
    pub like: Vec<Patch>,
}

/// Where a board that was refused most likely lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Guess {
    pub size: (usize, usize),
    pub corners: [Point; 4],
    pub tiling: Tiling,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the picture is {0}x{1} pixels, past the limit of {limit} million", limit = MOST_PIXELS / 1_000_000)]
    TooLarge(usize, usize),
    #[error("the pixels do not fill the picture")]
    Pixels,
    #[error("no board was found in the picture")]
    NoBoard,
    #[error("the picture does not show clearly where the board ends")]
    Extent(Guess),
    #[error("the picture seems to hold more than one board")]
    Several(Guess),
    #[error("the cells of the board differ, but cannot be sorted into states")]
    States(Guess),
    #[error("the tiles seem to have {0} looks, which is more than the number of states")]
    TooManyStates(usize),
    #[error("the board that was found in the picture is {}x{}, and not of the given size", .0.size.0, .0.size.1)]
    OtherSize(Guess),
    #[error("the cells in the picture are {}", if .0.tiling == Tiling::Squares { "squares, and not hexagons" } else { "hexagons, and not squares" })]
    OtherTiling(Guess),
    #[error("a board in a picture has 1 to {MOST_SIDE} rows and columns, and each cell at least a pixel")]
    Size,
    #[error("tap two opposite corner tiles of the board, or all four if it is slanted")]
    Taps,
    #[error("the corners need the size of the board too")]
    NoSize,
    #[error("the corners must run clockwise from the top left, around cells in the {0}x{1} picture")]
    Corners(usize, usize),
}

impl Error {
    pub fn guess(&self) -> Option<Guess> {
        use Error::{Extent, OtherSize, OtherTiling, Several, States};
        match *self {
            Extent(own) | Several(own) | States(own) | OtherSize(own) | OtherTiling(own) => Some(own),
            _ => None,
        }
    }
}

/// Reads the board in a picture.
///
/// # Errors
///
/// Hints that cannot be right are refused. Without corners, so is a picture in which the place, the size or the states of
/// the board are in doubt.
pub fn read(picture: &Picture<'_>, hints: &Hints) -> Result<Sighting, Error> {
    if hints.size.is_some_and(|(rows, columns)| rows.min(columns) == 0 || rows.max(columns) > MOST_SIDE) {
        return Err(Error::Size);
    } else if hints.like.iter().any(|look| ![0, PATCH_SIDE * PATCH_SIDE].contains(&look.0.len())) {
        return Err(Error::Pixels);
    }
    let (grid, sorted) = match hints.corners {
        Some(corners) => placed::between_corners(corners, picture, hints)?,
        None if hints.taps.is_empty() => search::find(picture, hints)?,
        None => placed::between_taps(picture, hints)?,
    };
    if hints.tiling.is_some_and(|tiling| tiling != grid.tiling) {
        return Err(Error::OtherTiling(grid.guess()));
    }
    Ok(Sighting::new(&grid, &sorted, hints))
}
