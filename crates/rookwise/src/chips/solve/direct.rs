//! Deliveries of one move each. Every cell offers its next leaver and wants its next arrival, and an
//! offer meets a want wherever the two share a line.

use std::collections::VecDeque;

use super::ledger::{GIVER, Ledger, TAKER};
use crate::chips::{Hop, hop};
use crate::grid::Line;
use crate::random::Random;

pub struct Market<'a> {
    pub ledger: Ledger<'a>,
    pub hops: Vec<Hop>,
    /// For each line, side and digit, cells that have been waiting with it. Some have moved on since.
    waiting: Vec<[[Vec<u32>; 2]; 2]>,
    /// For each cell, a bit for each list of `waiting` that holds it.
    listed: Vec<u8>,
    /// The sides of cells whose next digit is new. Taking them in turn works all cells down evenly.
    changed: VecDeque<u32>,
}

impl<'a> Market<'a> {
    /// Makes every direct delivery that it comes across, after the `hops` that led to this ledger.
    pub fn new(ledger: Ledger<'a>, mut hops: Vec<Hop>) -> Self {
        hops.reserve(ledger.remaining);
        let size = ledger.size;
        let mut market = Self {
            hops,
            waiting: vec![Default::default(); size.lines()],
            listed: vec![0; size.cells()],
            changed: VecDeque::new(),
            ledger,
        };
        market.pair_off_rows();
        for row in 0..size.rows {
            for column in 0..size.columns {
                for side in [GIVER, TAKER] {
                    market.visit(side, row * size.columns + column, [row, size.rows + column]);
                }
            }
        }
        market.settle();
        market
    }

    /// Pairs the offers of each row with its wants in one sweep. On a table of shallow cells that is most of
    /// the work, and it needs no lists.
    fn pair_off_rows(&mut self) {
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
                // Each row starts somewhere else, so that what is left spreads over all columns.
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

    /// Delivers until no offer shares a line with a want for it.
    pub fn settle(&mut self) {
        while let Some(entry) = self.changed.pop_front() {
            self.visit_changed(entry);
        }
    }

    /// The same, but not in turns.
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
        // The longer list goes first, so that no line is left with a crowd at the end.
        let crowd = |line: usize| self.waiting[line][1 - side][usize::from(digit)].len();
        let by_crowd = if crowd(lines[0]) >= crowd(lines[1]) { lines } else { [lines[1], lines[0]] };
        match by_crowd.into_iter().find_map(|line| self.find(1 - side, line, digit, [cell; 2])) {
            Some(partner) => self.deliver(if side == GIVER { [cell, partner] } else { [partner, cell] }),
            None => self.list(side, cell, lines),
        }
    }

    /// Whether some cell in a line with `cell` waits for its `digit` on the other side.
    pub fn has_match(&self, side: usize, cell: usize, digit: u8) -> bool {
        let lines = self.ledger.size.lines_through(cell);
        let mut listed = lines.iter().flat_map(|&line| &self.waiting[line][1 - side][usize::from(digit)]);
        listed.any(|&other| self.ledger.next(1 - side, other as usize) == Some(digit))
    }

    fn flag(side: usize, digit: u8, is_column: bool) -> u8 {
        1 << (4 * side + 2 * usize::from(digit) + usize::from(is_column))
    }

    /// Lets a cell wait in its two lines.
    #[inline]
    pub fn list(&mut self, side: usize, cell: usize, lines: [usize; 2]) {
        let Some(digit) = self.ledger.next(side, cell) else { return };
        for (line, is_column) in lines.into_iter().zip([false, true]) {
            let flag = Self::flag(side, digit, is_column);
            if self.listed[cell] & flag == 0 {
                self.listed[cell] |= flag;
                self.waiting[line][side][usize::from(digit)].push(cell as u32);
            }
        }
    }

    /// A cell in `line` whose next digit on `side` is `digit`.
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

    /// Notes that the giver and the taker have new digits next.
    #[inline]
    pub fn revisit(&mut self, cells: [usize; 2]) {
        for side in [GIVER, TAKER] {
            if !self.ledger.due(side, cells[side]).is_empty() {
                self.changed.push_back((2 * cells[side] + side) as u32);
            }
        }
    }
}
