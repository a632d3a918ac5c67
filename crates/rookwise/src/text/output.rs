//! Writes long texts and long JSON quickly, and in pieces.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::grid::{Cell, Size};

/// The digits of each small number, and in the last byte how many they are.
const SMALL_NUMBERS: [[u8; 4]; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        let [hundreds, tens, ones] =
            [(number / 100) as u8 + b'0', (number / 10 % 10) as u8 + b'0', (number % 10) as u8 + b'0'];
        table[number] = match number {
            ..10 => [ones, 0, 0, 1],
            10..100 => [tens, ones, 0, 2],
            _ => [hundreds, tens, ones, 3],
        };
        number += 1;
    }
    table
};

#[inline]
pub fn push_number(text: &mut Vec<u8>, number: usize) {
    // A copy of a fixed length is a single store, and answers are mostly small numbers.
    if let Some(digits) = SMALL_NUMBERS.get(number) {
        let end = text.len() + usize::from(digits[3]);
        text.extend_from_slice(digits);
        text.truncate(end);
    } else {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}

/// Appends a cell's row and column, counted from 1.
#[inline(always)]
pub fn push_cell(text: &mut Vec<u8>, cell: Cell) {
    push_number(text, cell.row + 1);
    text.push(b' ');
    push_number(text, cell.column + 1);
}

/// Writes the text of each item, in pieces that stay in the cache.
pub fn write_in_pieces<T>(
    output: &mut (impl Write + ?Sized),
    items: impl Iterator<Item = T>,
    mut append: impl FnMut(T, &mut Vec<u8>),
) -> io::Result<()> {
    const PIECE: usize = 64 << 10;
    let mut piece = Vec::new();
    for item in items {
        append(item, &mut piece);
        if piece.len() >= PIECE {
            output.write_all(&piece)?;
            piece.clear();
        }
    }
    output.write_all(&piece)
}

/// Writes a value as one line of JSON, with a space after each comma and colon.
///
/// # Errors
///
/// Any error of writing to `output`.
pub fn write_json(value: &impl Serialize, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut output, Spaced))?;
    output.write_all(b"\n")?;
    output.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, output: &mut W, is_first: bool) -> io::Result<()> {
        if is_first { Ok(()) } else { output.write_all(b", ") }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, output: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_array_value(output, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        output.write_all(b": ")
    }
}

/// A list that is serialized as its items are made, so that a large board is never held twice.
pub struct Items<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Items<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The rows of a grid, with what `cell` gives for each index.
pub fn json_rows<T: Serialize>(size: Size, cell: impl Fn(usize) -> T + Copy) -> impl Serialize {
    let row = move |row: usize| Items(move || (row * size.columns..(row + 1) * size.columns).map(cell));
    Items(move || (0..size.rows).map(row))
}
