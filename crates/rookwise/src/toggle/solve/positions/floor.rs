//! A lower bound on the steps of a walk that must press each cell a given number of times, modulo k.
//!
//! - Colour squares as a chessboard. The steps land on the two colours in turn, so each colour's count of steps is known
//!   from the length, and must fit the presses that its cells need.
//! - Steps come in pairs of neighbours. So a cell with no needy neighbour costs a step on a cell that needs none.
//! - A row or a column that must be crossed, and has no needy cell, costs k steps: a full round of one cell.

use super::beam::Left;
use crate::grid::{Cell, Size};
use crate::toggle::circuit::{Circuit, Walk};

/// The presses that are still missing.
#[derive(Default)]
pub struct Needs {
    pub by_color: [u32; 2],
    /// For each row, a bit for each cell that needs a press.
    rows: Vec<u64>,
}

impl Needs {
    pub fn total(&self) -> u32 {
        self.by_color[0] + self.by_color[1]
    }
}

pub struct Floor {
    size: Size,
    walk: Walk,
    /// The presses of a full round. It is 1 if some cell turns no light with a goal, since such a cell is stepped on freely.
    round: u32,
    /// The row and the column of each cell.
    cells: Vec<Cell>,
    /// The row that is best left for the end.
    last_row: usize,
}

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

impl Floor {
    pub fn new(board: &Circuit) -> Option<Self> {
        let (size, walk) = (board.size(), board.mechanics.walk?);
        let round =
            if board.enabled().any(|cell| board.is_idle(cell)) { 1 } else { board.modulus().get().into() };
        let far_row = if 2 * size.cell(walk.from).row < size.rows { size.rows - 1 } else { 0 };
        let last_row = walk.to.map_or(far_row, |exit| size.cell(exit).row);
        Some(Self {
            size,
            walk,
            round,
            cells: (0..size.cells()).map(|cell| size.cell(cell)).collect(),
            last_row,
        })
    }

    pub fn fill(&self, needs: &mut Needs, mut missing: impl Iterator<Item = u8>) {
        needs.by_color = [0; 2];
        needs.rows.clear();
        for row in 0..self.size.rows {
            let mut bits = 0;
            for (column, times) in (0..self.size.columns).zip(&mut missing) {
                needs.by_color[(row + column) % 2] += u32::from(times);
                bits |= u64::from(times > 0) << column;
            }
            needs.rows.push(bits);
        }
    }

    /// `None` if no walk gives these presses.
    pub fn steps_at_start(&self, needs: &Needs) -> Option<u32> {
        self.steps(needs, self.cells[self.walk.from], u32::MAX).map(|(steps, _)| steps)
    }

    /// The bound after a step that changes the presses that its cell is missing.
    pub fn steps_after(
        &self,
        needs: &mut Needs,
        cell: usize,
        [before, after]: [u8; 2],
        most: u32,
    ) -> Option<Left> {
        let walker @ Cell { row, column } = self.cells[cell];
        let (by_color, bits) = (needs.by_color, needs.rows[row]);
        needs.by_color[(row + column) % 2] =
            by_color[(row + column) % 2] + u32::from(after) - u32::from(before);
        needs.rows[row] = bits & !(1 << column) | u64::from(after > 0) << column;
        let left = self.steps(needs, walker, most);
        (needs.by_color, needs.rows[row]) = (by_color, bits);
        left
    }

    /// Ties go to the walk that has cleared the rows far from its end.
    fn steps(&self, needs: &Needs, walker: Cell, most: u32) -> Option<Left> {
        (needs.total() <= most).then_some(())?;
        let (exit, rows) = (self.walk.to.map(|exit| self.cells[exit]), &needs.rows);
        let (mut needy_rows, mut needy_columns, mut lonely, mut lag) = (0, 0, [0; 2], 0);
        for (row, &bits) in rows.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            let beside = |row: usize| rows.get(row).copied().unwrap_or(0);
            let alone = bits & !(bits << 1 | bits >> 1 | beside(row.wrapping_sub(1)) | beside(row + 1));
            lonely[row % 2] += (alone & EVEN_COLUMNS).count_ones();
            lonely[1 - row % 2] += (alone & !EVEN_COLUMNS).count_ones();
            (needy_rows, needy_columns) = (needy_rows | 1 << row, needy_columns | bits);
            lag += bits.count_ones() * row.abs_diff(self.last_row) as u32;
        }
        let crossed = |needy: u64, line: fn(Cell) -> usize| {
            let known = exit.into_iter().chain([walker]).fold(needy, |known, cell| known | 1 << line(cell));
            u64::BITS - known.leading_zeros() - known.trailing_zeros() - known.count_ones()
        };
        let empty_lines =
            crossed(needy_rows, |cell| cell.row).max(crossed(needy_columns, |cell| cell.column));
        let least = needs.total() + self.round * empty_lines;
        if self.walk.slant.is_some() {
            return Some((least, lag));
        }
        let color = |cell: Cell| (cell.row + cell.column) % 2;
        let (same, other) = (color(walker), 1 - color(walker));
        // The last step of an odd length has no partner.
        let steps_with = |is_odd: u32| {
            let pairs = (needs.by_color[same] + lonely[other].saturating_sub(is_odd))
                .max((needs.by_color[other] + lonely[same]).saturating_sub(is_odd))
                .max(least.saturating_sub(is_odd).div_ceil(2));
            let pairs = needs.by_color[same] + (pairs - needs.by_color[same]).next_multiple_of(self.round);
            let fits_exit = exit.is_none_or(|exit| (color(exit) == other) == (is_odd == 1));
            (fits_exit && (pairs + is_odd - needs.by_color[other]).is_multiple_of(self.round))
                .then_some(2 * pairs + is_odd)
        };
        [0, 1].into_iter().filter_map(steps_with).min().map(|steps| (steps, lag))
    }
}
