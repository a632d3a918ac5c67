//! The one reader of grids. It finds the title, the size line and the rows; the puzzle says what a
//! cell is.

use std::io::Read;

use super::header::{skip_title, stated_size};
use super::rows::{Next, Row, Rows};
use super::source::Source;
use super::{Position, empty_input};
use crate::error::{Remedy, Result};
use crate::grid::Size;
use crate::limits;
use crate::words::{CELL, COLUMN, ROW};

/// A puzzle's cells, which are collected a row at a time.
pub trait Cells {
    /// How many grids of the same size follow each other.
    const TABLES: usize = 1;
    const MOST_CELLS: usize;

    /// Makes room for a grid of the size that its size line states, which is within the limits.
    fn reserve(&mut self, _size: Size) {}

    /// The fast path: takes a line that is a clean row of `width` cells, or takes nothing.
    fn take_clean(&mut self, _line: &[u8], _width: usize) -> bool {
        false
    }

    fn take(&mut self, row: &Row) -> Result<()>;

    /// Whether a row's cells are its characters and not its words.
    fn is_packed(&self, row: &Row) -> bool {
        row.word_count() == 1
    }

    /// What a line of numbers would be as a row of cells.
    fn numbers_as_row(&self, row: &Row) -> AsRow;
}

#[derive(PartialEq, Eq)]
pub enum AsRow {
    /// Cells do not look like this.
    Never,
    /// A row with a mistake in it.
    Faulty,
    Valid,
}

pub struct Sheet<'a> {
    rows: Rows<'a>,
    /// Whether a blank line ends a grid. Otherwise it means nothing.
    parted: bool,
    /// Whether a grid starts with a size line, if the user has said so.
    size_line: Option<bool>,
    start: Position,
}

impl<'a> Sheet<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { rows: Rows::new(Source::new(input)), parted: false, size_line: None, start: Position::START }
    }

    pub fn parted_by_blank_lines(self) -> Self {
        Self { parted: true, ..self }
    }

    pub fn with_size_line(self, size_line: Option<bool>) -> Self {
        Self { size_line, ..self }
    }

    /// Where the last grid began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Reads a grid that must be there.
    pub fn grid<C: Cells>(&mut self, cells: &mut C) -> Result<Size> {
        self.next_grid(cells)?.ok_or_else(empty_input)
    }

    /// Reads the next grid into `cells`, and gives the size of one of its tables.
    pub fn next_grid<C: Cells>(&mut self, cells: &mut C) -> Result<Option<Size>> {
        let (mut first, mut row) = (Row::default(), Row::default());
        let titled = loop {
            let titled = skip_title(&mut self.rows.source, self.parted)?;
            match self.rows.read(&mut first)? {
                Next::Row => break titled,
                Next::BlankLine => {}
                Next::End => return Ok(None),
            }
        };
        self.start = first.start();
        let mut more = self.next_row(&mut row)?;
        let numbers = stated_size(first.words().map(|(word, _)| word));
        let known = self.size_line.or(titled.then_some(true));
        let stated = match (known, numbers) {
            (Some(true), None) => {
                return Err(self.start.error("a size line, `ROWS COLUMNS`, is expected here"));
            }
            (Some(true), _) => numbers,
            (Some(false), _) => None,
            (None, _) => numbers.filter(|&size| is_size_line(cells, size, &first, more.then_some(&row))),
        };
        let mut shape = Shape { stated, rows: 0, columns: 0, indent: None, end: first.end };
        match stated {
            Some(size) => {
                limits::check(size, C::MOST_CELLS).map_err(|cause| self.start.error(cause))?;
                shape.columns = size.columns;
                cells.reserve(size);
            }
            None => shape.add(cells, &first)?,
        }
        while more {
            shape.add(cells, &row)?;
            while self.rows.is_at_line_start() && shape.has_room::<C>() && shape.indent == Some(0) {
                let take = |line: &[u8]| cells.take_clean(line, shape.columns).then_some(line.len());
                let position = self.rows.source.position();
                let Some(length) = self.rows.source.take_line(take)? else { break };
                (shape.rows, shape.end) = (shape.rows + 1, position.shifted(length));
            }
            more = self.next_row(&mut row)?;
        }
        let size = shape.finish::<C>()?;
        let rest = Size::new(shape.rows - 1, shape.columns);
        if known.is_none() && stated.is_none() && first.word_count() == 2 && numbers == Some(rest) {
            return Err(self
                .start
                .error(format!(
                    "this line could be the size of a {rest} board or the first row of a {size} one"
                ))
                .remedied_by(Remedy::SaySizeLine));
        }
        Ok(Some(size))
    }

    fn next_row(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            match self.rows.read(row)? {
                Next::Row => return Ok(true),
                Next::BlankLine if !self.parted => {}
                Next::BlankLine | Next::End => return Ok(false),
            }
        }
    }
}

/// Whether a first line of numbers states a size, judged by the row that follows it.
fn is_size_line<C: Cells>(cells: &C, size: Size, first: &Row, second: Option<&Row>) -> bool {
    let as_row = cells.numbers_as_row(first);
    let Some(second) = second.filter(|_| as_row != AsRow::Never) else { return as_row == AsRow::Never };
    let is_pair = first.word_count() == 2 && size.rows > 0 && size.columns > 0;
    let fits = width(cells, second) == size.columns;
    if width(cells, first) == width(cells, second) {
        is_pair && fits && (as_row == AsRow::Faulty || cells.is_packed(second))
    } else {
        is_pair || fits
    }
}

fn width<C: Cells>(cells: &C, row: &Row) -> usize {
    row.cells(cells.is_packed(row)).count()
}

/// The shape of a grid so far.
struct Shape {
    stated: Option<Size>,
    rows: usize,
    columns: usize,
    indent: Option<usize>,
    /// The position after the last row.
    end: Position,
}

impl Shape {
    /// The size of a table once another row is added.
    fn grown<C: Cells>(&self) -> Size {
        Size::new((self.rows + 1).div_ceil(C::TABLES), self.columns)
    }

    fn has_room<C: Cells>(&self) -> bool {
        match self.stated {
            Some(stated) => self.grown::<C>().rows <= stated.rows,
            None => limits::check(self.grown::<C>(), C::MOST_CELLS).is_ok(),
        }
    }

    fn add<C: Cells>(&mut self, cells: &mut C, row: &Row) -> Result<()> {
        let (number, width) = (self.rows + 1, width(cells, row));
        if self.columns == 0 {
            self.columns = width;
        }
        if let Some(stated) = self.stated.filter(|_| !self.has_room::<C>()) {
            let rows = ROW.counted(stated.rows);
            return Err(row.start().error(format!("one row too many: the size line says {rows}")));
        }
        limits::check(self.grown::<C>(), C::MOST_CELLS).map_err(|cause| row.start().error(cause))?;
        // A strange symbol explains a wrong width better than the width does, so it is named first.
        cells.take(row)?;
        if width != self.columns {
            let extra = row.cells(cells.is_packed(row)).nth(self.columns);
            let expected = match self.stated {
                Some(_) => format!("the size line, ROWS COLUMNS, says {}", COLUMN.counted(self.columns)),
                None => format!("row 1 has {}", self.columns),
            };
            let position = extra.map_or(row.end, |(_, position)| position);
            return Err(position.error(format!("row {number} has {}, but {expected}", CELL.counted(width))));
        }
        if *self.indent.get_or_insert(row.indent) != row.indent {
            let cause = format!("rows 1 and {number} start in different columns; fill in the empty cells");
            return Err(row.start().error(cause));
        }
        (self.rows, self.end) = (number, row.end);
        Ok(())
    }

    fn finish<C: Cells>(&self) -> Result<Size> {
        let ending = format!("the grid ends after {}", ROW.counted(self.rows));
        match self.stated {
            Some(stated) if self.rows < stated.rows * C::TABLES => Err(self
                .end
                .error(format!("{ending}, but the size line calls for {}", stated.rows * C::TABLES))),
            _ if !self.rows.is_multiple_of(C::TABLES) => {
                Err(self.end.error(format!("{ending}, which do not make {} tables of one size", C::TABLES)))
            }
            _ => Ok(Size::new(self.rows / C::TABLES, self.columns)),
        }
    }
}
