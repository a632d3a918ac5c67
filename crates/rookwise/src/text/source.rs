//! A window that slides over the input, so that a huge file is never in memory at once.

use std::io::{self, Read};

use super::{Position, decoded};
use crate::limits::ROW_BYTES;

const CHUNK: usize = 64 << 10;

pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read and not yet consumed.
    start: usize,
    end: usize,
    exhausted: bool,
    position: Position,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let input = Box::new(decoded(input));
        Self { input, buffer: Vec::new(), start: 0, end: 0, exhausted: false, position: Position::START }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// The bytes ahead: at least `wanted` of them, unless the input ends first.
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.end - self.start < wanted && !self.exhausted {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() || self.buffer.len() < CHUNK {
            // Growing from small keeps a 4x4 board from touching more than one page.
            self.buffer.resize((2 * self.buffer.len()).max(1024), 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Offers the next line, without its ending, to `take`, and consumes it if that gives a result.
    pub fn take_line<T>(&mut self, take: impl FnOnce(&[u8]) -> Option<T>) -> io::Result<Option<T>> {
        let mut searched = 0;
        let length = loop {
            let ahead = self.ahead(searched + 1)?;
            match memchr::memchr(b'\n', &ahead[searched..]) {
                Some(offset) => break searched + offset,
                None if ahead.len() == searched || ahead.len() > ROW_BYTES => return Ok(None),
                None => searched = ahead.len(),
            }
        };
        let line = &self.buffer[self.start..][..length];
        let result = take(line.strip_suffix(b"\r").unwrap_or(line));
        if result.is_some() {
            self.start += length + 1;
            self.position = Position { line: self.position.line + 1, column: 1 };
        }
        Ok(result)
    }

    /// The next character. Every kind of line ending comes as `\n`, and bytes that are not UTF-8 as U+FFFD.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<char>> {
        let (character, length) = match *self.ahead(4)? {
            [] => return Ok(None),
            [b'\r', b'\n', ..] => ('\n', 2),
            [b'\r', ..] => ('\n', 1),
            [byte @ ..0x80, ..] => (char::from(byte), 1),
            ref bytes => {
                let valid = bytes[..bytes.len().min(4)]
                    .utf8_chunks()
                    .next()
                    .and_then(|chunk| chunk.valid().chars().next());
                valid.map_or((char::REPLACEMENT_CHARACTER, 1), |character| (character, character.len_utf8()))
            }
        };
        self.start += length;
        self.position = match character {
            '\n' => Position { line: self.position.line + 1, column: 1 },
            _ => self.position.shifted(1),
        };
        Ok(Some(character))
    }
}
