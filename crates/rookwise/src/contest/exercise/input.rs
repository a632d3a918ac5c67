//! The boards of a test, and their text.

use std::fmt;

use crate::contest::Test;
use crate::error::Result;
use crate::grid::Size;
use crate::text::Position;
use crate::text::strict::Strict;
use crate::words::{BOARD, CELL, ROW, list, quoted};

/// POJ 1222 states no limit.
const MOST_BOARDS: usize = 10_000;

/// The format of a test.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// Whether the first line gives a number of boards.
    pub has_count: bool,
    pub dimensions: Dimensions,
    /// The character of each state.
    pub symbols: &'static str,
    /// What stands between the cells of a row.
    pub gap: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Dimensions {
    Fixed(Size),
    /// A line `ROWS COLUMNS` comes first.
    UpTo(usize),
}

#[derive(Clone, Debug)]
pub struct Board {
    pub size: Size,
    pub cells: Vec<u8>,
}

impl Board {
    pub fn rows(&self) -> impl Iterator<Item = Vec<u8>> {
        self.cells.chunks(self.size.columns).map(<[u8]>::to_vec)
    }
}

/// A whole test. It displays in the contest's layout.
#[derive(Clone, Debug)]
pub struct Boards {
    pub input: Input,
    pub list: Vec<Board>,
}

impl Boards {
    pub fn test(&self) -> Test {
        let size = self.list[0].size;
        let description = match self.list.len() {
            1 => format!("{size} board"),
            count => format!("test of {count} boards"),
        };
        Test { text: self.to_string(), description, size }
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Input { has_count, dimensions, symbols, gap } = self.input;
        if has_count {
            writeln!(formatter, "{}", self.list.len())?;
        }
        for board in &self.list {
            if let Dimensions::UpTo(_) = dimensions {
                writeln!(formatter, "{} {}", board.size.rows, board.size.columns)?;
            }
            for row in board.rows() {
                let cells: Vec<&str> = row.into_iter().map(|state| &symbols[state.into()..][..1]).collect();
                writeln!(formatter, "{}", cells.join(gap))?;
            }
        }
        Ok(())
    }
}

/// The lines that are not blank, each with its place.
struct Lines<'a> {
    rest: std::vec::IntoIter<(Position, &'a str)>,
    end: Position,
}

impl<'a> Lines<'a> {
    fn next(&mut self, what: &str) -> Result<(Position, &'a str)> {
        self.rest.next().ok_or_else(|| self.end.error(format!("the input ends where {what} is expected")))
    }

    /// A line of numbers from 1 to `most`.
    fn numbers<const COUNT: usize>(&mut self, what: &str, most: usize) -> Result<[usize; COUNT]> {
        let (place, line) = self.next(what)?;
        let numbers = line
            .split_whitespace()
            .map(|word| word.parse().ok().filter(|number| (1..=most).contains(number)));
        let numbers = numbers.collect::<Option<Vec<usize>>>().and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| {
            place.error(format!("expected {what}, from 1 to {most}, found {}", quoted(line.trim())))
        })
    }
}

impl Input {
    pub fn sides(self) -> (usize, usize) {
        match self.dimensions {
            Dimensions::Fixed(size) => (size.rows, size.rows),
            Dimensions::UpTo(most) => (1, most),
        }
    }

    /// A row must be on a line of its own, or a board with its sides swapped would pass for another. A whole board may be
    /// on one line too.
    pub fn read(self, text: &[u8]) -> Result<Boards> {
        let text = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\r', "\n");
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let rest: Vec<_> = lines.map(|(line, text)| (Position { line, column: 1 }, text)).collect();
        let mut lines = Lines { rest: rest.into_iter(), end: Position::after(text.as_bytes()) };
        let [count] = if self.has_count { lines.numbers("the number of boards", MOST_BOARDS)? } else { [1] };
        let list = (0..count).map(|_| self.read_board(&mut lines)).collect::<Result<Vec<_>>>()?;
        let Some((place, line)) = lines.rest.next() else { return Ok(Boards { input: self, list }) };
        let whole = if self.has_count { BOARD.counted(count) } else { ROW.counted(list[0].size.rows) };
        Err(place.error(format!("expected nothing after {whole}, found {}", quoted(line.trim()))))
    }

    fn read_board(self, lines: &mut Lines<'_>) -> Result<Board> {
        let size = match self.dimensions {
            Dimensions::Fixed(size) => size,
            Dimensions::UpTo(most) => {
                let [rows, columns] = lines.numbers("the numbers of rows and columns", most)?;
                Size::new(rows, columns)
            }
        };
        let mut cells = Vec::new();
        while cells.len() < size.cells() {
            let (place, line) =
                lines.next(&format!("row {} of {}", cells.len() / size.columns + 1, size.rows))?;
            let state = |(column, symbol): (usize, char)| {
                let state = self.symbols.find(symbol).map(|state| state as u8);
                state.ok_or_else(|| {
                    let symbols = list(self.symbols.bytes().map(char::from));
                    place
                        .shifted(column)
                        .error(format!("{} is none of {symbols}", quoted(&symbol.to_string())))
                })
            };
            let symbols = line.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace());
            let row = symbols.map(state).collect::<Result<Vec<u8>>>()?;
            if row.len() != size.columns && !(cells.is_empty() && row.len() == size.cells()) {
                return Err(
                    place.error(format!("this row has {}, but the board is {size}", CELL.counted(row.len())))
                );
            }
            cells.extend(row);
        }
        Ok(Board { size, cells })
    }

    /// Also enforces the contest's layout.
    pub fn read_exactly(self, text: &[u8]) -> Result<Boards> {
        let mut strict = Strict::new(text);
        let mut count = 1;
        if self.has_count {
            count = strict.number("the number of boards", 1..=MOST_BOARDS)?;
            strict.line_end()?;
        }
        let what = format!("one of `{}`", self.symbols);
        for _ in 0..count {
            let (rows, columns) = match self.dimensions {
                Dimensions::Fixed(size) => (size.rows, size.columns),
                Dimensions::UpTo(most) => strict.size_line(1..=most)?,
            };
            for cell in 1..=rows * columns {
                strict.run(&what, 1..=1, |byte| self.symbols.as_bytes().contains(&byte))?;
                if cell % columns == 0 {
                    strict.line_end()?;
                } else if !self.gap.is_empty() {
                    strict.space()?;
                }
            }
        }
        strict.finish()?;
        self.read(text)
    }
}
