//! The rook rule among walls. Each hole ends its row and its column, which cuts the lines of the board into *segments*.
//!
//! A segment is turned as a whole, just as a line is. So the equations have an unknown for each segment, and those
//! unknowns decide every press.

use super::Marks;
use crate::grid::Size;

#[derive(Debug, PartialEq, Eq)]
pub struct Segments {
    /// For each cell that is no hole, the segment in its row and that in its column.
    of_cell: Vec<[u32; 2]>,
    /// The cells of all segments, and where each segment ends among them.
    cells: Vec<u32>,
    ends: Vec<u32>,
}

impl Segments {
    /// With `wrap`, a segment goes on past the edge of the board.
    pub fn new(size: Size, holes: &Marks, wrap: bool) -> Self {
        let mut segments = Self { of_cell: vec![[0; 2]; size.cells()], cells: Vec::new(), ends: Vec::new() };
        for line in (0..size.lines()).map(|line| size.line(line)) {
            let mut cells: Vec<usize> = size.along(line).collect();
            let first_wall = cells.iter().position(|&cell| wrap && holes.contains(cell));
            cells.rotate_left(first_wall.unwrap_or(0));
            for segment in cells.split(|&cell| holes.contains(cell)).filter(|segment| !segment.is_empty()) {
                for &cell in segment {
                    segments.of_cell[cell][usize::from(!line.is_row())] = segments.ends.len() as u32;
                    segments.cells.push(cell as u32);
                }
                segments.ends.push(segments.cells.len() as u32);
            }
        }
        segments
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn through(&self, cell: usize) -> [usize; 2] {
        self.of_cell[cell].map(|segment| segment as usize)
    }

    pub fn cells(&self, segment: usize) -> &[u32] {
        let start = segment.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.cells[start as usize..self.ends[segment] as usize]
    }
}

/// A hole that has lights on both sides in its row or its column. Without one, walls change nothing on a flat board.
pub fn inner_hole(size: Size, holes: &Marks) -> Option<usize> {
    let in_line = |line: usize| {
        let mut cells = size.along(size.line(line)).skip_while(|&cell| holes.contains(cell));
        let hole = cells.find(|&cell| holes.contains(cell))?;
        cells.any(|cell| !holes.contains(cell)).then_some(hole)
    };
    (0..size.lines()).take_while(|_| !holes.is_empty()).find_map(in_line)
}
