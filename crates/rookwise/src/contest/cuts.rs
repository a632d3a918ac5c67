//! The pieces that shrinking tries to cut out of a list or a grid.

use std::ops::Range;

use crate::grid::{Cell, Size};

/// Pieces of `0..length` to cut out, in levels: halves, then quarters, and so on down to single items.
/// A fine level of a long range keeps only the pieces at its ends, since each costs a run.
pub fn cuts(length: usize) -> impl Iterator<Item = (u32, Range<usize>)> {
    const AT_EACH_END: usize = 16;
    let widths =
        std::iter::successors(Some(length / 2), |width| Some(width / 2)).take_while(|&width| width > 0);
    (0..).zip(widths).flat_map(move |(level, width)| {
        let pieces = length.div_ceil(width);
        let kept =
            (0..pieces).rev().filter(move |piece| *piece < AT_EACH_END || pieces - piece <= AT_EACH_END);
        kept.map(move |piece| (level, piece * width..length.min((piece + 1) * width)))
    })
}

/// Rows and columns to take out of a grid, each from a start up to an end.
#[derive(Clone, Copy)]
pub struct Cut {
    rows: (usize, usize),
    columns: (usize, usize),
}

impl Cut {
    /// The rows and the columns that are left.
    pub fn kept(self, size: Size) -> (Vec<usize>, Vec<usize>) {
        let kept = |(start, end), length| (0..start).chain(end..length).collect();
        (kept(self.rows, size.rows), kept(self.columns, size.columns))
    }
}

/// The ways to cut a grid down, the boldest first.
pub fn line_cuts(size: Size) -> Vec<Cut> {
    const NONE: (usize, usize) = (0, 0);
    let rows = cuts(size.rows).map(|(level, cut)| (level, Cut { rows: (cut.start, cut.end), columns: NONE }));
    let columns =
        cuts(size.columns).map(|(level, cut)| (level, Cut { rows: NONE, columns: (cut.start, cut.end) }));
    let mut levels: Vec<(u32, Cut)> = rows.chain(columns).collect();
    levels.sort_by_key(|(level, _)| *level);
    let mut all: Vec<Cut> = levels.into_iter().map(|(_, cut)| cut).collect();
    // A mistake that shows only on square grids survives losing a row and a column together.
    if size.rows > 1 && size.columns > 1 && size.cells() <= 64 {
        let cells = (0..size.cells()).map(|index| size.cell(index));
        all.extend(
            cells.map(|Cell { row, column }| Cut { rows: (row, row + 1), columns: (column, column + 1) }),
        );
    }
    all
}
