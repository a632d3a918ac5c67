//! Peeling a picture without `?` after a single pass over its cells.
//!
//! A line is peeled when it has one colour, so every line that crosses it loses one cell of that colour. All
//! unpeeled rows therefore lose the same amounts from their sum and their sum of squares, and those two numbers
//! tell whether a line has one colour. Such lines are found by a hash lookup instead of a scan.

use rustc_hash::FxHashMap;

use super::peel::Peeling;
use crate::machine::vectorized;
use crate::paint::palette::{is_color, place};
use crate::paint::{Paint, Stroke};

/// A line's sum and sum of squares.
type Sums = (u64, u64);

/// The colours are numbered from 1, and a blank is 0, which no stroke has.
fn value(cell: u8) -> u64 {
    if is_color(cell) { 1 + u64::from(place(cell)) } else { 0 }
}

/// The sums of every line, by its number.
fn line_sums(picture: &Paint) -> Vec<Sums> {
    let mut sums = vec![(0, 0); picture.size.lines()];
    let (rows, columns) = sums.split_at_mut(picture.size.rows);
    for (row, cells) in rows.iter_mut().zip(picture.rows()) {
        for (column, value) in columns.iter_mut().zip(cells.iter().map(|&cell| value(cell))) {
            *row = (row.0 + value, row.1 + value * value);
            *column = (column.0 + value, column.1 + value * value);
        }
    }
    sums
}

/// The same for a picture of at most 26 colours, with vector instructions.
#[inline(always)]
fn narrow_line_sums(picture: &Paint) -> Vec<Sums> {
    let value = |cell: u8| u16::from(cell.saturating_sub(b'@'));
    // This many squares of 26 fit 16 bits, and narrow numbers put more cells in a vector.
    const BAND: usize = 96;
    let width = picture.size.columns;
    let mut sums = Vec::with_capacity(picture.size.lines());
    let mut columns = vec![(0, 0); width];
    let (mut band_sums, mut band_squares) = (vec![0_u16; width], vec![0_u16; width]);
    for band in picture.cells.chunks(BAND * width) {
        for row in band.chunks_exact(width) {
            for ((sum, squares), &cell) in band_sums.iter_mut().zip(&mut band_squares).zip(row) {
                *sum += value(cell);
                *squares += value(cell) * value(cell);
            }
            let (mut sum, mut squares) = (0_u32, 0_u32);
            for &cell in row {
                sum += u32::from(value(cell));
                squares += u32::from(value(cell) * value(cell));
            }
            sums.push((u64::from(sum), u64::from(squares)));
        }
        for ((column, sum), squares) in columns.iter_mut().zip(&mut band_sums).zip(&mut band_squares) {
            *column =
                (column.0 + u64::from(std::mem::take(sum)), column.1 + u64::from(std::mem::take(squares)));
        }
    }
    sums.extend(columns);
    sums
}

/// The rows, or the columns.
struct Direction {
    /// Maps initial sums to the first unpeeled line that has them. `next_alike` links the other such lines.
    first: FxHashMap<Sums, usize>,
    unpeeled: u64,
    /// The amounts that the peeled lines of this direction have removed from the sums of each crossing line.
    taken: Sums,
}

/// Peels in rounds: all single-coloured rows, then all single-coloured columns, and so on. Within a round, lines of
/// the same colour are peeled together. Takes O(rows · columns) time.
pub fn peel(picture: &Paint) -> Peeling {
    let size = picture.size;
    let sums = if picture.palette.len() <= 26 {
        vectorized(
            #[inline(always)]
            || narrow_line_sums(picture),
        )
    } else {
        line_sums(picture)
    };
    let mut next_alike = vec![None; size.lines()];
    let mut directions = [0..size.rows, size.rows..size.lines()].map(|lines| {
        let mut first = FxHashMap::with_capacity_and_hasher(lines.len().min(1 << 14), Default::default());
        for line in lines.clone().rev() {
            next_alike[line] = first.insert(sums[line], line);
        }
        Direction { first, unpeeled: lines.len() as u64, taken: (0, 0) }
    });

    let (mut strokes, mut removed) = (Vec::new(), vec![false; size.lines()]);
    let [mut own, mut crossing] = directions.each_mut();
    let mut idle_rounds = 0;
    while idle_rounds < 2 && crossing.unpeeled > 0 {
        idle_rounds += 1;
        for color in picture.palette.codes() {
            let (value, length) = (value(color), crossing.unpeeled);
            let uniform = (crossing.taken.0 + length * value, crossing.taken.1 + length * value * value);
            for line in std::iter::successors(own.first.remove(&uniform), |&line| next_alike[line]) {
                strokes.push(Stroke::of(size.line(line), color));
                (removed[line], idle_rounds) = (true, 0);
                own.unpeeled -= 1;
                own.taken = (own.taken.0 + value, own.taken.1 + value * value);
            }
        }
        std::mem::swap(&mut own, &mut crossing);
    }
    Peeling::new(picture, strokes, &removed)
}
