//! The fast path of a pack: grids of one size, with a byte for each cell and a blank line between them.
//!
//! It takes only what the other stages would read in the same way, and leaves them the first grid that differs.

use std::io;

use crate::grid::Size;
use crate::text::cells::{Cells, NOT_A_CELL};
use crate::text::source::Source;

/// About so many cells are handed on at a time.
const MOST_CELLS: usize = 1 << 20;
/// A larger grid gains nothing here, since its rows have a fast path of their own.
const MOST_GRID_CELLS: usize = 1 << 12;

/// The states of the grids that were taken. The source is left at a blank line.
pub fn take(source: &mut Source<'_>, cells: &dyn Cells, size: Size) -> io::Result<Vec<u8>> {
    let mut states = Vec::new();
    // A lone row, or a row of two numbers, may be a count or a size.
    if size.rows < 2 || size.columns < 3 || size.cells() > MOST_GRID_CELLS {
        return Ok(states);
    }
    let Some(form) = Form::of(source.ahead(2 * size.columns + 4)?, size) else { return Ok(states) };
    if !form.fits(source.ahead(form.window)?) {
        return Ok(states);
    }
    let Some(state_of) = cells.states_by_byte(form.is_packed) else { return Ok(states) };
    while states.len() < MOST_CELLS {
        let text = source.ahead(form.window)?;
        if !form.fits(text) {
            break;
        }
        let first = states.len();
        states.extend(form.cells.iter().map(|&place| state_of[usize::from(text[place])]));
        if states[first..].iter().fold(false, |is_bad, &state| is_bad | (state == NOT_A_CELL)) {
            states.truncate(first);
            break;
        }
        source.skip_lines(form.length, size.rows + 1);
    }
    Ok(states)
}

/// Where each byte of a blank line and a grid lies.
struct Form {
    length: usize,
    /// The length with the blank line that must follow, since another row could follow instead.
    window: usize,
    is_packed: bool,
    cells: Vec<usize>,
    /// The separators and the line endings.
    marks: Vec<(usize, u8)>,
}

impl Form {
    /// The form that the blank line and the row at the start of `text` suggest.
    fn of(text: &[u8], size: Size) -> Option<Self> {
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| text.starts_with(ending))?;
        let separator = text.get(ending.len() + 1).copied().filter(|byte| b" ,;\t".contains(byte));
        // `None` is a cell.
        let mut row = [None].to_vec();
        (1..size.columns).for_each(|_| row.extend(separator.map(Some).into_iter().chain([None])));
        let blank: Vec<_> = ending.iter().copied().map(Some).collect();
        row.extend(&blank);
        let bytes = [&blank[..], &row.repeat(size.rows), &blank].concat();
        Some(Self {
            length: bytes.len() - ending.len(),
            window: bytes.len(),
            is_packed: separator.is_none(),
            cells: (0..bytes.len()).filter(|&place| bytes[place].is_none()).collect(),
            marks: bytes.iter().enumerate().filter_map(|(place, byte)| Some((place, (*byte)?))).collect(),
        })
    }

    fn fits(&self, text: &[u8]) -> bool {
        text.len() >= self.window && self.marks.iter().all(|&(place, byte)| text[place] == byte)
    }
}
