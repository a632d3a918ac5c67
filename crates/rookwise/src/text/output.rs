//! Writes long answers quickly.

use std::io::{self, Write};

use crate::grid::Cell;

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
pub fn push_cell(text: &mut Vec<u8>, cell: Cell, separator: &[u8]) {
    push_number(text, cell.row + 1);
    text.extend_from_slice(separator);
    push_number(text, cell.column + 1);
}

/// Writes the text of each item, with `separator` between them, in pieces that stay in the cache.
pub fn write_in_pieces<T>(
    output: &mut (impl Write + ?Sized),
    items: impl Iterator<Item = T>,
    separator: &[u8],
    mut append: impl FnMut(T, &mut Vec<u8>),
) -> io::Result<()> {
    const PIECE: usize = 64 << 10;
    let mut piece = Vec::new();
    for (index, item) in items.enumerate() {
        if index > 0 && !separator.is_empty() {
            piece.extend_from_slice(separator);
        }
        append(item, &mut piece);
        if piece.len() >= PIECE {
            output.write_all(&piece)?;
            piece.clear();
        }
    }
    output.write_all(&piece)
}
