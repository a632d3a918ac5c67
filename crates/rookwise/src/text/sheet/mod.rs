//! The one reader of grids. It accepts the forms below, and refuses everything else with a line and a column.
//!
//! Each line of a text is one of these, tried in this order:
//!
//! | Line | Forms | Module |
//! |---|---|---|
//! | Markup | `sep=;`, the rule under the head of a Markdown table, a `//` comment | `lines` |
//! | Blank | Nothing but spaces and separators | `lines` |
//! | Rows | Cells side by side, or separated by one of space, tab, `,`, `;` and `\|`, with or without quotes. A row ends with its line, at `/`, or at the bar or quote that closes a whole row | `fields` |
//! | Numbers | A size (`3 4`, `3x4`, or `3` for a square), or the count of a pack | `sizes` |
//! | A divider | A Markdown fence, or `===` | `lines` |
//! | The start of a list | Lists of cells, of rows or of quoted rows, and MATLAB's `[0 1; 1 0]`, with comments | `list` |
//! | Code around a list | One assignment, the constructors of `code::CONSTRUCTORS`, and their `dtype` | `code` |
//! | Text | Anything else. It is a title only if it cannot be a damaged row | `titles`, `resemblance` |
//!
//! Data goes one way. `lines` turns the input into rows and text, `titles` drops or adopts the text, `cut` and `pack`
//! find where each grid ends, and `shape` hands the rows to the puzzle. The puzzle says only what a cell is, through
//! [`Cells`]. A reading that is legal but unlikely leaves a [`Doubt`].

mod shape;
mod syntax;

use std::io::Read;

pub use self::shape::hexagons::Extent;
pub use self::shape::labels::counts_up;
use self::shape::pack::Progress;
use self::shape::titles::Rows;
use self::shape::{Spread, second_grid};
use super::cells::Cells;
use super::source::Source;
use super::{Position, empty_input};
use crate::error::{Doubt, Error, Remedy, Result};
use crate::grid::Size;

/// One or more grids of one size, with nothing between them.
pub struct Block {
    pub start: Position,
    /// The size of one table.
    pub size: Size,
    pub grids: usize,
    /// Whether the size was stated, and not just counted.
    pub is_measured: bool,
    /// Where each row lies, if the rows are hexagons typed as drawn. Each then has only its own cells.
    pub extents: Option<Vec<Extent>>,
    /// The states of the clean grids of the same size that follow in a pack, with a byte for each cell.
    pub followers: Vec<u8>,
    spread: Spread,
}

/// How many grids the caller wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// One grid of a kind that never comes in packs, such as a stencil.
    Grid,
    /// One puzzle, where the user could have meant a pack.
    Puzzle,
    Pack,
}

pub struct Sheet<'a> {
    rows: Rows<'a>,
    wanted: Wanted,
    /// What the user has said of the size line, and of the size.
    size_line: Option<bool>,
    size: Option<Size>,
    /// Whether the cells are hexagons, whose rows may be typed as drawn.
    has_hexagons: bool,
    doubt: Option<Doubt>,
    /// Whether the grids of the pack have a number for a name.
    is_numbered: bool,
    blocks_read: usize,
    progress: Progress,
}

impl<'a> Sheet<'a> {
    pub fn new(input: impl Read + 'a, wanted: Wanted) -> Self {
        let rows = Rows::new(Source::new(input));
        Self {
            rows,
            wanted,
            size_line: None,
            size: None,
            has_hexagons: false,
            doubt: None,
            is_numbered: false,
            blocks_read: 0,
            progress: Progress::default(),
        }
    }

    pub fn with_size_line(self, size_line: Option<bool>) -> Self {
        Self { size_line, ..self }
    }

    /// Takes the cells in reading order as grids of this size, which is within the limits.
    pub fn with_size(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    pub fn with_hexagons(mut self, has_hexagons: bool) -> Self {
        self.rows.width_slack = usize::from(has_hexagons);
        Self { has_hexagons, ..self }
    }

    pub fn wanted(&self) -> Wanted {
        self.wanted
    }

    /// Reads the next blocks, each into cells of its own. The first call gives at least one block. A pack has ended
    /// when a call gives none.
    pub fn blocks<C: Cells>(&mut self, fresh: impl Fn() -> C) -> Result<Vec<(C, Block)>> {
        if self.wanted == Wanted::Pack {
            let blocks =
                if self.blocks_read == 0 { self.first_blocks(fresh) } else { self.later_block(fresh) };
            return blocks.map_err(without_advice_of_packs);
        }
        let mut cells = fresh();
        let block = self.grid(&mut cells)?;
        Ok(vec![(cells, block)])
    }

    /// Reads the one grid into `cells`.
    pub fn grid<C: Cells>(&mut self, cells: &mut C) -> Result<Block> {
        let block = self.block(cells).and_then(|block| block.ok_or_else(empty_input));
        match block {
            _ if self.wanted == Wanted::Grid => block.map_err(without_advice_of_packs),
            Ok(block) if !block.is_measured => self.doubt_shape::<C>(&block).map(|()| block),
            block => block,
        }
    }

    /// What was legal but unlikely in the reading.
    pub fn into_doubt(self) -> Option<Doubt> {
        let title = self.rows.doubtful_title.map(|line| Doubt {
            cause: format!("line {line} is as wide as a row, and was taken for a title"),
            remedy: None,
        });
        title.or(self.doubt)
    }

    /// Looks for signs that a grid is a flat list, or several grids.
    fn doubt_shape<C: Cells>(&mut self, Block { size, spread, .. }: &Block) -> Result<()> {
        let starts = spread.paragraphs.iter().map(|(row, _)| *row);
        let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([size.rows * C::TABLES]).collect();
        let heights: Vec<usize> = bounds.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let has_paragraphs = heights.len() > C::TABLES && heights.iter().all(|&height| height > 1);
        let side = size.columns.isqrt();
        if has_paragraphs && size.rows > size.columns && heights.iter().all(|&height| height == heights[0]) {
            return Err(second_grid(spread.paragraphs[0].1));
        } else if has_paragraphs {
            let cause = format!("the rows on both sides of a blank line were read as one {size} grid");
            self.doubt = Some(Doubt { cause, remedy: C::TAKES_SIZE.then_some(Remedy::GiveSize) });
        } else if C::TAKES_SIZE && size.rows == 1 && side > 2 && side * side == size.columns {
            let cause = format!("the cells were read as one row, a {size} board");
            self.doubt = Some(Doubt { cause, remedy: Some(Remedy::GiveSquareSize(side)) });
        }
        Ok(())
    }
}

fn without_advice_of_packs(error: Error) -> Error {
    if error.remedy() == Some(Remedy::ReadAsPack) { error.without_remedy() } else { error }
}

#[cfg(test)]
mod tests;
