//! A grid of residues.

use super::{Digits, Modulus};
use crate::grid::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub size: Size,
    /// The entries in reading order.
    pub digits: Digits,
}

impl Matrix {
    pub fn new(size: Size, digits: Digits) -> Self {
        debug_assert_eq!(size.cells(), digits.len());
        Self { size, digits }
    }

    pub fn from_rows(modulus: Modulus, columns: usize, rows: impl IntoIterator<Item = Digits>) -> Self {
        let mut matrix = Self::new(Size::new(0, columns), Digits::zeros(modulus, 0));
        rows.into_iter().for_each(|row| matrix.push_row(&row));
        matrix
    }

    pub fn modulus(&self) -> Modulus {
        self.digits.modulus()
    }

    pub fn push_row(&mut self, row: &Digits) {
        self.size.rows += 1;
        self.digits.extend(row);
    }

    pub fn row(&self, row: usize) -> Digits {
        self.digits.slice(row * self.size.columns..(row + 1) * self.size.columns)
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Digits> {
        (0..self.size.rows).map(|row| self.row(row))
    }

    /// The sums of the rows, and those of the columns.
    pub fn line_sums(&self) -> [Digits; 2] {
        let modulus = self.modulus();
        let mut sums = [Digits::zeros(modulus, 0), Digits::zeros(modulus, self.size.columns)];
        for row in self.rows() {
            sums[0].push(modulus.reduce(row.weight()));
            sums[1].add(&row);
        }
        sums
    }

    /// Adds `by_row[i] + by_column[j]` to the entry in row i and column j.
    pub fn shifted(&self, by_row: &Digits, by_column: &Digits) -> Self {
        let rows = self.rows().zip(by_row.iter()).map(|(mut row, shift)| {
            row.add(by_column);
            row.add_constant(shift);
            row
        });
        Self::from_rows(self.modulus(), self.size.columns, rows)
    }

    pub fn transposed(&self) -> Self {
        let Size { rows, columns } = self.size;
        let mut transposed = Digits::zeros(self.modulus(), self.digits.len());
        for top in (0..rows).step_by(64) {
            for left in (0..columns).step_by(64) {
                let (band, strip) = (top..rows.min(top + 64), left..columns.min(left + 64));
                if self.modulus().is_two() {
                    let mut block = [0; 64];
                    band.for_each(|row| {
                        block[row - top] = self.digits.word_at(row * columns + left, strip.len())
                    });
                    transpose_block(&mut block);
                    strip
                        .for_each(|column| transposed.add_word_at(column * rows + top, block[column - left]));
                } else {
                    for row in band {
                        strip.clone().for_each(|column| {
                            transposed.add_at(column * rows + row, self.digits.get(row * columns + column))
                        });
                    }
                }
            }
        }
        Self::new(self.size.transposed(), transposed)
    }
}

/// Transposes 64 by 64 bits by swapping ever smaller squares across the diagonal.
pub fn transpose_block(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << width;
        for square in block.chunks_exact_mut(2 * width) {
            let (upper, lower) = square.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> width ^ *lower) & mask;
                *upper ^= difference << width;
                *lower ^= difference;
            }
        }
    }
}
