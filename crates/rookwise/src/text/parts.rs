//! A pack of JSON objects or game IDs, read a few lines at a time.

use std::io::{BufRead, BufReader, Read};

use super::{Position, decoded, empty_input, refuse_image};
use crate::error::{Error, Result};
use crate::limits::JSON_BYTES;

/// A part ends at the first line end after so many bytes at which no bracket is open.
const PART_BYTES: usize = 1 << 16;

pub struct Parts<'a> {
    input: Box<dyn BufRead + 'a>,
    lines_read: usize,
    has_puzzles: bool,
}

impl<'a> Parts<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: Box::new(BufReader::new(decoded(input))), lines_read: 0, has_puzzles: false }
    }

    /// What `read` makes of the next part that has any puzzles. The pack has ended when there are none.
    pub fn read_next<T>(&mut self, read: impl Fn(Vec<u8>) -> Result<Vec<T>>) -> Result<Vec<T>> {
        loop {
            let lines_before = self.lines_read;
            let in_pack = |mut error: Error| {
                if let Error::Input { line, .. } = &mut error {
                    *line += lines_before;
                }
                error
            };
            let part = self.next_part().map_err(in_pack)?;
            if part.is_empty() {
                return if self.has_puzzles { Ok(Vec::new()) } else { Err(empty_input()) };
            }
            let puzzles = read(part).map_err(in_pack)?;
            if !puzzles.is_empty() {
                self.has_puzzles = true;
                return Ok(puzzles);
            }
        }
    }

    fn next_part(&mut self) -> Result<Vec<u8>> {
        let (mut part, mut depth) = (Vec::new(), 0);
        while part.len() < PART_BYTES || depth > 0 {
            let start = part.len();
            if self.input.by_ref().take((JSON_BYTES + 1 - start) as u64).read_until(b'\n', &mut part)? == 0 {
                break;
            } else if self.lines_read == 0 {
                refuse_image(&part)?;
            }
            if part.len() > JSON_BYTES {
                return Err(Position::after(&part)
                    .error(format!("the input is past the limit of {JSON_BYTES} bytes")));
            }
            depth += brackets_opened(&part[start..]);
            self.lines_read += 1;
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
