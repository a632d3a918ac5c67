//! The numbers that may stand above a grid.

use crate::grid::Size;
use crate::text::cells::Cells;
use crate::text::row::Row;

pub fn size_in(row: &Row) -> Option<Size> {
    stated_size(row.words().map(|(word, _)| word)).filter(|_| !row.is_enclosed)
}

/// Whether a row could be the first row of a grid.
pub fn is_cells<C: Cells>(cells: &C, row: &Row) -> bool {
    cells.is_row(row) && !(C::STARTS_WITH_SIZE && size_in(row).is_some())
}

/// The number that a row holds, if it holds nothing else.
pub fn lone_number(row: &Row) -> Option<usize> {
    size_in(row).filter(|_| row.word_count() == 1 && row.has_only_digits()).map(|size| size.rows)
}

/// Whether a size line follows a lone number, which then counts boards.
pub fn is_below_count(cells: &impl Cells, first: &Row, second: &Row) -> bool {
    lone_number(first).is_some()
        && size_in(second).is_some()
        && second.word_count() > 1
        && !is_cells(cells, second)
}

/// Whether a first line of numbers states a size, judged by the row that follows it.
pub fn is_size_line(
    cells: &impl Cells,
    size: Size,
    first: &Row,
    second: Option<&Row>,
    is_titled: bool,
) -> bool {
    let is_valid = is_cells(cells, first);
    let could_be_row = is_valid || first.has_only_digits() && cells.has_digits();
    let Some(second) = second.filter(|_| could_be_row) else { return !could_be_row };
    let is_pair =
        first.word_count() == 2 && first.indent <= second.indent && size.rows > 0 && size.columns > 0;
    let fits = cells.width(second) == size.columns;
    if cells.width(first) == cells.width(second) {
        is_pair && fits && (!is_valid || is_titled || cells.is_packed(second))
    } else {
        is_pair || fits
    }
}

/// The size that a line would state: `3 4`, `3x4`, `3 x 4`, or `3` for a square.
fn stated_size<'a>(words: impl Iterator<Item = &'a str>) -> Option<Size> {
    let number = |word: &str| {
        let is_number =
            !word.starts_with('0') && !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        // A number too long for its type is still a size, and is refused as past the limit.
        (is_number || word == "0").then(|| word.parse().unwrap_or(usize::MAX))
    };
    let (rows, columns) = match *words.take(4).collect::<Vec<_>>() {
        [word] => word.split_once(['x', 'X', '×']).unwrap_or((word, word)),
        [rows, columns] | [rows, "x" | "X" | "×", columns] => (rows, columns),
        _ => return None,
    };
    Some(Size::new(number(rows)?, number(columns)?))
}
