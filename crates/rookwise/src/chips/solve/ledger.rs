//! Tracks the digits that each cell still has to give and to take.
//!
//! Chips leave at the back and arrive at the front, so departures and arrivals never block each other. The longest
//! prefix of a cell's start that is also a suffix of its target stays in place. The rest of both strings is
//! processed from back to front.

use crate::budget::count_steps;
use crate::chips::Chips;
use crate::chips::table::Table;
use crate::grid::Size;

/// The two roles of a cell, called its sides. They are also the indices of the two cells in a hop.
pub const GIVER: usize = 0;
pub const TAKER: usize = 1;

#[derive(Clone)]
pub struct Ledger<'a> {
    pub size: Size,
    tables: [&'a Table; 2],
    /// For each cell and side, the range of the table's digits that has yet to be given or taken.
    spans: Vec<[[u32; 2]; 2]>,
    /// The number of chips that have yet to move.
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

    /// The digits that a cell has yet to give or take. The last digit of the slice moves next.
    pub fn due(&self, side: usize, cell: usize) -> &'a [u8] {
        let [bottom, top] = self.spans[cell][side];
        &self.tables[side].digits[bottom as usize..top as usize]
    }

    /// All digits of a cell in the start or in the target: what it must give or take if no chip stays.
    pub fn all_digits(&self, side: usize, cell: usize) -> &'a [u8] {
        self.tables[side].cell(cell)
    }

    #[inline]
    pub fn next(&self, side: usize, cell: usize) -> Option<u8> {
        count_steps(1);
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

    /// The digit that a cell gave or took most recently.
    pub fn previous(&self, side: usize, cell: usize) -> u8 {
        self.tables[side].digits[self.spans[cell][side][1] as usize]
    }

    /// The chips of a cell that are already in their final position, front first. The chips that the cell has yet
    /// to give lie behind these, so they leave first.
    pub fn settled(&self, cell: usize) -> &'a [u8] {
        &self.tables[TAKER].cell(cell)[self.due(TAKER, cell).len()..]
    }

    /// How many chips a cell holds now.
    pub fn load(&self, cell: usize) -> usize {
        self.settled(cell).len() + self.due(GIVER, cell).len()
    }

    /// The number of chips that a cell has yet to give, plus the number that it has yet to take.
    pub fn traffic(&self, cell: usize) -> usize {
        self.due(GIVER, cell).len() + self.due(TAKER, cell).len()
    }

    /// Records the delivery of one chip from `cells[GIVER]` to `cells[TAKER]`.
    #[inline]
    pub fn advance(&mut self, cells: [usize; 2]) {
        self.spans[cells[GIVER]][GIVER][1] -= 1;
        self.spans[cells[TAKER]][TAKER][1] -= 1;
        self.remaining -= 1;
    }

    /// Undoes a delivery, which must be the most recent one of both its giver and its taker.
    pub fn retreat(&mut self, cells: [usize; 2]) {
        self.spans[cells[GIVER]][GIVER][1] += 1;
        self.spans[cells[TAKER]][TAKER][1] += 1;
        self.remaining += 1;
    }
}

/// The length of the longest prefix of `start` that is a suffix of `target`, by the Knuth–Morris–Pratt algorithm,
/// in linear time. `borders` is scratch space for the failure function.
#[inline]
pub fn overlap(start: &[u8], target: &[u8], borders: &mut Vec<u32>) -> usize {
    let max_length = start.len().min(target.len());
    let (start, target) = (&start[..max_length], &target[target.len() - max_length..]);
    if max_length == 1 {
        return usize::from(start[0] == target[0]);
    }
    let extended = |mut length: usize, digit: u8, borders: &[u32]| {
        while length > 0 && start[length] != digit {
            length = borders[length - 1] as usize;
        }
        length + usize::from(start[length] == digit)
    };
    // The failure function is computed only up to the longest match so far, which is short in most cells.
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
