//! The text form of a picture.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::machine::vectorized;
use crate::paint::palette::{ColorSet, Kind, Palette, PaletteBuilder, is_color, kind_of};
use crate::paint::{ANY, BLANK, Paint, not_a_letter};
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::Row;
use crate::text::sheet::{Block, Sheet, Wanted, counts_up};

impl Paint {
    /// Reads a picture, with or without its size line, as people type or save one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        Self::read_next(&mut Sheet::new(input, Wanted::Puzzle)).map(|mut pictures| pictures.swap_remove(0))
    }

    /// The next pictures of a sheet.
    pub(crate) fn read_next(sheet: &mut Sheet<'_>) -> Result<Vec<Self>> {
        let mut pictures = Vec::new();
        for (colors, block) in sheet.blocks(Colors::default)? {
            colors.refuse_titles(&block)?;
            let (size, palette) = (block.size, colors.palette.finish());
            if block.grids == 1 {
                pictures.push(Self { size, cells: colors.cells, palette });
            } else {
                pictures.extend(
                    colors
                        .cells
                        .chunks(size.cells())
                        .map(|cells| Self::with_own_palette(size, cells, &palette)),
                );
            }
        }
        Ok(pictures)
    }

    /// A picture whose palette has only the colours that it uses, as if it had been read alone.
    fn with_own_palette(size: Size, cells: &[u8], shared: &Palette) -> Self {
        let mut own = PaletteBuilder::default();
        let cells = cells
            .iter()
            .map(|&cell| own.cell(&shared.name(cell)).expect("the cell was read before"))
            .collect();
        Self { size, cells, palette: own.finish() }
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
        self.rows().try_for_each(|row| match &self.palette {
            Palette::Letters => writeln!(formatter, "{}", String::from_utf8_lossy(row)),
            named => writeln!(
                formatter,
                "{}",
                row.iter().map(|&cell| named.name(cell)).collect::<Vec<_>>().join(" ")
            ),
        })
    }
}

/// Whether a word is written as in prose, and not as a row of letters is.
fn is_capitalized(word: &str) -> bool {
    let rest = word.strip_prefix(|first: char| first.is_ascii_uppercase());
    rest.is_some_and(|rest| rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_lowercase()))
}

#[derive(Default)]
struct Colors {
    cells: Vec<u8>,
    palette: PaletteBuilder,
    /// Whether the size line gives one column, so that a lone word is one cell.
    has_one_column: bool,
    /// Where the last row that was not clean starts, and whether the first row counts up as labels do.
    last_row: Position,
    has_labels: bool,
    /// The letters seen in upper case and in lower case, as bits. Kept only once there is a lower-case one.
    cases: Option<[u32; 2]>,
    rows_with_lower_case: usize,
    /// A row that is written as a word of prose is.
    word: Option<Position>,
}

impl Colors {
    /// Any word could be a colour, so a title can pass for a row. It shows only against the whole picture.
    fn refuse_titles(&self, block: &Block) -> Result<()> {
        let Size { rows, columns } = block.size;
        if self.palette.kind.is_none_or(|kind| kind == Kind::Letter) {
            let title = self.word.filter(|_| self.rows_with_lower_case == 1 && rows > 1);
            let cause = "this row could be a title; leave it out, or write it in capitals like the others";
            return title.map_or(Ok(()), |position| Err(position.error(cause)));
        }
        // A row of several colours that no other row has.
        let stands_out = |row: &[u8], others: &[u8]| {
            let mut elsewhere = ColorSet::default();
            for &cell in others {
                elsewhere.insert(cell);
            }
            row.iter().any(|&cell| cell != row[0])
                && row.iter().all(|&cell| is_color(cell) && !elsewhere.contains(cell))
        };
        let ((first, below), (above, last)) =
            (self.cells.split_at(columns), self.cells.split_at(self.cells.len() - columns));
        let position = if block.is_measured {
            return Ok(());
        } else if rows == 1 || self.has_labels || stands_out(first, below) {
            block.start
        } else if stands_out(last, above) {
            self.last_row
        } else {
            return Ok(());
        };
        Err(position.error("this row could be a title or labels; leave it out, or start the picture with its size, `ROWS COLUMNS`"))
    }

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

impl Cells for Colors {
    const MOST_CELLS: usize = limits::CELLS;
    const STARTS_WITH_SIZE: bool = true;
    const HAS_ANY_WORD: bool = true;

    fn reserve(&mut self, size: Size) {
        self.cells.reserve_exact(size.cells());
        self.has_one_column = size.columns == 1;
    }

    fn take_clean(&mut self, line: &[u8], width: usize) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_uppercase() | (byte == BLANK) | (byte == ANY);
        let clean = line.len() == width
            && self.cases.is_none()
            && self.palette.kind == Some(Kind::Letter)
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
        self.last_row = row.start();
        self.has_labels |=
            self.cells.is_empty() && row.word_count() > 2 && counts_up(row.words().map(|(word, _)| word));
        let is_packed = self.is_packed(row);
        for (cell, position) in row.cells(is_packed) {
            let kind = kind_of(cell);
            if is_packed && !matches!(cell, "." | "?") && kind != Some(Kind::Letter) {
                return Err(position.error(not_a_letter(cell)));
            } else if kind == Some(Kind::Number) && row.word_count() == 1 && !self.has_one_column {
                return Err(position.error("numbers as colours need a separator between them, as in `1 2 1`"));
            }
            let mut code = self.palette.cell(cell).map_err(|cause| position.error(cause))?;
            if kind == Some(Kind::Letter) {
                if self.clashes(code) {
                    return Err(position.error(format!(
                        "the picture has both `{}` and `{}`; write one colour in one case, or give two colours two letters",
                        cell.to_lowercase(),
                        cell.to_uppercase()
                    )));
                }
                code.make_ascii_uppercase();
            }
            self.cells.push(code);
        }
        Ok(())
    }

    fn is_cell(&self, word: &str) -> bool {
        matches!(word, "." | "?") || kind_of(word).is_some()
    }

    fn is_run(&self, word: &str) -> bool {
        !self.has_one_column && self.palette.kind != Some(Kind::Word) && kind_of(word) != Some(Kind::Number)
    }

    /// Prose is made of letters and words too. A row is surely one if it is not capitalized as a word of prose is, and if its
    /// words are all in one case and some repeat.
    fn is_row(&self, row: &Row) -> bool {
        let colors = || {
            row.cells(self.is_packed(row)).map(|(cell, _)| cell).filter(|cell| !matches!(*cell, "." | "?"))
        };
        let Some(first) = colors().next() else { return true };
        let is_capital = |word: &str| word.starts_with(char::is_uppercase);
        colors().all(|color| kind_of(color) == kind_of(first))
            && match kind_of(first) {
                Some(Kind::Letter) => !row.only_word().is_some_and(is_capitalized),
                Some(Kind::Number) => row.word_count() > 1 || self.has_one_column,
                Some(Kind::Word) if self.has_one_column => row.word_count() == 1,
                Some(Kind::Word) => {
                    row.word_count() > 1
                        && colors().all(|color| is_capital(color) == is_capital(first))
                        && colors().collect::<FxHashSet<_>>().len() < row.word_count()
                }
                None => false,
            }
    }
}
