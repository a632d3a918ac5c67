//! Pixels to a board. It decodes no file, and knows no puzzle's rules.
//!
//! | Step | Module |
//! |---|---|
//! | Cut a small copy of the picture into patches of one colour | `patches` |
//! | Find patches that repeat on a grid, or else a rectangle of flat cells | `lattice`, `mosaic` |
//! | Take a colour from each cell | `grid` |
//! | Sort those into states, whatever the light | `clusters`, `states` |
//!
//! It serves Rookwise's own doors, and changes with them.

mod clusters;
mod color;
mod grid;
mod lattice;
mod mosaic;
mod patches;
mod picture;
mod states;

use serde::{Deserialize, Serialize};

use self::grid::Grid;
pub use self::grid::Point;
use self::patches::Segmented;
pub use self::picture::{MOST_PIXELS, Picture};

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
    /// The number of states. Without it, there are as many as colours stand out.
    pub states: Option<u8>,
}

/// A board as it was seen.
#[derive(Clone, Debug, Serialize)]
pub struct Sighting {
    /// Rows of states, with `None` for a hole.
    pub cells: Vec<Vec<Option<u8>>>,
    pub corners: [Point; 4],
    /// The middle of each cell, in reading order.
    pub centres: Vec<Point>,
    /// The colour of each state that is on the board, from dark to light, as `#rrggbb`.
    pub colors: Vec<String>,
    /// How many colours stand out, which may be more than the states that were asked for.
    pub colors_seen: usize,
    /// The row and the column, from 0, of each cell that may be misread.
    pub unsure: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the picture is {0}x{1} pixels, past the limit of {limit} million", limit = MOST_PIXELS / 1_000_000)]
    TooLarge(usize, usize),
    #[error("the pixels do not fill the picture")]
    Pixels,
    #[error("no board was found in the picture")]
    NoBoard,
    #[error("the board that was found in the picture is {0}x{1}, and not of the given size")]
    OtherSize(usize, usize),
    #[error("a board in a picture has 1 to {MOST_SIDE} rows and columns, and its cells a few pixels each")]
    Size,
    #[error("the corners need the size of the board too")]
    NoSize,
    #[error("the corners must lie in the picture of {0}x{1} pixels, and run clockwise from the top left")]
    Corners(usize, usize),
}

/// Reads the board in a picture.
///
/// # Errors
///
/// A picture in which no board stands out is refused, and so are hints that cannot be right.
pub fn read(picture: &Picture<'_>, hints: &Hints) -> Result<Sighting, Error> {
    if hints.size.is_some_and(|(rows, columns)| rows.min(columns) == 0 || rows.max(columns) > MOST_SIDE) {
        return Err(Error::Size);
    }
    let grid = match hints.corners {
        Some(corners) => Grid::between(corners, hints.size.ok_or(Error::NoSize)?, picture)?,
        None => find(picture, hints.size)?,
    };
    let sighting = states::sort(&grid, picture, hints.states);
    // Tiles of one colour are a board only if they are plain to see. Letters and icons fall into rows too.
    let is_prominent = hints.size.is_some() || 20.0 * grid.area() > (picture.width * picture.height) as f32;
    if sighting.colors.len() > 1 || is_prominent { Ok(sighting) } else { Err(Error::NoBoard) }
}

fn find(picture: &Picture<'_>, size: Option<(usize, usize)>) -> Result<Grid, Error> {
    let small = picture.shrunk();
    let segmented = Segmented::new(&small);
    let boards = lattice::boards(&small, &segmented.tiles());
    // A few small ones are more likely letters, or the buttons of a menu.
    let is_likely = |grid: &Grid| {
        grid.rows.min(grid.columns) > 2
            && (grid.cells() >= 25 || 25.0 * grid.area() > small.pixels.len() as f32)
    };
    let tiled =
        boards.iter().find(|grid| size.map_or(is_likely(grid), |size| size == (grid.rows, grid.columns)));
    // Tiles without gaps show a lattice only where lone ones happen to lie, so a larger mosaic is believed first.
    let flat = tiled
        .is_none_or(|tiled| tiled.fill > 0.88)
        .then(|| mosaic::board(&small, &segmented, size))
        .flatten();
    let flat = flat.filter(|flat| tiled.is_none_or(|tiled| flat.area() > 1.15 * tiled.area()));
    match (flat.or(tiled.cloned()), boards.first()) {
        (Some(grid), _) => Ok(grid.scaled(small.scale)),
        (None, Some(other)) if is_likely(other) => Err(Error::OtherSize(other.rows, other.columns)),
        (None, _) => Err(Error::NoBoard),
    }
}
