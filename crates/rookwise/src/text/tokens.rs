//! The words of an answer, read as testlib reads them.

use std::num::NonZeroUsize;

use super::Position;
use crate::grid::{Cell, Size};
use crate::words::quoted;

/// Why an answer is rejected.
#[derive(Debug)]
pub struct Fault {
    /// Whether it could not be read at all.
    pub malformed: bool,
    pub message: String,
}

impl Fault {
    pub fn wrong(message: impl Into<String>) -> Self {
        Self { malformed: false, message: message.into() }
    }

    pub fn malformed(message: impl Into<String>) -> Self {
        Self { malformed: true, message: message.into() }
    }

    pub fn in_move(self, number: u64) -> Self {
        Self { message: format!("move {number}: {}", self.message), ..self }
    }
}

/// Turns a row, column or light that is counted from 1 into one counted from 0.
pub fn index_from(number: i64, what: &str, count: usize) -> Result<usize, String> {
    let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
    index
        .filter(|&index| index < count)
        .ok_or_else(|| format!("there is no {what} {number}; they run from 1 to {count}"))
}

/// An index as text and JSON count it, from 1.
pub fn counted(index: usize) -> NonZeroUsize {
    NonZeroUsize::MIN.saturating_add(index)
}

/// The cell in a row and a column that are counted from 1.
pub fn cell_from([row, column]: [i64; 2], size: Size) -> Result<Cell, String> {
    Ok(Cell::new(index_from(row, "row", size.rows)?, index_from(column, "column", size.columns)?))
}

pub struct Tokens<'a> {
    text: &'a [u8],
    offset: usize,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0 }
    }

    fn ahead(&mut self, ends: impl Fn(u8) -> bool) -> &'a [u8] {
        self.offset += self.text[self.offset..].iter().take_while(|&&byte| is_space(byte)).count();
        let rest = &self.text[self.offset..];
        &rest[..rest.iter().take_while(|&&byte| !ends(byte)).count()]
    }

    /// The next word, which is empty at the end.
    pub fn peek(&mut self) -> &'a [u8] {
        self.ahead(is_space)
    }

    /// Reads up to a byte that `ends` the token, and lets `parse` say what it is.
    fn token<T>(
        &mut self,
        what: &str,
        ends: impl Fn(u8) -> bool,
        parse: impl FnOnce(&'a [u8]) -> Option<T>,
    ) -> Result<T, Fault> {
        let token = self.ahead(ends);
        if token.is_empty() {
            return Err(Fault::malformed(format!("the answer ends where {what} is expected")));
        }
        let value = parse(token).ok_or_else(|| self.unexpected(&format!("expected {what}")))?;
        self.offset += token.len();
        Ok(value)
    }

    fn unexpected(&mut self, expectation: &str) -> Fault {
        let word = self.peek();
        let Position { line, column } = Position::after(&self.text[..self.offset]);
        let found = quoted(&String::from_utf8_lossy(&word[..word.len().min(100)]));
        Fault::malformed(format!("line {line}, column {column}: {expectation}, found {found}"))
    }

    pub fn word(&mut self, what: &str) -> Result<&'a [u8], Fault> {
        self.token(what, is_space, Some)
    }

    /// A word, as `parse` understands it.
    pub fn parsed<T>(&mut self, what: &str, parse: impl FnOnce(&'a [u8]) -> Option<T>) -> Result<T, Fault> {
        self.token(what, is_space, parse)
    }

    /// A word of one byte that is `allowed`.
    pub fn letter(&mut self, what: &str, allowed: impl Fn(u8) -> bool) -> Result<u8, Fault> {
        self.token(what, is_space, |word| (word.len() == 1 && allowed(word[0])).then(|| word[0]))
    }

    /// The next line that is not blank, without the spaces around it.
    pub fn line(&mut self, what: &str) -> Result<&'a [u8], Fault> {
        self.token(what, |byte| matches!(byte, b'\r' | b'\n'), |line| Some(line.trim_ascii_end()))
    }

    /// An integer in its one plain spelling: not `02`, `+2` or `-0`.
    pub fn integer(&mut self, what: &str) -> Result<i64, Fault> {
        self.token(what, is_space, |word| match word {
            [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => str::from_utf8(word).ok()?.parse().ok(),
            _ => None,
        })
    }

    pub fn cell(&mut self, size: Size) -> Result<Cell, Fault> {
        cell_from([self.integer("a row")?, self.integer("a column")?], size).map_err(Fault::wrong)
    }

    /// Fails if anything follows what has been read, which is `so_far`.
    pub fn finish(&mut self, so_far: &str) -> Result<(), Fault> {
        if self.peek().is_empty() {
            Ok(())
        } else {
            Err(self.unexpected(&format!("expected nothing after {so_far}")))
        }
    }
}
