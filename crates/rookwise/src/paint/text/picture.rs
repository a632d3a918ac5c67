//! The text form of a picture.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::machine::vectorized;
use crate::paint::{ANY, BLANK, Paint, not_a_cell};
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::Row;
use crate::text::sheet::{Sheet, is_capitalized};

impl Paint {
    /// Reads a picture, with or without its size line, as people type or save one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let mut letters = Letters::default();
        let size = Sheet::new(input).grid(&mut letters)?.size;
        if let (Some(position), 1, 2..) = (letters.word, letters.rows_with_lower_case, size.rows) {
            return Err(position
                .error("this row could be a title; leave it out, or write it in capitals like the others"));
        }
        Ok(Self { size, cells: letters.cells })
    }
}

impl FromStr for Paint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{} {}", self.size.rows, self.size.columns)?;
        self.rows().try_for_each(|row| writeln!(formatter, "{}", String::from_utf8_lossy(row)))
    }
}

#[derive(Default)]
struct Letters {
    cells: Vec<u8>,
    /// The letters seen in upper case and in lower case, as bits. Kept only once there is a lower-case one.
    cases: Option<[u32; 2]>,
    rows_with_lower_case: usize,
    /// A row that is written as a word of prose is.
    word: Option<Position>,
}

impl Letters {
    /// Notes a letter's case, and says whether the letter has now been seen in both.
    fn clashes(&mut self, letter: u8) -> bool {
        let bit = |letter: u8| 1 << (letter.to_ascii_uppercase() - b'A');
        let is_lower = letter.is_ascii_lowercase();
        if is_lower && self.cases.is_none() {
            let so_far = self.cells.iter().filter(|cell| cell.is_ascii_uppercase());
            self.cases = Some([so_far.fold(0, |seen, &letter| seen | bit(letter)), 0]);
        }
        self.cases.as_mut().is_some_and(|cases| {
            cases[usize::from(is_lower)] |= bit(letter);
            cases[0] & cases[1] != 0
        })
    }
}

impl Cells for Letters {
    const MOST_CELLS: usize = limits::CELLS;

    fn reserve(&mut self, size: Size) {
        self.cells.reserve_exact(size.cells());
    }

    fn take_clean(&mut self, line: &[u8], width: usize) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_uppercase() | (byte == BLANK) | (byte == ANY);
        let clean = line.len() == width
            && self.cases.is_none()
            && vectorized(
                #[inline(always)]
                || line.iter().fold(true, |clean, &byte| clean & is_cell(byte)),
            );
        if clean {
            self.cells.extend_from_slice(line);
        }
        clean
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        self.rows_with_lower_case +=
            usize::from(row.words().any(|(word, _)| word.contains(char::is_lowercase)));
        self.word = self.word.or(row.only_word().is_some_and(is_capitalized).then(|| row.start()));
        for (cell, position) in row.cells(self.is_packed(row)) {
            match *cell.as_bytes() {
                [symbol @ (BLANK | ANY)] => self.cells.push(symbol),
                [letter] if letter.is_ascii_alphabetic() => {
                    if self.clashes(letter) {
                        return Err(position.error(format!(
                            "the picture has both `{}` and `{}`; write one colour in one case, or give two colours two letters",
                            cell.to_lowercase(),
                            cell.to_uppercase()
                        )));
                    }
                    self.cells.push(letter.to_ascii_uppercase());
                }
                _ => return Err(position.error(not_a_cell(cell))),
            }
        }
        Ok(())
    }

    fn is_cell(&self, word: &str) -> bool {
        matches!(*word.as_bytes(), [BLANK | ANY | b'A'..=b'Z' | b'a'..=b'z'])
    }
}
