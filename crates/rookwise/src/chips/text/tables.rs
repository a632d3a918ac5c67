//! The text form of two tables.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::chips::table::{Table, spelled};
use crate::chips::{Chips, check_size, too_many_chips};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::text::cells::{Alphabet, Cells};
use crate::text::row::Row;
use crate::text::sheet::{Block, Sheet, Wanted};
use crate::words::quoted;

/// The start and the target.
const TABLES: usize = 2;

impl Chips {
    /// Reads the start and then the target, with or without the size line, as people type or save them.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        Self::read_next(&mut Self::sheet(input, Wanted::Puzzle)).map(|mut puzzles| puzzles.swap_remove(0))
    }

    pub(crate) fn sheet<'a>(input: impl Read + 'a, wanted: Wanted) -> Sheet<'a> {
        let is_cell = |field: &str| field.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        Sheet::new(input, Alphabet { tables: TABLES, ..Alphabet::new(limits::CHIPS, is_cell) }, wanted)
    }

    /// The next puzzles of a sheet.
    pub(crate) fn read_next(sheet: &mut Sheet<'_>) -> Result<Vec<Self>> {
        let (mut puzzles, wanted) = (Vec::new(), sheet.wanted());
        for (mut tables, Block { size, start: position, grids, is_measured, .. }) in
            sheet.blocks(Table::new)?
        {
            check_size(size).map_err(|cause| position.error(cause))?;
            let first = puzzles.len();
            for before in (0..grids).rev().map(|puzzle| 2 * puzzle * size.cells()) {
                let target = tables.split_off(before + size.cells());
                let start = if before == 0 {
                    std::mem::replace(&mut tables, Table::new())
                } else {
                    tables.split_off(before)
                };
                if start.chips().max(target.chips()) > limits::CHIPS {
                    return Err(position.error(too_many_chips()));
                } else if wanted == Wanted::Pack && !is_measured && start.chips() != target.chips() {
                    let cause = "these rows could be one table or a start and a target; give each puzzle its size line";
                    return Err(position.error(cause));
                }
                puzzles.push(Self { size, start, target });
            }
            puzzles[first..].reverse();
        }
        Ok(puzzles)
    }
}

impl FromStr for Chips {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Chips {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{} {}", self.size.rows, self.size.columns)?;
        for (count, cell) in (1_usize..).zip(self.start.cells().chain(self.target.cells())) {
            let separator = if count.is_multiple_of(self.size.columns) { '\n' } else { ' ' };
            write!(formatter, "{}{separator}", spelled(cell.iter().copied()))?;
        }
        Ok(())
    }
}

/// Both tables are collected as one, and split when their size is known.
impl Cells for Table {
    fn reserve(&mut self, size: Size) {
        self.bounds.reserve(TABLES * size.cells() + 4 * size.columns);
    }

    fn take_clean(&mut self, line: &[u8], width: usize) -> bool {
        let (first_chip, first_bound) = (self.chips(), self.bounds.len());
        let is_clean = line.iter().fold(true, |clean, &byte| clean & ((byte | 1 == b'1') | (byte == b' ')));
        if !is_clean || first_chip + line.len() > 2 * limits::CHIPS {
            return false;
        }
        // Cell lengths are unpredictable, so every byte is written to both lists and kept in just one.
        self.digits.resize(first_chip + line.len() + 1, 0);
        self.bounds.resize(first_bound + line.len() + 1, 0);
        let (mut chip, mut bound) = (first_chip, first_bound);
        for &byte in line.trim_ascii_end() {
            (self.digits[chip], self.bounds[bound]) = (byte & 1, chip as u32);
            chip += usize::from(byte != b' ');
            bound += usize::from(byte == b' ');
        }
        self.digits.truncate(chip);
        self.bounds.truncate(bound);
        self.end_cell();
        let bounds = &self.bounds[first_bound - 1..];
        let fits = bounds.len() == width + 1
            && bounds.windows(2).fold(true, |filled, cell| filled & (cell[0] < cell[1]));
        if !fits {
            self.digits.truncate(first_chip);
            self.bounds.truncate(first_bound);
        }
        fits
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        for (word, position) in row.fields() {
            if let Some((offset, stray)) = word.char_indices().find(|(_, chip)| !matches!(chip, '0' | '1')) {
                let cause = format!(
                    "{} is not a chip; a cell is a run of 0 and 1, and each row has a line of its own",
                    quoted(&stray.to_string())
                );
                return Err(position.shifted(offset).error(cause));
            } else if self.chips() + word.len() > 2 * limits::CHIPS {
                return Err(position.error(too_many_chips()));
            }
            self.digits.extend(word.bytes().map(|digit| digit - b'0'));
            self.end_cell();
        }
        Ok(())
    }
}
