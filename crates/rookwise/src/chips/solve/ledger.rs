//! What each cell still has to give and to take.
//!
//! Chips leave at the back and arrive at the front, so the two never block each other. The longest start
//! of a cell that is also the end of its target stays; the rest of both strings is worked off from the
//! back.

use crate::chips::Chips;
use crate::chips::table::Table;
use crate::grid::Size;

/// The two sides of a cell, which are also the places of the two cells in a hop.
pub const GIVER: usize = 0;
pub const TAKER: usize = 1;

#[derive(Clone)]
pub struct Ledger<'a> {
    pub size: Size,
    tables: [&'a Table; 2],
    /// For each cell and side, the span of the table's digits that is still due.
    spans: Vec<[[u32; 2]; 2]>,
    /// The chips that have yet to move.
    pub remaining: usize,
}

impl<'a> Ledger<'a> {
    pub fn new(chips: &'a Chips) -> Self {
        let (mut borders, mut remaining) = (Vec::new(), 0);
        let spans =
            chips.start.bounds.windows(2).zip(chips.target.bounds.windows(2)).map(|(start, target)| {
                let (from, to) = (
                    &chips.start.digits[start[0] as usize..start[1] as usize],
                    &chips.target.digits[target[0] as usize..target[1] as usize],
                );
                let kept = overlap(from, to, &mut borders) as u32;
                remaining += from.len() - kept as usize;
                [[start[0] + kept, start[1]], [target[0], target[1] - kept]]
            });
        Self { size: chips.size, tables: [&chips.start, &chips.target], spans: spans.collect(), remaining }
    }

    /// The digits that a cell has yet to give or take. The last is next.
    pub fn due(&self, side: usize, cell: usize) -> &'a [u8] {
        let [bottom, top] = self.spans[cell][side];
        &self.tables[side].digits[bottom as usize..top as usize]
    }

    /// All digits of a cell in the start or in the target, for a cell that keeps none.
    pub fn whole(&self, side: usize, cell: usize) -> &'a [u8] {
        self.tables[side].cell(cell)
    }

    #[inline]
    pub fn next(&self, side: usize, cell: usize) -> Option<u8> {
        let [bottom, top] = self.spans[cell][side];
        (bottom < top).then(|| self.tables[side].digits[top as usize - 1])
    }

    /// The next digit, or 2 if there is none, without a branch to mispredict.
    #[inline]
    pub fn next_or_two(&self, side: usize, cell: usize) -> u8 {
        let [bottom, top] = self.spans[cell][side];
        let digit = self.tables[side].digits[(top as usize).saturating_sub(1)];
        std::hint::select_unpredictable(bottom < top, digit, 2)
    }

    /// The digit that a cell gave or took last.
    pub fn previous(&self, side: usize, cell: usize) -> u8 {
        self.tables[side].digits[self.spans[cell][side][1] as usize]
    }

    /// The chips that are in their final place in a cell, front first. Those that it has yet to give lie
    /// behind them at the start, and they leave first.
    pub fn settled(&self, cell: usize) -> &'a [u8] {
        &self.tables[TAKER].cell(cell)[self.due(TAKER, cell).len()..]
    }

    /// How many chips a cell holds now.
    pub fn load(&self, cell: usize) -> usize {
        self.settled(cell).len() + self.due(GIVER, cell).len()
    }

    /// The chips that a cell has yet to give and to take.
    pub fn traffic(&self, cell: usize) -> usize {
        self.due(GIVER, cell).len() + self.due(TAKER, cell).len()
    }

    /// Books the delivery of a chip.
    #[inline]
    pub fn advance(&mut self, cells: [usize; 2]) {
        self.spans[cells[GIVER]][GIVER][1] -= 1;
        self.spans[cells[TAKER]][TAKER][1] -= 1;
        self.remaining -= 1;
    }

    /// Takes back a delivery that was the last for both of its cells.
    pub fn retreat(&mut self, cells: [usize; 2]) {
        self.spans[cells[GIVER]][GIVER][1] += 1;
        self.spans[cells[TAKER]][TAKER][1] += 1;
        self.remaining += 1;
    }
}

/// The length of the longest start of `start` that is an end of `target`, by Knuth, Morris and Pratt.
#[inline]
pub fn overlap(start: &[u8], target: &[u8], borders: &mut Vec<u32>) -> usize {
    let most = start.len().min(target.len());
    let (start, target) = (&start[..most], &target[target.len() - most..]);
    if most == 1 {
        return usize::from(start[0] == target[0]);
    }
    let extended = |mut length: usize, digit: u8, borders: &[u32]| {
        while length > 0 && start[length] != digit {
            length = borders[length - 1] as usize;
        }
        length + usize::from(start[length] == digit)
    };
    // Borders are worked out only as far as a match has reached, which is not far in most cells.
    borders.clear();
    borders.push(0);
    target.iter().fold(0, |length, &digit| {
        while borders.len() < length {
            let border = extended(borders[borders.len() - 1] as usize, start[borders.len()], borders);
            borders.push(border as u32);
        }
        extended(length, digit, borders)
    })
}
