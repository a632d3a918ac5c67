//! A rule of one's own, as a grid of digits.

use std::io::Read;

use crate::error::{Error, Result};
use crate::limits::STENCIL_SIDE;
use crate::text::rows::Row;
use crate::text::sheet::{AsRow, Cells, Sheet};
use crate::toggle::Stencil;
use crate::words::quoted;

impl Stencil {
    /// Reads a grid of digits with odd sides.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let (mut sheet, mut turns) = (Sheet::new(input), Turns(Vec::new()));
        let size = sheet.grid(&mut turns)?;
        Self::sized(size, turns.0).map_err(|cause| sheet.start().error(cause))
    }
}

struct Turns(Vec<u8>);

impl Cells for Turns {
    const MOST_CELLS: usize = STENCIL_SIDE * STENCIL_SIDE;

    fn take(&mut self, row: &Row) -> Result<()> {
        for (cell, position) in row.cells(self.is_packed(row)) {
            let [digit @ b'0'..=b'9'] = *cell.as_bytes() else {
                return Err(
                    position.error(format!("{} is not one digit; write 0 where nothing turns", quoted(cell)))
                );
            };
            self.0.push(digit - b'0');
        }
        Ok(())
    }

    // A row of two cells cannot have a centre, so two numbers are a size.
    fn numbers_as_row(&self, row: &Row) -> AsRow {
        if row.word_count() == 2 { AsRow::Never } else { AsRow::Valid }
    }
}
