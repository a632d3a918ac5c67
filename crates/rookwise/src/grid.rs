//! Sizes of grids and places in them. Values count from 0; their text counts from 1.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Field, Result};
use crate::limits::SIDE;
use crate::words::CELL;

/// The rows and columns of a grid, written `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
}

impl Size {
    /// A size of `rows` by `columns`.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Says why a grid of this size is refused, if it is, when the grid may have `most_cells`.
    pub(crate) fn check_limits(self, most_cells: usize) -> Result<(), String> {
        if self.rows == 0 || self.columns == 0 {
            Err(format!("a grid of {self} has no cells"))
        } else if self.rows.max(self.columns) > SIDE {
            Err(format!("{self} is past the limit of {SIDE} rows or columns"))
        } else if self.rows.saturating_mul(self.columns) > most_cells {
            Err(format!("{self} is past the limit of {most_cells} cells"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.columns, self.rows)
    }

    /// The cell at `index` in reading order.
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// How many lines there are, rows and columns together.
    pub(crate) fn lines(self) -> usize {
        self.rows + self.columns
    }

    /// The line with this number, when the rows are numbered first and the columns after them.
    pub(crate) fn line(self, number: usize) -> Line {
        number.checked_sub(self.rows).map_or(Line::Row(number), Line::Column)
    }

    pub(crate) fn number(self, line: Line) -> usize {
        match line {
            Line::Row(row) => row,
            Line::Column(column) => self.rows + column,
        }
    }

    /// The numbers of the row and of the column through the cell at `index`.
    pub(crate) fn lines_through(self, index: usize) -> [usize; 2] {
        [index / self.columns, self.rows + index % self.columns]
    }

    /// The other cells in the row and the column of the cell at `index`.
    pub(crate) fn in_line_with(self, index: usize) -> impl Iterator<Item = usize> {
        let lines = self.lines_through(index).into_iter();
        lines.flat_map(move |line| self.along(self.line(line))).filter(move |&other| other != index)
    }

    /// The indices of the cells in reading order, in each turn and mirror image that keeps the size.
    pub(crate) fn images(self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        (0..if self.rows == self.columns { 8 } else { 4 }).map(move |image| {
            (0..self.cells()).map(move |index| {
                let Cell { row, column } = self.cell(index);
                let row = if image & 1 == 0 { row } else { self.rows - 1 - row };
                let column = if image & 2 == 0 { column } else { self.columns - 1 - column };
                self.index(if image & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) })
            })
        })
    }

    /// How many cells a line has.
    pub(crate) fn length(self, line: Line) -> usize {
        if line.is_row() { self.columns } else { self.rows }
    }

    /// The index of the cell at `place` on a line.
    pub(crate) fn on(self, line: Line, place: usize) -> usize {
        match line {
            Line::Row(row) => row * self.columns + place,
            Line::Column(column) => place * self.columns + column,
        }
    }

    /// The indices of a line's cells.
    pub(crate) fn along(self, line: Line) -> impl ExactSizeIterator<Item = usize> + Clone {
        (0..self.length(line)).map(move |place| self.on(line, place))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| Some(Self::new(rows.parse().ok()?, columns.parse().ok()?)))
            .ok_or_else(|| Error::Request("a size is ROWSxCOLUMNS, such as 5x5".into()))
    }
}

/// A cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The row, counted from 0.
    pub row: usize,
    /// The column, counted from 0.
    pub column: usize,
}

impl Cell {
    /// The cell in `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.row + 1, self.column + 1)
    }
}

/// Reads `ROW,COLUMN`, both counted from 1.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
        text.trim_matches(['(', ')'])
            .split_once(',')
            .and_then(|(row, column)| Some(Self::new(index(row)?, index(column)?)))
            .ok_or_else(|| Error::Request("a cell is ROW,COLUMN, counted from 1, such as 1,2".into()))
    }
}

/// The side to which each row of hexagons lies half a cell from the row above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slant {
    Left,
    Right,
}

impl Slant {
    /// How many half cells a row lies to the right of the leftmost of `rows` rows.
    pub fn indent(self, row: usize, rows: usize) -> usize {
        if self == Self::Left { rows.saturating_sub(row + 1) } else { row }
    }
}

/// A whole row or column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
}

impl Line {
    pub(crate) fn is_row(self) -> bool {
        matches!(self, Self::Row(_))
    }

    pub(crate) fn index(self) -> usize {
        let (Self::Row(index) | Self::Column(index)) = self;
        index
    }

    pub(crate) fn kind(self) -> &'static str {
        if self.is_row() { "row" } else { "column" }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind(), self.index() + 1)
    }
}

/// Hands the cells of `rows` to `take` in reading order, and gives their size. An error says where it lies.
pub(crate) fn read_rows<T>(
    rows: impl IntoIterator<Item: IntoIterator<Item = T>>,
    field: Field,
    most_cells: usize,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<Size> {
    let mut size = Size::new(0, 0);
    for (row, cells) in rows.into_iter().enumerate() {
        let mut width = 0;
        for cell in cells {
            Size::new(row + 1, width + 1).check_limits(most_cells).map_err(|cause| field.error(cause))?;
            take(cell).map_err(|mut error| {
                if let Error::Value { cause, .. } = &mut error {
                    *cause = format!("row {}, column {}: {cause}", row + 1, width + 1);
                }
                error.at(&[row, width])
            })?;
            width += 1;
        }
        if row > 0 && width != size.columns {
            let cause =
                format!("row {} has {}, but row 1 has {}", row + 1, CELL.counted(width), size.columns);
            return Err(field.error(cause).at(&[row]));
        }
        size = Size::new(row + 1, width);
    }
    size.check_limits(most_cells).map_err(|cause| field.error(cause))?;
    Ok(size)
}
