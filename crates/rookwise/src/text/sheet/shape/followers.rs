//! The fast path of a pack: grids of one size, with a byte for each cell and a blank line between them.
//!
//! It takes only what the other stages would read in the same way, and leaves them the first grid that differs.

use crate::error::Result;
use crate::grid::Size;
use crate::text::cells::{Cells, NOT_A_CELL};
use crate::text::source::Source;

/// About so many cells are handed on at a time.
const MOST_CELLS: usize = 1 << 20;
/// A larger grid gains nothing here, since its rows have a fast path of their own.
const MOST_GRID_CELLS: usize = 1 << 12;

/// The states of the grids that were taken. The source is left at a blank line.
pub fn take(source: &mut Source<'_>, cells: &dyn Cells, size: Size) -> Result<Vec<u8>> {
    let mut states = Vec::new();
    // A lone row, or a row of two numbers, may be a count or a size.
    if size.rows < 2 || size.columns < 3 || size.cells() > MOST_GRID_CELLS {
        return Ok(states);
    }
    let [b'\n', _, separator, ..] = *source.ahead(3)? else { return Ok(states) };
    let stride = if b" ,;\t".contains(&separator) { 2 } else { 1 };
    // The offsets run from the blank line above a grid to the one below, without which another row could follow.
    let line = stride * (size.columns - 1) + 2;
    let last = size.rows * line + 1;
    let is_line_end = |offset: usize| offset.is_multiple_of(line) || offset == last;
    let (places, marks): (Vec<_>, Vec<_>) =
        (0..=last).partition(|&offset| !is_line_end(offset) && (offset % line - 1).is_multiple_of(stride));
    let marks: Vec<_> = marks
        .into_iter()
        .map(|offset| (offset, if is_line_end(offset) { b'\n' } else { separator }))
        .collect();
    let fits = |text: &[u8]| text.len() > last && marks.iter().all(|&(offset, mark)| text[offset] == mark);
    let state_of = fits(source.ahead(last + 1)?).then(|| cells.states_by_byte(stride == 1));
    let Some(state_of) = state_of.flatten() else { return Ok(states) };
    while states.len() < MOST_CELLS {
        let (text, first) = (source.ahead(last + 1)?, states.len());
        if !fits(text) {
            break;
        }
        states.extend(places.iter().map(|&offset| state_of[usize::from(text[offset])]));
        if states[first..].iter().fold(false, |is_bad, &state| is_bad | (state == NOT_A_CELL)) {
            states.truncate(first);
            break;
        }
        source.skip_lines(last - 1, size.rows + 1);
    }
    Ok(states)
}
