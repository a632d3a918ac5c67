//! The textbook plan: both tables are taken to one canonical state, and the second half is played
//! backwards.
//!
//! In that state the first cell of row 1 holds every one and the first cell of row 2 every zero.

use crate::chips::table::Table;
use crate::chips::{Chips, Hop, hop};
use crate::grid::Size;

/// The plan, and how many of its moves lead to the canonical state. Takes O(cells + chips) time.
pub fn plan(chips: &Chips) -> (Vec<Hop>, usize) {
    let mut hops = gather(chips.size, &chips.start, |cell| cell.iter().rev());
    let middle = hops.len();
    // Played backwards, a move takes the first chip of a cell to the back of another.
    let backwards = gather(chips.size, &chips.target, |cell| cell.iter());
    hops.extend(backwards.iter().rev().map(|&[giver, taker]| [taker, giver]));
    (hops, middle)
}

/// Moves every chip to the store for its digit in at most two moves: into the store's row, then along that row.
fn gather<'a, I: Iterator<Item = &'a u8>>(
    size: Size,
    table: &'a Table,
    leaving: impl Fn(&'a [u8]) -> I,
) -> Vec<Hop> {
    let width = size.columns;
    let mut hops = Vec::new();
    let mut arrivals = vec![0; 2 * width];
    for (cell, digits) in table.cells().enumerate() {
        for &digit in leaving(digits) {
            let store = if digit == 1 { 0 } else { width };
            let stop = match store + cell % width {
                stop if stop != cell => stop,
                // A chip that starts in its own store may block others, so it goes to the next cell and back.
                _ if cell == store => store + 1,
                _ => store,
            };
            hops.push(hop(cell, stop));
            arrivals[stop] += 1;
        }
    }
    for (cell, &count) in arrivals.iter().enumerate().filter(|(cell, _)| cell % width > 0) {
        hops.extend(std::iter::repeat_n(hop(cell, cell - cell % width), count));
    }
    hops
}
