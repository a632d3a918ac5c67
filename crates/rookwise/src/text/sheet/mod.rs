//! The one reader of grids. It accepts the forms in `docs/formats.md`, and refuses all else with a line and a column.
//!
//! It has three steps, and none looks back:
//!
//! 1. `syntax` turns the text into rows of fields. It knows no puzzle.
//! 2. `shape` finds the titles, the size line and the end of each grid. It knows the puzzle's fixed [`Alphabet`].
//! 3. The puzzle's [`Cells`] turn each field into a value, or refuse it. They cannot drop a row.
//!
//! A reading that is legal but unlikely leaves a [`Doubt`].

mod shape;
mod syntax;

use std::io::Read;

use self::shape::forms::MeasuredLines;
pub use self::shape::is_capitalized;
pub use self::shape::labels::counts_up;
use self::shape::second_grid;
use self::shape::titles::Rows;
use self::syntax::Lines;
use super::cells::{Alphabet, Cells};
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
    /// The start and the width of each row, if the rows may be hexagons typed as drawn. Each then has only its own cells.
    pub drawn: Vec<(Position, usize)>,
    /// The states of the clean grids of the same size that follow in a pack, with a byte for each cell.
    pub followers: Vec<u8>,
    paragraphs: Vec<(usize, Position)>,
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

/// What is known from the blocks that have been read.
#[derive(Default)]
struct Progress {
    blocks: usize,
    grids: usize,
    has_unmeasured: bool,
    /// The count of a pack in the first line, and its place.
    announced: Option<(usize, Position)>,
    /// Whether the grids of a pack have a number for a name.
    is_numbered: bool,
    /// The first empty row or empty edge of a grid, and whether a grid with two states has been read since.
    empty_field: Option<Position>,
    has_two_states: bool,
    doubt: Option<Doubt>,
}

pub struct Sheet<'a> {
    rows: Rows<'a>,
    wanted: Wanted,
    /// What the user has said of the size line, and of the size.
    size_line: Option<bool>,
    size: Option<Size>,
    progress: Progress,
}

impl<'a> Sheet<'a> {
    pub fn new(input: impl Read + 'a, alphabet: Alphabet, wanted: Wanted) -> Self {
        let lines = Lines::new(Source::new(input), &alphabet.symbols);
        let rows = Rows::new(MeasuredLines::new(lines, alphabet, wanted == Wanted::Pack));
        Self { rows, wanted, size_line: None, size: None, progress: Progress::default() }
    }

    pub fn with_size_line(self, size_line: Option<bool>) -> Self {
        Self { size_line, ..self }
    }

    /// Takes the cells in reading order as grids of this size, which is within the limits.
    pub fn with_size(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    pub fn wanted(&self) -> Wanted {
        self.wanted
    }

    /// Reads the next blocks, each into cells of its own. The first call gives at least one block. A pack has ended
    /// when a call gives none.
    pub fn blocks<C: Cells>(&mut self, fresh: impl Fn() -> C) -> Result<Vec<(C, Block)>> {
        if self.wanted != Wanted::Pack {
            let mut cells = fresh();
            return self.grid(&mut cells).map(|block| vec![(cells, block)]);
        }
        let is_first = self.progress.blocks == 0;
        if is_first { self.first_blocks(fresh) } else { self.later_block(fresh) }
            .map_err(without_advice_of_packs)
    }

    /// Reads the one grid into `cells`.
    pub fn grid(&mut self, cells: &mut dyn Cells) -> Result<Block> {
        let block =
            self.block(cells).and_then(|block| self.refuse_empty_field().and(block.ok_or_else(empty_input)));
        match (block, self.progress.doubt.clone()) {
            (Err(error), Some(Doubt { cause: doubt, remedy: Some(remedy) })) => {
                Err(error.with_cause(|cause| format!("{cause} ({doubt})")).remedied_by(remedy))
            }
            (block, _) if self.wanted == Wanted::Grid => block.map_err(without_advice_of_packs),
            (Ok(block), _) if !block.is_measured => self.doubt_shape(&block).map(|()| block),
            (block, _) => block,
        }
    }

    /// Where only one state is written, an empty field may stand for the other.
    fn refuse_empty_field(&self) -> Result<()> {
        let cause = "this row has empty cells, and only one state is written. If blank is a state, fill it in; otherwise \
                     leave out the empty rows and columns";
        let Progress { empty_field, has_two_states, .. } = self.progress;
        empty_field.filter(|_| !has_two_states).map_or(Ok(()), |position| Err(position.error(cause)))
    }

    /// What was legal but unlikely in the reading.
    pub fn into_doubt(self) -> Option<Doubt> {
        let title = |line| format!("line {line} is as wide as a row, and was taken for a title");
        self.rows
            .doubtful_title
            .map(|line| Doubt { cause: title(line), remedy: None })
            .or(self.progress.doubt)
    }

    /// Looks for signs that a grid is a flat list, or several grids.
    fn doubt_shape(&mut self, Block { size, paragraphs, .. }: &Block) -> Result<()> {
        let Alphabet { tables, takes_size, .. } = *self.rows.alphabet();
        let starts = paragraphs.iter().map(|(row, _)| *row);
        let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([size.rows * tables]).collect();
        let heights: Vec<usize> = bounds.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let has_paragraphs = heights.len() > tables && heights.iter().all(|&height| height > 1);
        let is_stack = size.rows > size.columns && heights.iter().all(|&height| height == heights[0]);
        let side = size.columns.isqrt();
        if bounds.len() > 2 && !bounds.contains(&size.rows) {
            let cause =
                "a blank line stands above this row, but not between the tables; the two must be as long";
            return Err(paragraphs[0].1.error(cause));
        } else if has_paragraphs && is_stack {
            return Err(second_grid(paragraphs[0].1));
        } else if has_paragraphs {
            let cause = format!("the rows on both sides of a blank line were read as one {size} grid");
            self.progress.doubt = Some(Doubt { cause, remedy: takes_size.then_some(Remedy::GiveSize) });
        } else if takes_size && size.rows == 1 && side > 2 && side * side == size.columns {
            let cause = format!("the cells were read as one row, a {size} board");
            self.progress.doubt = Some(Doubt { cause, remedy: Some(Remedy::GiveSquareSize(side)) });
        }
        Ok(())
    }
}

fn without_advice_of_packs(error: Error) -> Error {
    if error.remedy() == Some(Remedy::ReadAsPack) { error.without_remedy() } else { error }
}
