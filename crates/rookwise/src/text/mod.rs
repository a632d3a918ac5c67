//! Reading and writing text, with no knowledge of any puzzle.

pub mod cells;
pub mod json;
mod output;
pub mod parts;
pub mod row;
pub mod sheet;
pub mod source;
pub mod strict;
pub mod tokens;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use self::output::{Items, json_rows, push_cell, push_number, write_in_pieces, write_json};
use crate::error::{Error, Remedy};

/// A regular expression, which is compiled when it is first needed.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        PATTERN.get_or_init(|| regex_lite::Regex::new($source).expect("the pattern is valid"))
    }};
}
use pattern;

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position that follows `text`.
    pub fn after(text: &[u8]) -> Self {
        Self::START.past(text)
    }

    /// The position after a text that starts here.
    pub fn past(self, text: impl AsRef<[u8]>) -> Self {
        // Most texts are a few bytes long, for which a plain loop is the fastest.
        text.as_ref().iter().fold(self, |position, &byte| match byte {
            b'\n' => position.below(),
            _ => position.shifted(usize::from(!(0x80..0xC0).contains(&byte))),
        })
    }

    pub fn below(self) -> Self {
        Self { line: self.line + 1, column: 1 }
    }

    pub fn shifted(self, columns: usize) -> Self {
        Self { column: self.column + columns, ..self }
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::Input { line: self.line, column: self.column, field: None, cause: cause.into(), remedy: None }
    }

    /// A value that is found to be at fault only here, where the text that it must fit is read.
    pub fn blaming(self, error: Error) -> Error {
        let Self { line, column } = self;
        Error::Input { line, column, field: error.field(), cause: error.cause(), remedy: error.remedy() }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}

pub fn empty_input() -> Error {
    Position::START.error("the input is empty")
}

fn too_long(end: Position, most_bytes: usize) -> Error {
    end.error(format!("the input is past the limit of {most_bytes} bytes"))
}

/// Says that an image is one, where text is wanted.
fn refuse_image(start: &[u8]) -> Result<(), Error> {
    let format = match start {
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            let error = Position::START.error("this is an image, and a puzzle is read from text");
            return Err(error.remedied_by(Remedy::ReadPicture));
        }
        [0, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => "AVIF",
        [0, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', ..]
        | [0, _, _, _, b'f', b't', b'y', b'p', b'm', _, b'f', b'1', ..] => "HEIC",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "GIF",
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => "BMP",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        _ => return Ok(()),
    };
    let cause =
        format!("this is an image in the format {format}, which cannot be read; save it as PNG or JPEG");
    Err(Position::START.error(cause))
}

/// The input as UTF-8, whichever byte order mark it starts with.
pub fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// All of a text that has no rows to read one by one.
pub fn read_whole(input: impl Read, most_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    let mut input = decoded(input);
    input.by_ref().take(most_bytes as u64).read_to_end(&mut text)?;
    refuse_image(&text)?;
    if input.read(&mut [0; 4])? > 0 {
        Err(too_long(Position::after(&text), most_bytes))
    } else if text.trim_ascii().is_empty() {
        Err(empty_input())
    } else {
        Ok(text)
    }
}
