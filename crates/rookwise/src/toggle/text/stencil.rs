//! A rule of one's own, as a grid of digits.

use std::io::Read;

use crate::error::{Error, Result};
use crate::limits::STENCIL_SIDE;
use crate::text::cells::{Alphabet, Cells};
use crate::text::row::{Row, float_in};
use crate::text::sheet::{Sheet, Wanted};
use crate::toggle::Stencil;
use crate::words::quoted;

impl Stencil {
    /// Reads a grid of digits with odd sides.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let mut turns = Turns(Vec::new());
        let alphabet = Alphabet {
            is_run: Box::new(|field| float_in(field).is_none()),
            empty_cell: Some("write 0 where nothing turns"),
            // A row of two cells cannot have a centre.
            starts_with_size: true,
            ..Alphabet::new(STENCIL_SIDE * STENCIL_SIDE, |field| turns_in(field).is_some())
        };
        let block = Sheet::new(input, alphabet, Wanted::Grid).grid(&mut turns)?;
        Self::sized(block.size, turns.0).map_err(|cause| block.start.error(cause))
    }
}

struct Turns(Vec<u8>);

fn turns_in(cell: &str) -> Option<u8> {
    match *cell.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ => float_in(cell).and_then(|float| (0..10).find(|&turns| f64::from(turns) == float)),
    }
}

impl Cells for Turns {
    fn has_one_state(&self) -> bool {
        self.0.iter().all(|&turns| turns == self.0[0])
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        for (cell, position) in row.cells() {
            let cause = || format!("{} is not one digit; write 0 where nothing turns", quoted(cell));
            self.0.push(turns_in(cell).ok_or_else(|| position.error(cause()))?);
        }
        Ok(())
    }
}
