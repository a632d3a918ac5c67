//! A pack of JSON objects or game IDs, read a few lines at a time.

use std::io::Read;

use super::source::Source;
use super::{empty_input, too_long};
use crate::error::{Error, Result};
use crate::limits::JSON_BYTES;

/// A part ends at the first line end after so many bytes at which no bracket is open.
const PART_BYTES: usize = 1 << 16;

pub struct Parts<'a> {
    source: Source<'a>,
    has_puzzles: bool,
}

impl<'a> Parts<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { source: Source::new(input), has_puzzles: false }
    }

    /// What `read` makes of the next part that has any puzzles. The pack has ended when there are none.
    pub fn read_next<T>(&mut self, read: impl Fn(Vec<u8>) -> Result<Vec<T>>) -> Result<Vec<T>> {
        while !self.source.ahead(1)?.is_empty() {
            let lines_before = self.source.position().line - 1;
            let puzzles = read(self.next_part()?).map_err(|mut error| {
                if let Error::Input { line, .. } = &mut error {
                    *line += lines_before;
                }
                error
            })?;
            if !puzzles.is_empty() {
                self.has_puzzles = true;
                return Ok(puzzles);
            }
        }
        if self.has_puzzles { Ok(Vec::new()) } else { Err(empty_input()) }
    }

    fn next_part(&mut self) -> Result<Vec<u8>> {
        let (mut part, mut depth) = (Vec::new(), 0);
        while (part.len() < PART_BYTES || depth > 0) && !self.source.ahead(1)?.is_empty() {
            let (start, line) = (self.source.position(), self.source.line(JSON_BYTES - part.len())?);
            let length = line.len();
            if part.len() + length == JSON_BYTES {
                return Err(too_long(start.past(line), JSON_BYTES));
            }
            depth += brackets_opened(line);
            part.extend_from_slice(line);
            part.push(b'\n');
            self.source.skip_lines(length, 1);
        }
        Ok(part)
    }
}

/// How many more brackets a line of JSON opens than it closes.
fn brackets_opened(line: &[u8]) -> i64 {
    let (mut bytes, mut opened, mut is_in_string) = (line.iter(), 0, false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !is_in_string => opened += 1,
            b']' | b'}' if !is_in_string => opened -= 1,
            _ => {}
        }
    }
    opened
}
