//! Sites of a lattice, and rectangles of them.

use crate::projection::Point;

/// A column and a row.
pub type Site = [i32; 2];
/// The first and the last column, and the first and the last row.
pub type Span = [[i32; 2]; 2];
/// An axis, and 0 for its first line or 1 for its last.
pub type Side = (usize, usize);

pub const SIDES: [Side; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

pub fn place([column, row]: Site) -> Point {
    [column as f32, row as f32]
}

pub fn within(span: Span) -> impl Iterator<Item = Site> + Clone {
    (span[1][0]..=span[1][1]).flat_map(move |row| (span[0][0]..=span[0][1]).map(move |column| [column, row]))
}

pub fn span_of(sites: impl Iterator<Item = Site> + Clone) -> Option<Span> {
    let lines = |axis: usize| sites.clone().map(move |site| site[axis]);
    Some([[lines(0).min()?, lines(0).max()?], [lines(1).min()?, lines(1).max()?]])
}

pub fn is_within_limit(span: &Span) -> bool {
    span.iter().all(|[first, last]| ((last - first) as usize) < crate::MOST_SIDE)
}

pub fn widened(span: Span, lines: i32) -> Span {
    span.map(|[first, last]| [first - lines, last + lines])
}

pub fn extended(mut span: Span, (axis, end): Side, lines: i32) -> Span {
    span[axis][end] += lines * [-1, 1][end];
    span
}

/// The sites of the line that lies `beyond` lines outside a side.
pub fn line(span: Span, side @ (axis, end): Side, beyond: i32) -> impl Iterator<Item = Site> + Clone {
    let mut span = extended(span, side, beyond);
    span[axis] = [span[axis][end]; 2];
    within(span)
}

/// The rectangle with the largest positive sum, by Kadane's algorithm for each pair of rows. Takes O(rows² · columns) time.
pub fn best_rectangle(span: Span, value: impl Fn(Site) -> f32) -> Option<(Span, f32)> {
    let ([[left, right], [top, bottom]], mut best) = (span, (0.0, None));
    let rows = Vec::from_iter((top..=bottom).map(|y| Vec::from_iter((left..=right).map(|x| value([x, y])))));
    for first_row in top..=bottom {
        let mut columns = vec![0.0; rows[0].len()];
        for (last_row, row) in (top..).zip(&rows).skip((first_row - top) as usize) {
            let (mut first_column, mut sum) = (left, 0.0);
            for ((last_column, column), value) in (left..).zip(&mut columns).zip(row) {
                *column += value;
                (first_column, sum) =
                    if sum > 0.0 { (first_column, sum + *column) } else { (last_column, *column) };
                if sum > best.0 {
                    best = (sum, Some([[first_column, last_column], [first_row, last_row]]));
                }
            }
        }
    }
    Some((best.1?, best.0))
}

/// A step of some length along an axis.
pub fn along<T: Copy + Default>(axis: usize, length: T) -> [T; 2] {
    [0, 1].map(|own| if own == axis { length } else { T::default() })
}
