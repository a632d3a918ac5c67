//! The chips of all cells, in one run.

use std::ops::Range;

/// Cells in reading order. Each is a run of the digits 0 and 1, front first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub digits: Vec<u8>,
    /// Where each cell begins, and where the last one ends.
    pub bounds: Vec<u32>,
}

impl Table {
    pub fn new() -> Self {
        Self { digits: Vec::new(), bounds: vec![0] }
    }

    pub fn of<C: AsRef<[u8]>>(cells: impl IntoIterator<Item = C>) -> Self {
        let mut table = Self::new();
        for cell in cells {
            table.digits.extend_from_slice(cell.as_ref());
            table.end_cell();
        }
        table
    }

    pub fn end_cell(&mut self) {
        self.bounds.push(self.digits.len() as u32);
    }

    /// Takes away the cells from `cell` on, as a table of their own.
    pub fn split_off(&mut self, cell: usize) -> Self {
        let offset = self.bounds[cell];
        let bounds = self.bounds[cell..].iter().map(|bound| bound - offset).collect();
        self.bounds.truncate(cell + 1);
        Self { digits: self.digits.split_off(offset as usize), bounds }
    }

    pub fn span(&self, cell: usize) -> Range<usize> {
        self.bounds[cell] as usize..self.bounds[cell + 1] as usize
    }

    pub fn cell(&self, cell: usize) -> &[u8] {
        &self.digits[self.span(cell)]
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.bounds.len() - 1).map(|cell| self.cell(cell))
    }

    pub fn chips(&self) -> usize {
        self.digits.len()
    }

    pub fn ones(&self) -> usize {
        ones(&self.digits)
    }
}

pub fn ones(digits: &[u8]) -> usize {
    digits.iter().map(|&digit| u32::from(digit)).sum::<u32>() as usize
}

pub fn spelled(digits: impl IntoIterator<Item = u8>) -> String {
    digits.into_iter().map(|digit| char::from(b'0' + digit)).collect()
}
