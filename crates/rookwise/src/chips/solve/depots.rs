//! Finishes any table, at two or three moves a chip.
//!
//! Each digit is assigned a row or column, whose cells are its *depots*. Every chip moves to a depot in its own row
//! or column, depots with a surplus send chips to depots with a deficit, and every taker is served from a depot in
//! its own row or column. A depot holds only one digit, so the order of its chips does not matter. A cell that is
//! used as a depot must first give up all of its own chips.

use std::iter::repeat_n;

use super::has_time;
use super::ledger::{GIVER, Ledger, TAKER};
use crate::budget::Budget;
use crate::chips::{Hop, hop};
use crate::grid::{Cell, Line, Size};

/// The shortest remaining plan over at most six layouts of the depots. Takes O(cells + chips) time.
pub fn finish(ledger: &Ledger<'_>, budget: &Budget) -> Vec<Hop> {
    let plans = layouts(ledger)
        .into_iter()
        .enumerate()
        .take_while(|(tried, _)| *tried == 0 || has_time(ledger, budget))
        .map(|(_, lines)| Depots::new(ledger, lines).plan());
    plans.min_by_key(Vec::len).unwrap_or_default()
}

fn layouts(ledger: &Ledger<'_>) -> Vec<[Line; 2]> {
    let size = ledger.size;
    let mut is_busy = vec![false; size.lines()];
    for cell in (0..size.cells()).filter(|&cell| ledger.traffic(cell) > 0) {
        size.lines_through(cell).into_iter().for_each(|line| is_busy[line] = true);
    }
    // Estimate each line's cost as a depot line: its cells must be emptied where it crosses a line with work left.
    let mut cost = vec![0; size.lines()];
    for cell in 0..size.cells() {
        let ([row, column], settled) = (size.lines_through(cell), ledger.settled(cell).len());
        cost[row] += if is_busy[column] { 2 * settled + ledger.traffic(cell) / 2 } else { 0 };
        cost[column] += if is_busy[row] { 2 * settled + ledger.traffic(cell) / 2 } else { 0 };
    }
    let mut layouts = Vec::new();
    for lines in [0..size.rows, size.rows..size.lines()] {
        let [first, second] = two_least(lines, |line| cost[line]).map(|line| size.line(line));
        layouts.extend([[first, second], [second, first]]);
    }
    // If the two depot lines cross in a very busy cell, that cell reaches every depot in one move.
    if size.rows.min(size.columns) > 2 {
        for side in [GIVER, TAKER] {
            let busiest = (0..size.cells()).max_by_key(|&cell| ledger.due(side, cell).len());
            layouts.extend(busiest.map(|cell| size.lines_through(cell).map(|line| size.line(line))));
        }
    }
    layouts
}

fn two_least(items: impl Iterator<Item = usize>, cost: impl Fn(usize) -> usize) -> [usize; 2] {
    let mut items: Vec<(usize, usize)> = items.map(|item| (cost(item), item)).collect();
    items.select_nth_unstable(1);
    [items[0].1, items[1].1]
}

/// How a cell reaches the depots of a digit.
#[derive(Clone, Copy)]
enum Access {
    /// The cell reaches only the depot at this index along the depot line.
    One(usize),
    /// The cell lies on the depot line, so it reaches every depot.
    Any,
    /// The cell reaches every depot through this junction, where the two depot lines cross.
    Junction(usize),
}

struct Depots<'l, 'a> {
    ledger: &'l Ledger<'a>,
    size: Size,
    lines: [Line; 2],
    /// The cell where the depot lines cross. It is not a depot: it stays empty so that chips can pass through.
    junction: Option<usize>,
    /// Marks the cells that are emptied completely, settled chips included: the depots in use and the junction.
    is_open: Vec<bool>,
    /// For each digit and depot, the number of chips received minus the number handed out.
    balance: [Vec<isize>; 2],
    /// For each digit, the indices of two fallback depots, for chips that can reach any depot.
    fallbacks: [[usize; 2]; 2],
}

impl<'l, 'a> Depots<'l, 'a> {
    fn new(ledger: &'l Ledger<'a>, lines: [Line; 2]) -> Self {
        let size = ledger.size;
        let junction = (lines[0].is_row() != lines[1].is_row()).then(|| size.on(lines[0], lines[1].index()));
        let balance = lines.map(|line| vec![0; size.length(line)]);
        let mut depots = Self {
            ledger,
            size,
            lines,
            junction,
            is_open: vec![false; size.cells()],
            balance,
            fallbacks: [[0; 2]; 2],
        };
        for cell in 0..size.cells() {
            for (side, change) in [(GIVER, 1), (TAKER, -1)] {
                depots.record_forced(cell, ledger.due(side, cell), change);
            }
        }
        if let Some(cell) = junction {
            depots.open(cell);
        }
        for (digit, line) in lines.into_iter().enumerate() {
            let places = (0..size.length(line)).filter(|&place| Some(size.on(line, place)) != junction);
            let fallbacks = two_least(places, |place| depots.cost_as_fallback(digit, place));
            for place in fallbacks {
                depots.open(size.on(line, place));
            }
            depots.fallbacks[digit] = fallbacks;
        }
        depots
    }

    fn cost_as_fallback(&self, digit: usize, place: usize) -> usize {
        let cell = self.size.on(self.lines[digit], place);
        let opening = |cell: usize| if self.is_open[cell] { 0 } else { 2 * self.ledger.settled(cell).len() };
        let facing = match self.access(cell, 1 - digit) {
            Access::One(place) => opening(self.size.on(self.lines[1 - digit], place)),
            Access::Any | Access::Junction(_) => 0,
        };
        opening(cell) + facing + self.ledger.traffic(cell)
    }

    fn access(&self, cell: usize, digit: usize) -> Access {
        let (line, Cell { row, column }) = (self.lines[digit], self.size.cell(cell));
        let place = if line.is_row() { column } else { row };
        match self.size.on(line, place) {
            nearest if nearest == cell => Access::Any,
            nearest if Some(nearest) == self.junction => Access::Junction(nearest),
            _ => Access::One(place),
        }
    }

    /// Adds `change` to the balance for each of a cell's chips that can reach only one depot, and opens that depot.
    fn record_forced(&mut self, cell: usize, digits: &[u8], change: isize) {
        for digit in digits.iter().map(|&digit| usize::from(digit)) {
            if let Access::One(place) = self.access(cell, digit) {
                self.balance[digit][place] += change;
                self.open(self.size.on(self.lines[digit], place));
            }
        }
    }

    fn open(&mut self, cell: usize) {
        // The cell's settled chips go to a depot and return from the same depot, so no balance changes.
        if !std::mem::replace(&mut self.is_open[cell], true) {
            self.record_forced(cell, self.ledger.settled(cell), 0);
        }
    }

    fn plan(mut self) -> Vec<Hop> {
        let mut hops = self.moves_of_side(GIVER);
        let serving = self.moves_of_side(TAKER);
        for (line, balance) in self.lines.into_iter().zip(&self.balance) {
            let units = |sign: isize| {
                let depots = self.size.along(line).zip(balance);
                depots.flat_map(move |(cell, &balance)| repeat_n(cell, (sign * balance).max(0) as usize))
            };
            hops.extend(units(1).zip(units(-1)).map(|(giver, taker)| hop(giver, taker)));
        }
        hops.extend(serving);
        hops
    }

    /// The moves from all givers to the depots, or from the depots to all takers.
    fn moves_of_side(&mut self, side: usize) -> Vec<Hop> {
        let change = if side == GIVER { 1 } else { -1 };
        // A chip that can reach any depot uses one whose balance it brings closer to zero.
        let mut uneven = [0, 1].map(|digit| {
            let balance = &self.balance[digit];
            (0..balance.len()).filter(|&place| balance[place] * change < 0).collect::<Vec<usize>>()
        });
        // The junction is emptied first and filled last.
        let (first, last) = if side == GIVER { (self.junction, None) } else { (None, self.junction) };
        let junction = self.junction;
        let others = (0..self.size.cells()).filter(|&cell| Some(cell) != junction);
        let mut hops = Vec::new();
        for cell in first.into_iter().chain(others).chain(last) {
            let (due, settled) = (
                self.ledger.due(side, cell),
                if self.is_open[cell] { self.ledger.settled(cell) } else { &[] },
            );
            let (sooner, later) = if side == GIVER { (due, settled) } else { (settled, due) };
            for digit in sooner.iter().rev().chain(later.iter().rev()).map(|&digit| usize::from(digit)) {
                let access = self.access(cell, digit);
                let place = match access {
                    Access::One(place) => place,
                    Access::Any | Access::Junction(_) => {
                        self.choose_depot(cell, digit, change, &mut uneven[digit])
                    }
                };
                let depot = self.size.on(self.lines[digit], place);
                let (from, to) = if side == GIVER { (cell, depot) } else { (depot, cell) };
                match access {
                    Access::Junction(junction) => hops.extend([hop(from, junction), hop(junction, to)]),
                    Access::One(_) | Access::Any => hops.push(hop(from, to)),
                }
            }
        }
        hops
    }

    fn choose_depot(&mut self, cell: usize, digit: usize, change: isize, uneven: &mut Vec<usize>) -> usize {
        let is_other = |place: usize| self.size.on(self.lines[digit], place) != cell;
        let slot = uneven.iter().rposition(|&place| is_other(place));
        let [fallback, second_fallback] = self.fallbacks[digit];
        let place =
            slot.map_or(if is_other(fallback) { fallback } else { second_fallback }, |slot| uneven[slot]);
        self.balance[digit][place] += change;
        if let Some(slot) = slot.filter(|_| self.balance[digit][place] == 0) {
            uneven.swap_remove(slot);
        }
        place
    }
}
