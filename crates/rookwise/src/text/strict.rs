//! Reads a contest's input as its judge does: every byte where the statement puts it.

use std::ops::RangeInclusive;

use super::Position;
use crate::error::{Error, Result};
use crate::words::quoted;

pub struct Strict<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Strict<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0 }
    }

    /// An error `back` bytes before the current place.
    pub fn error(&self, back: usize, cause: impl Into<String>) -> Error {
        Position::after(&self.text[..self.offset - back]).error(cause)
    }

    fn unexpected(&self, expected: &str) -> Error {
        let found = match self.text[self.offset..] {
            [] => "the end of the input".into(),
            [b'\n', ..] => "the end of the line".into(),
            [b'\r', ..] => "a carriage return (CRLF line endings)".into(),
            [b' ', ..] => "a space".into(),
            [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "a byte order mark".into(),
            ref rest => {
                let start = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
                quoted(&start.chars().take(1).collect::<String>())
            }
        };
        self.error(0, format!("expected {expected}, found {found}"))
    }

    /// A run of bytes that are each `allowed`, as long as `length` permits.
    pub fn run(
        &mut self,
        what: &str,
        length: RangeInclusive<usize>,
        allowed: impl Fn(u8) -> bool,
    ) -> Result<&'a [u8]> {
        let rest = &self.text[self.offset..];
        let found = rest.iter().take(*length.end()).take_while(|&&byte| allowed(byte)).count();
        self.offset += found;
        if found < *length.start() { Err(self.unexpected(what)) } else { Ok(&rest[..found]) }
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let digits = String::from_utf8_lossy(self.run(what, 1..=usize::MAX, |byte| byte.is_ascii_digit())?);
        if digits.len() > 1 && digits.starts_with('0') {
            return Err(self.error(digits.len(), format!("{what} has a leading zero")));
        }
        digits.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.error(
                digits.len(),
                format!("{what} is {}, but the contest has {least} to {most}", quoted(&digits)),
            )
        })
    }

    pub fn space(&mut self) -> Result<()> {
        self.run("a space", 1..=1, |byte| byte == b' ').map(drop)
    }

    pub fn line_end(&mut self) -> Result<()> {
        self.run("a line break", 1..=1, |byte| byte == b'\n').map(drop)
    }

    /// The line `ROWS COLUMNS`.
    pub fn size_line(&mut self, sides: RangeInclusive<usize>) -> Result<(usize, usize)> {
        let rows = self.number("the number of rows", sides.clone())?;
        self.space()?;
        let columns = self.number("the number of columns", sides)?;
        self.line_end()?;
        Ok((rows, columns))
    }

    pub fn finish(&self) -> Result<()> {
        match self.text.get(self.offset) {
            None => Ok(()),
            Some(b'\n') => Err(self.error(0, "expected the end of the input, found an empty line")),
            Some(_) => Err(self.unexpected("the end of the input")),
        }
    }
}
