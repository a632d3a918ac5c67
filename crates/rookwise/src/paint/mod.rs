//! Make a picture from strokes that each paint a whole row or column.
//!
//! ```
//! use rookwise::{Budget, Line, Method, paint::Paint};
//!
//! let picture: Paint = "ABA\nCCC\nABA".parse()?;
//! let outcome = rookwise::solve(&picture, Method::Best, &Budget::default())?;
//! let last = outcome.solution().and_then(|solution| solution.moves().last()).unwrap();
//! assert_eq!((last.line, last.color), (Line::Row(1), 'C'));
//! # Ok::<(), rookwise::Error>(())
//! ```

mod contest;
mod draw;
mod lesson;
mod levels;
mod palette;
mod rules;
mod solve;
mod text;

use self::palette::{Palette, is_color};
use crate::error::{Error, Field};
use crate::grid::{Cell, Line, Size, read_rows};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::story::Game;
use crate::words::quoted;

/// A cell that must stay blank, and a blank cell of the canvas.
const BLANK: u8 = b'.';
/// A cell that may end as anything.
const ANY: u8 = b'?';

/// A picture to paint: colours, `.` for a cell that stays blank and `?` for anything.
///
/// In values a colour is a `char`. It is a letter from `A` to `Z`, unless the picture was read with numbers or words as
/// colours. Each of those gets a `char` of its own, and [`Paint::color_name`] gives its spelling back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paint {
    size: Size,
    /// The codes of the cells, in reading order.
    cells: Vec<u8>,
    palette: Palette,
}

/// One move: a whole line is painted over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stroke {
    /// The row or column.
    pub line: Line,
    /// One of the picture's colours, or any letter from `A` to `Z` in a picture of letters.
    pub color: char,
}

/// Rows and columns that block each other. Some cell where they cross needs paint, yet none of them can
/// be painted last: each has two colours at those crossings, or a cell that must stay blank.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deadlock {
    /// The rows, counted from 0.
    pub rows: Vec<usize>,
    /// The columns, counted from 0.
    pub columns: Vec<usize>,
}

impl Stroke {
    /// The stroke of a colour along a line.
    pub fn new(line: Line, color: char) -> Self {
        Self { line, color }
    }

    fn of(line: Line, color: u8) -> Self {
        Self { line, color: char::from(color) }
    }
}

impl Paint {
    /// A picture from its rows of cells.
    ///
    /// ```
    /// use rookwise::{Cell, paint::Paint};
    ///
    /// let picture = Paint::new(["AB?", "CC."].map(str::chars))?;
    /// assert_eq!(picture.cell(Cell::new(1, 0)), Some('C'));
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Value`] says which cell or row is at fault.
    pub fn new(rows: impl IntoIterator<Item: IntoIterator<Item = char>>) -> Result<Self, Error> {
        let mut cells = Vec::new();
        let size = read_rows(rows, Field::Picture, limits::CELLS, |cell| {
            let symbol =
                u8::try_from(cell).ok().filter(|&symbol| matches!(symbol, b'A'..=b'Z' | BLANK | ANY));
            cells.push(symbol.ok_or_else(|| Field::Picture.error(not_a_letter(&cell.to_string())))?);
            Ok(())
        })?;
        Ok(Self::of_letters(size, cells))
    }

    fn of_letters(size: Size, cells: Vec<u8>) -> Self {
        Self { size, cells, palette: Palette::Letters }
    }

    /// How a colour is written in the picture and in its answers.
    pub fn color_name(&self, color: char) -> String {
        u8::try_from(color).map_or_else(|_| color.into(), |code| self.palette.name(code))
    }

    /// What a cell must end as.
    pub fn cell(&self, cell: Cell) -> Option<char> {
        self.size.contains(cell).then(|| char::from(self.at(cell.row, cell.column)))
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.size
    }

    fn at(&self, row: usize, column: usize) -> u8 {
        self.cells[row * self.size.columns + column]
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks_exact(self.size.columns)
    }

    fn has(&self, symbol: u8) -> bool {
        memchr::memchr(symbol, &self.cells).is_some()
    }

    /// The colours that the picture uses, in order.
    fn colors(&self) -> impl Iterator<Item = u8> {
        self.palette.codes().filter(|&color| self.has(color))
    }

    /// For each line by its number, whether a cell that must stay blank forbids it.
    fn forbidden(&self) -> Vec<bool> {
        let mut forbidden = vec![false; self.size.lines()];
        for cell in memchr::memchr_iter(BLANK, &self.cells) {
            for line in self.size.lines_through(cell) {
                forbidden[line] = true;
            }
        }
        forbidden
    }

    /// The picture that is left where these rows and columns cross.
    fn part(&self, rows: &[usize], columns: &[usize]) -> Self {
        let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| self.at(row, column)));
        Self {
            size: Size::new(rows.len(), columns.len()),
            cells: cells.collect(),
            palette: self.palette.clone(),
        }
    }
}

fn not_a_letter(text: &str) -> String {
    format!("{} is not a cell; use one letter from A to Z, `.` for blank or `?` for anything", quoted(text))
}

impl Game<'_, Paint> {
    /// The colour that a cell has now, or `.` while it is blank.
    pub fn color(&self, cell: Cell) -> Option<char> {
        let size = self.puzzle().size;
        size.contains(cell).then(|| char::from(self.state().at(size.index(cell))))
    }
}

impl Puzzle for Paint {
    fn describe(&self) -> String {
        format!("{} picture", self.size)
    }
}
