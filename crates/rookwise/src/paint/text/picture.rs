//! The text form of a picture.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::frame::Rgb;
use crate::grid::Size;
use crate::limits;
use crate::machine::vectorized;
use crate::paint::palette::{Kind, Palette, PaletteBuilder, is_color, kind_of};
use crate::paint::{ANY, BLANK, Paint, not_a_letter};
use crate::text::Position;
use crate::text::cells::{Alphabet, Cells};
use crate::text::row::Row;
use crate::text::sheet::{Block, Sheet, Wanted, counts_up, is_capitalized};

impl Paint {
    /// Reads a picture, with or without its size line, as people type or save one.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        Self::read_next(&mut Self::sheet(input, Wanted::Puzzle)).map(|mut pictures| pictures.swap_remove(0))
    }

    pub(crate) fn sheet<'a>(input: impl Read + 'a, wanted: Wanted) -> Sheet<'a> {
        let alphabet = Alphabet {
            is_run: Box::new(|field| kind_of(field) != Some(Kind::Number)),
            empty_cell: Some("a blank cell is `.`"),
            starts_with_size: true,
            has_any_word: true,
            ..Alphabet::new(limits::CELLS, |field| matches!(field, "." | "?") || kind_of(field).is_some())
        };
        Sheet::new(input, alphabet, wanted)
    }

    /// The next pictures of a sheet.
    pub(crate) fn read_next(sheet: &mut Sheet<'_>) -> Result<Vec<Self>> {
        let mut pictures = Vec::new();
        for (colors, block) in sheet.blocks(Colors::default)? {
            match colors.palette.kind {
                None | Some(Kind::Letter) => colors.refuse_words(&block, sheet.wanted() == Wanted::Pack),
                _ => colors.refuse_titles(&block),
            }?;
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

#[derive(Default)]
struct Colors {
    cells: Vec<u8>,
    palette: PaletteBuilder,
    /// Whether the size line gives one column, so that a lone word is one cell.
    has_one_column: bool,
    /// The rows that could be prose, by their first cell and their place.
    unsure_rows: Vec<(usize, Position)>,
    /// Whether the first row counts up as labels do.
    has_labels: bool,
    /// Whether the rows stand in a list, where no title can.
    is_listed: bool,
    /// The letters seen in upper case and in lower case, as bits. Kept only once there is a lower-case one.
    cases: Option<[u32; 2]>,
    /// The first packed row that is capitalized as a word of prose is.
    word: Option<Position>,
    /// Whether the last row is packed, and has only small letters, as the name `end` has.
    is_small_word: bool,
}

impl Colors {
    /// A word can pass for a packed row of letters.
    fn refuse_words(&self, block: &Block, is_in_pack: bool) -> Result<()> {
        let Size { rows, columns } = block.size;
        let is_color_name = |row: &[u8]| Rgb::named(&String::from_utf8_lossy(row)).is_some();
        if !block.is_measured && self.is_small_word && self.cells.chunks(columns).all(is_color_name) {
            let cause = "these words could be colours or rows of letters; start the picture with its size, `ROWS COLUMNS`";
            return Err(block.start.error(cause));
        }
        let is_name =
            is_in_pack && rows == 1 && !block.is_measured && block.start.line > 1 && self.is_small_word;
        let cause = "this row could be a title; leave it out, or write it in capitals";
        self.word.or(is_name.then_some(block.start)).map_or(Ok(()), |position| Err(position.error(cause)))
    }

    /// Any word could be a colour, so a title can pass for a row. It shows only against the whole picture.
    fn refuse_titles(&self, block: &Block) -> Result<()> {
        let Size { rows, columns } = block.size;
        if block.is_measured || self.is_listed {
            return Ok(());
        }
        let mut counts = [0_usize; 256];
        self.cells.iter().for_each(|&cell| counts[usize::from(cell)] += 1);
        let name = |cell: u8| self.palette.name(cell).unwrap_or_default();
        let is_odd =
            |&cell: &u8| is_color(cell) && counts[usize::from(cell)] == 1 && Rgb::named(name(cell)).is_none();
        let stands_out = |&(first, _): &(usize, Position)| self.cells[first..][..columns].iter().all(is_odd);
        let left = || self.cells.iter().step_by(columns);
        let has_labels = self.has_labels && !self.cells[columns..].starts_with(&self.cells[..columns])
            || columns > 1
                && left().all(is_odd)
                && counts_up(left().map(|&cell| name(cell)))
                && self.palette.kind == Some(Kind::Word);
        let mut suspects = [(0, block.start)].into_iter().chain(self.unsure_rows.iter().copied());
        let cause = "this row could be a title or labels; leave it out, or start the picture with its size, `ROWS COLUMNS`";
        match suspects.find(|row| rows == 1 || has_labels || stands_out(row)) {
            Some((_, position)) => Err(position.error(cause)),
            None => Ok(()),
        }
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
        self.is_small_word =
            row.only_field().is_some_and(|run| run.bytes().all(|byte| byte.is_ascii_lowercase()));
        let is_word = row.only_field().is_some_and(|run| run.len() > 2 && is_capitalized(run));
        self.word = self.word.or(is_word.then(|| row.start()));
        self.is_listed = row.nesting > 0;
        self.unsure_rows.extend((!row.form.is_valid).then(|| (self.cells.len(), row.start())));
        self.has_labels |= self.cells.is_empty() && row.field_count() > 2 && counts_up(row.texts());
        let is_packed = row.form.is_packed;
        for (cell, position) in row.cells() {
            let kind = kind_of(cell);
            if is_packed && !matches!(cell, "." | "?") && kind != Some(Kind::Letter) {
                return Err(position.error(not_a_letter(cell)));
            } else if kind == Some(Kind::Number) && row.field_count() == 1 && !self.has_one_column {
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

    fn has_one_state(&self) -> bool {
        self.cells.iter().all(|&cell| cell == self.cells[0])
    }
}
