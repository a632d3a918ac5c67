//! Direct deliveries, which take one move each. A cell's *offer* is the next digit that it must give, and its
//! *request* is the next digit that it must take. An offer matches a request for the same digit from another cell
//! in the same row or column.

use std::collections::VecDeque;

use super::ledger::{GIVER, Ledger, TAKER};
use crate::chips::{Hop, hop};
use crate::grid::Line;
use crate::random::Random;

/// Matches offers with requests greedily, and records the moves.
pub struct Matcher<'a> {
    pub ledger: Ledger<'a>,
    pub hops: Vec<Hop>,
    /// For each line, side and digit, the cells that wait to give or take that digit. An entry goes stale when its
    /// cell advances, and `find` removes it later.
    waiting: Vec<[[Vec<u32>; 2]; 2]>,
    /// For each cell, one bit for each list of `waiting` that contains the cell.
    listed: Vec<u8>,
    /// The sides whose next digit has changed, as `2 * cell + side`. First-in, first-out order makes all cells
    /// progress evenly.
    changed: VecDeque<u32>,
}

impl<'a> Matcher<'a> {
    /// Continues `hops`, the moves that led to `ledger`, with direct deliveries until no offer matches a request.
    /// Takes O(cells + chips) time.
    pub fn new(ledger: Ledger<'a>, mut hops: Vec<Hop>) -> Self {
        hops.reserve(ledger.remaining);
        let size = ledger.size;
        let mut matcher = Self {
            hops,
            waiting: vec![Default::default(); size.lines()],
            listed: vec![0; size.cells()],
            changed: VecDeque::new(),
            ledger,
        };
        matcher.match_within_rows();
        for row in 0..size.rows {
            for column in 0..size.columns {
                for side in [GIVER, TAKER] {
                    matcher.visit(side, row * size.columns + column, [row, size.rows + column]);
                }
            }
        }
        matcher.settle();
        matcher
    }

    /// Matches offers with requests within each row, in one pass. If the cells hold few chips, this pass does most
    /// of the work, and it needs no waiting lists.
    fn match_within_rows(&mut self) {
        let size = self.ledger.size;
        let mut sorted = [GIVER, TAKER].map(|_| [0, 1, 2].map(|_| vec![0; size.columns]));
        for row in 0..size.rows {
            let mut counts = [[0; 3]; 2];
            for cell in size.along(Line::Row(row)) {
                for side in [GIVER, TAKER] {
                    let digit = usize::from(self.ledger.next_or_two(side, cell));
                    sorted[side][digit][counts[side][digit]] = cell;
                    counts[side][digit] += 1;
                }
            }
            for digit in [0, 1] {
                // Each row starts at a different offset, so that the unmatched cells spread over all columns.
                let [givers, takers] = [GIVER, TAKER].map(|side| {
                    let cells = &sorted[side][digit][..counts[side][digit]];
                    let (before, after) = cells.split_at(row * cells.len() / size.rows);
                    after.iter().chain(before)
                });
                for (&giver, &taker) in givers.zip(takers).filter(|(giver, taker)| giver != taker) {
                    self.hops.push(hop(giver, taker));
                    self.ledger.advance([giver, taker]);
                }
            }
        }
    }

    /// Makes direct deliveries until no offer matches a request.
    pub fn settle(&mut self) {
        while let Some(entry) = self.changed.pop_front() {
            self.visit_changed(entry);
        }
    }

    /// Like [`Self::settle`], but visits the changed cells in random order.
    pub fn settle_in_any_order(&mut self, random: &mut Random) {
        while let Some(entry) = self.changed.swap_remove_back(random.below(self.changed.len())) {
            self.visit_changed(entry);
        }
    }

    #[inline]
    fn visit_changed(&mut self, entry: u32) {
        let (side, cell) = (entry as usize % 2, entry as usize / 2);
        self.visit(side, cell, self.ledger.size.lines_through(cell));
    }

    #[inline]
    fn visit(&mut self, side: usize, cell: usize, lines: [usize; 2]) {
        let Some(digit) = self.ledger.next(side, cell) else { return };
        // Try the line with the longer waiting list first, so that no line ends with many unmatched cells.
        let waiting_count = |line: usize| self.waiting[line][1 - side][usize::from(digit)].len();
        let longer_first =
            if waiting_count(lines[0]) >= waiting_count(lines[1]) { lines } else { [lines[1], lines[0]] };
        match longer_first.into_iter().find_map(|line| self.find(1 - side, line, digit, [cell; 2])) {
            Some(partner) => self.deliver(if side == GIVER { [cell, partner] } else { [partner, cell] }),
            None => self.add_waiting(side, cell, lines),
        }
    }

    /// Whether some cell in the row or column of `cell` waits for `digit` on the opposite side.
    pub fn has_match(&self, side: usize, cell: usize, digit: u8) -> bool {
        let lines = self.ledger.size.lines_through(cell);
        let mut listed = lines.iter().flat_map(|&line| &self.waiting[line][1 - side][usize::from(digit)]);
        listed.any(|&other| self.ledger.next(1 - side, other as usize) == Some(digit))
    }

    fn flag(side: usize, digit: u8, is_column: bool) -> u8 {
        1 << (4 * side + 2 * usize::from(digit) + usize::from(is_column))
    }

    /// Adds a cell to the waiting lists of its row and its column.
    #[inline]
    pub fn add_waiting(&mut self, side: usize, cell: usize, lines: [usize; 2]) {
        let Some(digit) = self.ledger.next(side, cell) else { return };
        for (line, is_column) in lines.into_iter().zip([false, true]) {
            let flag = Self::flag(side, digit, is_column);
            if self.listed[cell] & flag == 0 {
                self.listed[cell] |= flag;
                self.waiting[line][side][usize::from(digit)].push(cell as u32);
            }
        }
    }

    /// A cell in `line`, other than those in `except`, whose next digit on `side` is `digit`.
    #[inline]
    pub fn find(&mut self, side: usize, line: usize, digit: u8, except: [usize; 2]) -> Option<usize> {
        let cells = &mut self.waiting[line][side][usize::from(digit)];
        for place in (0..cells.len()).rev() {
            let cell = cells[place] as usize;
            if self.ledger.next(side, cell) != Some(digit) {
                self.listed[cell] &= !Self::flag(side, digit, line >= self.ledger.size.rows);
                cells.swap_remove(place);
            } else if !except.contains(&cell) {
                return Some(cell);
            }
        }
        None
    }

    #[inline]
    pub fn deliver(&mut self, cells: [usize; 2]) {
        self.hops.push(hop(cells[GIVER], cells[TAKER]));
        self.ledger.advance(cells);
        self.revisit(cells);
    }

    /// Queues the giver and the taker for another visit, because their next digits have changed.
    #[inline]
    pub fn revisit(&mut self, cells: [usize; 2]) {
        for side in [GIVER, TAKER] {
            if !self.ledger.due(side, cells[side]).is_empty() {
                self.changed.push_back((2 * cells[side] + side) as u32);
            }
        }
    }
}
