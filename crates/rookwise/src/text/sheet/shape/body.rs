//! Hands rows to the puzzle, and holds them to one shape.

use super::hexagons::{self, Extent};
use crate::error::{Remedy, Result};
use crate::grid::Size;
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::Row;
use crate::words::{CELL, COLUMN, ROW};

/// What decides the size of a grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Rows,
    SizeLine(Size),
    /// The user has given it, and line breaks mean nothing.
    Given(Size),
}

/// The shape of some grids so far.
pub struct Shape {
    pub measure: Measure,
    /// Whether more grids of the measured size may follow the first.
    repeats: bool,
    pub rows: usize,
    pub columns: usize,
    cells: usize,
    indent: Option<usize>,
    /// The start and the width of each row, where rows may be staggered as hexagons are.
    drawn: Option<Vec<(Position, usize)>>,
    /// The position after the last row.
    end: Position,
}

impl Shape {
    pub fn new(measure: Measure, repeats: bool, has_hexagons: bool, end: Position) -> Self {
        let columns = if let Measure::SizeLine(size) = measure { size.columns } else { 0 };
        let drawn = (has_hexagons && measure == Measure::Rows).then(Vec::new);
        Self { measure, repeats, rows: 0, columns, cells: 0, indent: None, drawn, end }
    }

    /// The size of a table once another row is added.
    fn grown<C: Cells>(&self) -> Size {
        Size::new((self.rows + 1).div_ceil(C::TABLES), self.columns)
    }

    /// Whether the rows that a size line calls for are all there.
    pub fn is_full<C: Cells>(&self) -> bool {
        matches!(self.measure, Measure::SizeLine(size) if self.rows >= size.rows * C::TABLES)
    }

    /// Whether the rows so far make whole grids of the size that a size line states.
    pub fn is_between_grids<C: Cells>(&self) -> bool {
        matches!(self.measure, Measure::SizeLine(size) if self.rows.is_multiple_of(size.rows * C::TABLES))
    }

    /// Whether many whole grids of a given size have been read. Handing them on keeps the memory from growing.
    pub fn is_long_run(&self) -> bool {
        matches!(self.measure, Measure::Given(size) if self.cells >= 1 << 16 && self.cells.is_multiple_of(size.cells()))
    }

    /// Whether a clean row like the last needs none of the checks of [`Self::add`].
    pub fn takes_clean_row<C: Cells>(&self) -> bool {
        let has_room = match self.measure {
            Measure::Given(size) => self.cells + self.columns <= size.cells(),
            _ => !self.is_full::<C>() && self.grown::<C>().check_limits(C::MOST_CELLS).is_ok(),
        };
        has_room && self.indent == Some(0)
    }

    pub fn add_clean(&mut self, start: Position, end: Position) {
        if let Some(drawn) = &mut self.drawn {
            drawn.push((start, self.columns));
        }
        self.rows += 1;
        self.cells += self.columns;
        self.end = end;
    }

    pub fn add<C: Cells>(&mut self, cells: &mut C, row: &Row) -> Result<()> {
        let (number, width) = (self.rows + 1, cells.width(row));
        if self.columns == 0 || self.drawn.is_some() || matches!(self.measure, Measure::Given(_)) {
            self.columns = width;
        }
        self.check_room::<C>(cells, row)?;
        // A strange symbol explains a wrong width better than the width does, so it is named first.
        cells.take(row)?;
        if width != self.columns {
            let extra = row.cells(cells.is_packed(row)).nth(self.columns);
            let expected = match self.measure {
                Measure::SizeLine(_) => {
                    format!("the size line, ROWS COLUMNS, says {}", COLUMN.counted(self.columns))
                }
                _ => format!("row 1 has {}", self.columns),
            };
            let position = extra.map_or(row.end, |(_, position)| position);
            return Err(position.error(format!("row {number} has {}, but {expected}", CELL.counted(width))));
        }
        if *self.indent.get_or_insert(row.indent) != row.indent {
            let cause = format!("rows 1 and {number} start in different columns; fill in the empty cells");
            return Err(row.start().error(cause));
        }
        self.add_clean(row.start(), row.end);
        Ok(())
    }

    fn check_room<C: Cells>(&self, cells: &C, row: &Row) -> Result<()> {
        let most = match self.measure {
            Measure::SizeLine(size) if self.is_full::<C>() && !self.repeats => {
                let cause = format!("one row too many: the size line says {}", ROW.counted(size.rows));
                return Err(row.start().error(cause).remedied_by(Remedy::ReadAsPack));
            }
            Measure::Given(size) if !self.repeats => size.cells(),
            Measure::Given(_) => C::MOST_CELLS,
            _ => {
                return self
                    .grown::<C>()
                    .check_limits(C::MOST_CELLS)
                    .map_err(|cause| row.start().error(cause));
            }
        };
        match row.cells(cells.is_packed(row)).nth(most - self.cells) {
            Some((_, position)) if self.repeats => {
                Err(position.error(format!("past the limit of {most} cells")))
            }
            Some((_, position)) => Err(position
                .error(format!("one cell too many: the given size has {most}"))
                .remedied_by(Remedy::ReadAsPack)),
            None => Ok(()),
        }
    }

    /// Where each row lies, if the rows are hexagons typed as drawn.
    pub fn extents(&self) -> Result<Option<Vec<Extent>>> {
        self.drawn.as_deref().map_or(Ok(None), hexagons::place)
    }

    /// The size of a table, and how many grids there are.
    pub fn finish<C: Cells>(&self) -> Result<(Size, usize)> {
        let ending = format!("the grid ends after {}", ROW.counted(self.rows));
        let cause = match self.measure {
            Measure::Rows if self.rows.is_multiple_of(C::TABLES) => {
                return Ok((Size::new(self.rows / C::TABLES, self.columns), 1));
            }
            Measure::SizeLine(size) | Measure::Given(size)
                if self.cells > 0 && self.cells.is_multiple_of(C::TABLES * size.cells()) =>
            {
                return Ok((size, self.cells / (C::TABLES * size.cells())));
            }
            Measure::Rows => format!("{ending}, which do not make {} tables of one size", C::TABLES),
            Measure::SizeLine(size) => {
                format!("{ending}, but the size line calls for {}", size.rows * C::TABLES)
            }
            Measure::Given(size) => format!(
                "the grid ends after {}, but {size} has {}",
                CELL.counted(self.cells % size.cells()),
                size.cells()
            ),
        };
        Err(self.end.error(cause))
    }
}
