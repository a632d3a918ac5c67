//! Holds the rows of a block to one size, and hands them to the puzzle.

use std::rc::Rc;

use super::forms::SIDE_BY_SIDE;
use super::gaps::Gaps;
use super::labels;
use crate::error::{Error, Remedy, Result};
use crate::grid::Size;
use crate::limits::ROW_BYTES;
use crate::text::Position;
use crate::text::cells::{Alphabet, Cells};
use crate::text::row::{Parting, Row};
use crate::text::source::Source;
use crate::words::{CELL, COLUMN, ROW};

/// What decides the size of a grid.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measure {
    #[default]
    Rows,
    SizeLine(Size),
    /// The user has given it, and line breaks mean nothing.
    Given(Size),
}

/// The rows of some grids so far.
#[derive(Default)]
pub struct Body {
    pub measure: Measure,
    /// Whether more grids of the measured size may follow the first.
    repeats: bool,
    tables: usize,
    most_cells: usize,
    pub rows: usize,
    pub columns: usize,
    cells: usize,
    indent: Option<usize>,
    pub gaps: Gaps,
    /// The start and the width of each row, where rows may be staggered as hexagons are.
    drawn: Option<Vec<(Position, usize)>>,
    /// The first rows, which may turn out to hold labels.
    pub head: Vec<Rc<Row>>,
    /// Whether the last line holds several rows, and its start if the line before it does.
    pub is_line_shared: bool,
    after_shared_line: Option<Position>,
    /// The first row after each end of a list of rows, and after each blank line, by its number and its place.
    pub table_ends: Vec<(usize, Position)>,
    pub paragraphs: Vec<(usize, Position)>,
    /// The position after the last row.
    end: Position,
}

impl Body {
    pub fn new(measure: Measure, repeats: bool, alphabet: &Alphabet, end: Position) -> Self {
        let columns = if let Measure::SizeLine(size) = measure { size.columns } else { 0 };
        let drawn = (alphabet.has_hexagons && measure == Measure::Rows).then(Vec::new);
        let Alphabet { tables, most_cells, .. } = *alphabet;
        Self { measure, repeats, tables, most_cells, columns, drawn, end, ..Self::default() }
    }

    fn check_limits(&self) -> Result<(), String> {
        Size::new((self.rows + 1).div_ceil(self.tables), self.columns).check_limits(self.most_cells)
    }

    /// Whether the rows that a size line calls for are all there.
    pub fn is_full(&self) -> bool {
        matches!(self.measure, Measure::SizeLine(size) if self.rows >= size.rows * self.tables)
    }

    /// Whether the rows so far make whole grids of the size that a size line states.
    pub fn is_between_grids(&self) -> bool {
        matches!(self.measure, Measure::SizeLine(size) if self.rows.is_multiple_of(size.rows * self.tables))
    }

    /// Whether many whole grids of a given size have been read. Handing them on keeps the memory from growing.
    pub fn is_long_run(&self) -> bool {
        matches!(self.measure, Measure::Given(size) if self.cells >= 1 << 16 && self.cells.is_multiple_of(size.cells()))
    }

    /// The fast path: takes the clean rows that stand ahead, as long as they need none of the checks of [`Self::add`].
    pub fn add_clean_rows(&mut self, cells: &mut dyn Cells, source: &mut Source<'_>) -> Result<()> {
        while self.indent == Some(0) && self.gaps.is_tight && !self.is_line_shared {
            let has_room = match self.measure {
                Measure::Given(size) => self.cells + self.columns <= size.cells(),
                _ => !self.is_full() && self.check_limits().is_ok(),
            };
            let (start, line) = (source.position(), source.line(ROW_BYTES)?);
            let length = line.len();
            if !(has_room && length < ROW_BYTES && cells.take_clean(line, self.columns)) {
                break;
            }
            source.skip_lines(length, 1);
            self.count_row(start, start.shifted(length));
        }
        Ok(())
    }

    fn count_row(&mut self, start: Position, end: Position) {
        if let Some(drawn) = &mut self.drawn {
            drawn.push((start, self.columns));
        }
        (self.rows, self.cells, self.end) = (self.rows + 1, self.cells + self.columns, end);
    }

    pub fn add(&mut self, cells: &mut dyn Cells, row: &Rc<Row>, alphabet: &Alphabet) -> Result<()> {
        let (number, width, is_flat) =
            (self.rows + 1, row.form.width, matches!(self.measure, Measure::Given(_)));
        if self.columns == 0 || self.drawn.is_some() || is_flat {
            self.columns = width;
        }
        if self.head.len() < labels::DEPTH {
            self.head.push(Rc::clone(row));
        }
        if self.rows > 0 {
            self.check_parting(row)?;
        }
        self.check_room(row)?;
        // A strange symbol explains a wrong width better than the width does, so it is named first.
        cells.take(row)?;
        self.gaps.note(row, alphabet)?;
        let first = &self.head[0];
        if first.separator.zip(row.separator).is_some_and(|(one, other)| one != other)
            && let Some(text) = [first, row].into_iter().find(|row| row.form.may_be_title)
        {
            return Err(text.start().error("this line could be a title, or a row with another separator"));
        } else if width != self.columns {
            let expected = match self.measure {
                Measure::SizeLine(_) => {
                    format!("the size line, ROWS COLUMNS, says {}", COLUMN.counted(self.columns))
                }
                _ => format!("row 1 has {}", self.columns),
            };
            let advice = alphabet.empty_cell.map_or(String::new(), |advice| format!("; {advice}"));
            let position = row.cells().nth(self.columns).map_or(row.end, |(_, position)| position);
            return Err(
                position.error(format!("row {number} has {}, but {expected}{advice}", CELL.counted(width)))
            );
        } else if *self.indent.get_or_insert(row.indent) != row.indent {
            let cause = format!("rows 1 and {number} start in different columns; fill in the empty cells");
            return Err(row.start().error(cause));
        }
        self.count_row(row.start(), row.end);
        Ok(())
    }

    /// Notes how a row follows the one before it. Where only one grid is wanted, a second is refused.
    fn check_parting(&mut self, row: &Row) -> Result<()> {
        let is_alone = self.tables == 1 && !self.repeats;
        match (row.parting, self.after_shared_line) {
            (Parting::Title, _) => {
                let cause = |second: &str| format!("the line above this one is not a row, so {second}");
                return Err(second_grid(row.start()).with_cause(cause));
            }
            (Parting::Grid, _) if is_alone => return Err(second_grid(row.start())),
            (Parting::InLine, Some(start)) if is_alone => return Err(second_grid(start)),
            (Parting::Grid, _) => self.table_ends.push((self.rows, row.start())),
            (Parting::BlankLine, _) => self.paragraphs.push((self.rows, row.start())),
            _ => {}
        }
        if row.parting >= Parting::Line {
            self.after_shared_line = self.is_line_shared.then_some(row.start());
        }
        self.is_line_shared = row.parting == Parting::InLine;
        Ok(())
    }

    fn check_room(&self, row: &Row) -> Result<()> {
        let most = match self.measure {
            Measure::SizeLine(size) if self.is_full() && !self.repeats => {
                let cause = format!("one row too many: the size line says {}", ROW.counted(size.rows));
                return Err(row.start().error(cause).remedied_by(Remedy::ReadAsPack));
            }
            Measure::Given(size) if !self.repeats => size.cells(),
            Measure::Given(_) => self.most_cells,
            _ => return self.check_limits().map_err(|cause| row.start().error(cause)),
        };
        let Some((_, extra)) = row.cells().nth(most - self.cells) else { return Ok(()) };
        if self.repeats {
            return Err(extra.error(format!("past the limit of {most} cells")));
        }
        Err(extra
            .error(format!("one cell too many: the given size has {most}"))
            .remedied_by(Remedy::ReadAsPack))
    }

    /// The start and the width of each row of hexagons, unless all rows are alike in both.
    pub fn staggered_rows(&mut self) -> Vec<(Position, usize)> {
        let differs =
            |pair: &[(Position, usize)]| (pair[0].0.column, pair[0].1) != (pair[1].0.column, pair[1].1);
        self.drawn.take().filter(|rows| rows.windows(2).any(differs)).unwrap_or_default()
    }

    /// The size of a table, and how many grids there are.
    pub fn finish(&self) -> Result<(Size, usize)> {
        let (tables, cells, rows) = (self.tables, self.cells, ROW.counted(self.rows));
        let (size, shortfall) = match self.measure {
            Measure::Rows => (
                Size::new(self.rows.div_ceil(tables), self.columns),
                format!("{rows}, which do not make {tables} tables of one size"),
            ),
            Measure::SizeLine(size) => {
                (size, format!("{rows}, but the size line calls for {}", size.rows * tables))
            }
            Measure::Given(size) => {
                (size, format!("{}, but {size} has {}", CELL.counted(cells % size.cells()), size.cells()))
            }
        };
        if self.drawn.is_some() {
            return Ok((size, 1));
        } else if cells == 0 || !cells.is_multiple_of(tables * size.cells()) {
            return Err(self.end.error(format!("the grid ends after {shortfall}")));
        } else if let Some((_, start)) =
            self.table_ends.iter().find(|(row, _)| !row.is_multiple_of(size.rows))
        {
            return Err(start
                .error("a table ends above this row, but the two must be as long; write each cell as one run of digits"));
        } else if tables > 1 && self.measure == Measure::Rows && !self.gaps.has_whole_row {
            return Err(self.head[0].start().error(SIDE_BY_SIDE));
        }
        Ok((size, cells / (tables * size.cells())))
    }
}

pub fn second_grid(start: Position) -> Error {
    start.error("a second grid starts here").remedied_by(Remedy::ReadAsPack)
}
