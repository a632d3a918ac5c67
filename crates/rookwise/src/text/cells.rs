//! What a puzzle gives the reader of grids: an [`Alphabet`] for finding the shape, and [`Cells`] to take the rows.

use super::row::Row;
use crate::error::{Error, Result};
use crate::grid::Size;

pub const NOT_A_CELL: u8 = u8::MAX;

/// How a puzzle's cells are written. It does not change while a text is read.
pub struct Alphabet {
    /// Whether a field is one cell.
    pub is_cell: Box<dyn Fn(&str) -> bool>,
    /// Whether a field that stands alone in its row is a run of cells.
    pub is_run: Box<dyn Fn(&str) -> bool>,
    /// The symbols that the user has named. These are never punctuation.
    pub symbols: String,
    /// How a cell with nothing in it is written, as advice. Without one, the gaps between cells mean nothing.
    pub empty_cell: Option<&'static str>,
    pub most_cells: usize,
    /// How many grids of the same size make one puzzle.
    pub tables: usize,
    /// Whether the user can give the size beside the text.
    pub takes_size: bool,
    /// Whether two numbers in the first line are the size, even where numbers are cells.
    pub starts_with_size: bool,
    /// Whether two numbers such as `2 2` look like cells, be they right or wrong ones.
    pub has_digits: bool,
    /// Whether any letter or word is a cell, so that prose is made of cells too.
    pub has_any_word: bool,
    /// Whether the cells are hexagons, whose rows may be typed as drawn.
    pub has_hexagons: bool,
}

impl Alphabet {
    /// One grid of these cells, which are never packed.
    pub fn new(most_cells: usize, is_cell: impl Fn(&str) -> bool + 'static) -> Self {
        Self {
            is_cell: Box::new(is_cell),
            is_run: Box::new(|_| false),
            symbols: String::new(),
            empty_cell: None,
            most_cells,
            tables: 1,
            takes_size: false,
            starts_with_size: false,
            has_digits: false,
            has_any_word: false,
            has_hexagons: false,
        }
    }

    pub fn is_cell(&self, field: &str) -> bool {
        (self.is_cell)(field)
    }
}

/// A puzzle's cells, which are collected a row at a time.
pub trait Cells {
    /// Turns each cell of a row into a value, or refuses it by its place.
    fn take(&mut self, row: &Row) -> Result<()>;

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

    /// An error that [`Self::take`] has held back, because its best wording depends on the rest of the grid.
    fn held_error(&self) -> Option<Error> {
        None
    }

    /// Whether all cells are alike, so that an empty field may stand for another state.
    fn has_one_state(&self) -> bool {
        false
    }
}
