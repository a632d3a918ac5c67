//! A window that slides over the input, so that a huge file is never in memory at once. Every line ends in `\n`.

use std::io::{ErrorKind, Read};
use std::mem;

use super::{Position, decoded, refuse_image};
use crate::error::Result;
use crate::limits::ROW_BYTES;

const CHUNK: usize = 64 << 10;

#[derive(Default)]
pub struct Source<'a> {
    /// The input, until it ends.
    input: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read and not yet consumed.
    start: usize,
    end: usize,
    position: Position,
    /// Whether the last byte that was read is a carriage return, whose line feed may be yet to come.
    is_after_return: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: Some(Box::new(decoded(input))), ..Self::default() }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// The bytes ahead: at least `wanted` of them, unless the input ends first.
    pub fn ahead(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.end - self.start < wanted && self.input.is_some() {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn refill(&mut self) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() || self.buffer.len() < CHUNK {
            // Growing from small keeps a 4x4 board from touching more than one page.
            self.buffer.resize((2 * self.buffer.len()).max(1024), 0);
        }
        match self.input.as_mut().map_or(Ok(0), |input| input.read(&mut self.buffer[self.end..])) {
            Ok(0) => self.input = None,
            Ok(count) => self.unify_line_ends(self.end + count),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Adds the bytes up to `end` to the window, with `\n` for each `\r\n` or `\r`.
    fn unify_line_ends(&mut self, end: usize) {
        let mut from = self.end;
        while from < end {
            from += usize::from(mem::take(&mut self.is_after_return) && self.buffer[from] == b'\n');
            let found = memchr::memchr(b'\r', &self.buffer[from..end]).map(|offset| from + offset);
            if let Some(place) = found {
                (self.buffer[place], self.is_after_return) = (b'\n', true);
            }
            let next = found.map_or(end, |place| place + 1);
            self.buffer.copy_within(from..next, self.end);
            (self.end, from) = (self.end + next - from, next);
        }
    }

    /// The next line without its ending, cut off at `most` bytes.
    pub fn line(&mut self, most: usize) -> Result<&[u8]> {
        if self.position == Position::START {
            refuse_image(self.ahead(16)?)?;
        }
        let mut length = 0;
        while length < most && !matches!(self.ahead(length + 1)?.get(length), None | Some(b'\n')) {
            let rest = &self.buffer[self.start + length..self.end.min(self.start + most)];
            length += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        }
        Ok(&self.buffer[self.start..][..length])
    }

    /// Up to `most` bytes of the text ahead, as far as they are UTF-8.
    pub fn text_ahead(&mut self, most: usize) -> Result<&str> {
        let ahead = self.ahead(most)?;
        Ok(ahead[..ahead.len().min(most)].utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    /// Consumes bytes that have been looked at.
    pub fn skip(&mut self, length: usize) {
        self.position = self.position.past(&self.buffer[self.start..][..length]);
        self.start += length;
    }

    /// Consumes the wanted bytes that have been read already. They must be ASCII, and no line ending.
    pub fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &str {
        let ahead = &self.buffer[self.start..self.end];
        let length = ahead.iter().position(|&byte| !is_wanted(byte)).unwrap_or(ahead.len());
        (self.start, self.position) = (self.start + length, self.position.shifted(length));
        str::from_utf8(&ahead[..length]).expect("the wanted bytes are ASCII")
    }

    /// Consumes some lines that have been looked at. They take this many bytes, without the last ending.
    pub fn skip_lines(&mut self, length: usize, lines: usize) {
        self.start = self.end.min(self.start + length + 1);
        self.position = Position { line: self.position.line + lines, column: 1 };
    }

    /// Consumes a line, and says whether that was all of it. A very long line comes in parts that end where a row does, or
    /// past the limit of a row.
    pub fn long_line(&mut self) -> Result<(String, bool)> {
        let mut most = CHUNK;
        loop {
            let line = self.line(most)?;
            let after = |mark| memchr::memrchr(mark, line).map(|offset| offset + 1);
            let is_whole = line.len() < most;
            let cut = || after(b'/').or_else(|| (most > ROW_BYTES).then(|| after(b'|').unwrap_or(most)));
            if let Some(length) = if is_whole { Some(line.len()) } else { cut() } {
                let text = String::from_utf8_lossy(&line[..length]).into_owned();
                if is_whole {
                    self.skip_lines(length, 1)
                } else {
                    self.skip(length)
                };
                return Ok((text, is_whole));
            }
            most = (2 * most).min(ROW_BYTES + CHUNK);
        }
    }

    /// The next character. A byte that is not UTF-8 comes as U+FFFD.
    #[inline]
    pub fn next(&mut self) -> Result<Option<char>> {
        let valid = match *self.ahead(1)? {
            [] => return Ok(None),
            [byte @ ..0x80, ..] => Some(char::from(byte)),
            _ => self.text_ahead(4)?.chars().next(),
        };
        self.start += valid.map_or(1, char::len_utf8);
        self.position = if valid == Some('\n') { self.position.below() } else { self.position.shifted(1) };
        Ok(Some(valid.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}
