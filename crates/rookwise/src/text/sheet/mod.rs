//! The one reader of grids, in four stages.
//!
//! | Stage | Does |
//! |---|---|
//! | `unwrap` | Drops fences, titles and the code around a list |
//! | `rows` | Cuts the rest into rows of words, and notes what parts each from the last |
//! | `cut`, `pack` | Find size lines, and where one board ends and the next begins |
//! | `shape` | Hands each row to the puzzle, which says what a cell is |
//!
//! Where two readings are likely, it refuses. Where one is legal but unlikely, it leaves a [`Doubt`].

mod cut;
mod labels;
mod pack;
mod rows;
mod shape;
mod sizes;
mod unwrap;

use std::io::Read;

use self::cut::{Spread, second_grid};
use self::rows::Rows;
pub use self::unwrap::is_capitalized;
use super::cells::Cells;
use super::row::Row;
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
    is_measured: bool,
    /// How many lists are open around its first row.
    depth: usize,
    spread: Spread,
}

pub struct Sheet<'a> {
    rows: Rows<'a>,
    is_pack: bool,
    /// Whether the user could have meant a pack, and can give a size.
    comes_in_packs: bool,
    /// What the user has said of the size line, and of the size.
    size_line: Option<bool>,
    size: Option<Size>,
    doubt: Option<Doubt>,
    /// Whether boards of the pack have a number for a name.
    is_numbered: bool,
}

impl<'a> Sheet<'a> {
    /// For a text of one grid.
    pub fn new(input: impl Read + 'a) -> Self {
        Self { comes_in_packs: false, ..Self::of_boards(input, false) }
    }

    /// For a text of one board, or a pack of them.
    pub fn of_boards(input: impl Read + 'a, is_pack: bool) -> Self {
        let rows = Rows::new(Source::new(input), is_pack);
        Self {
            rows,
            is_pack,
            comes_in_packs: true,
            size_line: None,
            size: None,
            doubt: None,
            is_numbered: false,
        }
    }

    pub fn with_size_line(self, size_line: Option<bool>) -> Self {
        Self { size_line, ..self }
    }

    /// Takes the cells in reading order as grids of this size, which is within the limits.
    pub fn with_size(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    /// Reads the one grid into `cells`.
    pub fn grid<C: Cells>(&mut self, cells: &mut C) -> Result<Block> {
        let block = self.block(cells).and_then(|block| block.ok_or_else(|| self.no_grid(cells)));
        match block {
            Ok(block) if self.comes_in_packs && !block.is_measured => self.weigh(&block).map(|()| block),
            Err(error) if !self.comes_in_packs && error.remedy() == Some(Remedy::ReadAsPack) => {
                Err(error.without_remedy())
            }
            block => block,
        }
    }

    /// What was legal but unlikely in the reading.
    pub fn into_doubt(self) -> Option<Doubt> {
        let title = self.rows.doubtful_title.filter(|_| !self.is_pack).map(|Position { line, .. }| Doubt {
            cause: format!("line {line} is as wide as a row, and was taken for a title"),
            remedy: None,
        });
        self.doubt.or(title)
    }

    /// Looks for signs that a board is a flat list, or several boards.
    fn weigh(&mut self, Block { size, depth, spread, .. }: &Block) -> Result<()> {
        let starts = spread.paragraphs.iter().map(|(row, _)| *row);
        let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([size.rows]).collect();
        let heights: Vec<usize> = bounds.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let has_paragraphs = heights.len() > 1 && heights.iter().all(|&height| height > 1);
        let cause = if has_paragraphs
            && size.rows > size.columns
            && heights.iter().all(|&height| height == heights[0])
        {
            return Err(second_grid(spread.paragraphs[0].1));
        } else if has_paragraphs {
            format!("the rows on both sides of a blank line were read as one {size} board")
        } else if *depth == 1
            && size.rows == 1
            && size.columns > 4
            && size.columns.isqrt().pow(2) == size.columns
        {
            format!("the list was read as a {size} board")
        } else {
            return Ok(());
        };
        self.doubt = Some(Doubt { cause, remedy: Some(Remedy::GiveSize) });
        Ok(())
    }

    /// If every line was taken for a title, the first is more likely a row in symbols that have no name.
    fn no_grid(&self, cells: &mut impl Cells) -> Error {
        let Some((line, start)) = &self.rows.first_title else { return empty_input() };
        let mut row = Row::default();
        let taken = unwrap::words_in(line, cells).into_iter().try_for_each(|word| {
            let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
            let position = start.shifted(before.chars().count());
            row.begin_word(position)?;
            word.chars().try_for_each(|character| row.push(character, position))
        });
        let refusal = taken.and_then(|()| cells.take(&row)).err();
        refusal.unwrap_or_else(|| start.error("no grid follows this title"))
    }
}

#[cfg(test)]
mod tests;
