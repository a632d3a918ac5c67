//! A window that slides over the input, so that a huge file is never in memory at once.

use std::io::{self, Read};

use super::{Position, decoded};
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
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: Some(Box::new(decoded(input))), ..Self::default() }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// The bytes ahead: at least `wanted` of them, unless the input ends first.
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.end - self.start < wanted && self.input.is_some() {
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
        match self.input.as_mut().map_or(Ok(0), |input| input.read(&mut self.buffer[self.end..])) {
            Ok(0) => self.input = None,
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

    /// Up to `most` bytes of the text ahead, as far as they are UTF-8.
    pub fn text_ahead(&mut self, most: usize) -> io::Result<&str> {
        let ahead = self.ahead(most)?;
        Ok(ahead[..ahead.len().min(most)].utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    /// Consumes some bytes of [`Self::text_ahead`].
    pub fn skip(&mut self, mut bytes: usize) -> io::Result<()> {
        while bytes > 0 {
            let is_two_bytes = self.ahead(2)?.starts_with(b"\r\n");
            let length =
                self.next()?.map_or(bytes, |character| if is_two_bytes { 2 } else { character.len_utf8() });
            bytes = bytes.saturating_sub(length);
        }
        Ok(())
    }

    /// Consumes the wanted bytes that have been read already. They must be ASCII, and no line ending.
    pub fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &str {
        let ahead = &self.buffer[self.start..self.end];
        let length = ahead.iter().position(|&byte| !is_wanted(byte)).unwrap_or(ahead.len());
        (self.start, self.position) = (self.start + length, self.position.shifted(length));
        str::from_utf8(&ahead[..length]).expect("the wanted bytes are ASCII")
    }

    /// Consumes some whole lines, which take this many bytes with their endings.
    pub fn skip_lines(&mut self, length: usize, lines: usize) {
        self.start += length;
        self.position.line += lines;
    }

    /// Consumes a line of this many bytes, and its ending.
    pub fn skip_line(&mut self, length: usize) -> io::Result<()> {
        self.start += length;
        self.next().map(drop)
    }

    /// Consumes a line, and says whether that was all of it. A very long line comes in parts that end where a row does, or
    /// just past the limit of a row.
    pub fn long_line(&mut self) -> io::Result<(String, bool)> {
        let mut wanted = CHUNK;
        let (length, is_whole) = loop {
            let ahead = self.ahead(wanted)?;
            if let Some(length) =
                memchr::memchr2(b'\n', b'\r', ahead).or((ahead.len() < wanted).then_some(ahead.len()))
            {
                break (length, true);
            } else if let Some(slash) = memchr::memrchr(b'/', ahead) {
                break (slash + 1, false);
            } else if ahead.len() > ROW_BYTES + CHUNK {
                break (memchr::memrchr(b'|', ahead).map_or(ahead.len(), |bar| bar + 1), false);
            }
            wanted = 2 * ahead.len();
        };
        let line = String::from_utf8_lossy(&self.buffer[self.start..][..length]).into_owned();
        if is_whole {
            self.skip_line(length)?;
        } else {
            (self.start, self.position) = (self.start + length, self.position.past(&line));
        }
        Ok((line, is_whole))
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
