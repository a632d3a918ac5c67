//! What a puzzle tells the reader of grids.

use super::row::Row;
use crate::error::{Error, Result};
use crate::grid::Size;

pub const NOT_A_CELL: u8 = u8::MAX;

/// A puzzle's cells, which are collected a row at a time.
pub trait Cells {
    /// How many grids of the same size follow each other.
    const TABLES: usize = 1;
    const MOST_CELLS: usize;
    /// Whether the user can give the size beside the text.
    const TAKES_SIZE: bool = false;
    /// Whether two numbers in the first line are always the size, even where numbers are cells.
    const STARTS_WITH_SIZE: bool = false;
    /// Whether any letter or word is a cell, so that prose is made of cells too.
    const HAS_ANY_WORD: bool = false;

    /// Whether a word is one cell.
    fn is_cell(&self, word: &str) -> bool;

    /// Whether a word that stands alone in its row is a run of cells.
    fn is_run(&self, _word: &str) -> bool {
        true
    }

    /// Whether two numbers such as `2 2` look like cells, be they right or wrong ones.
    fn has_digits(&self) -> bool {
        false
    }

    /// Makes room for a grid of the size that its size line states, which is within the limits.
    fn reserve(&mut self, _size: Size) {}

    /// The fast path: takes a line that is a clean row of `width` cells, or takes nothing.
    fn take_clean(&mut self, _line: &[u8], _width: usize) -> bool {
        false
    }

    /// For the fast path of a pack: the state that each byte would be in another grid like this one, or [`NOT_A_CELL`].
    fn states_by_byte(&self, _is_packed: bool) -> Option<[u8; 256]> {
        None
    }

    fn take(&mut self, row: &Row) -> Result<()>;

    /// An error that [`Self::take`] has held back, because its best wording depends on the rest of the grid.
    fn held_error(&self) -> Option<Error> {
        None
    }

    /// Whether a row's cells are its symbols and not its words.
    fn is_packed(&self, row: &Row) -> bool {
        row.only_word().is_some_and(|word| self.is_run(word))
    }

    fn width(&self, row: &Row) -> usize {
        if self.is_packed(row) { row.cells(true).count() } else { row.word_count() }
    }

    fn is_row(&self, row: &Row) -> bool {
        row.cells(self.is_packed(row)).all(|(cell, _)| self.is_cell(cell))
    }
}
