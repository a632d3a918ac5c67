//! Deliveries of two moves, through the corner between a giver and a taker.
//!
//! A chip passes through a cell that is empty or holds only its own digit, and leaves it unchanged. A cell
//! that holds only the other digit can be flushed. Any other cell can be borrowed: its chips wait in a
//! neighbour and return afterwards.

use std::iter::repeat_n;

use rustc_hash::FxHashSet;

use super::direct::Market;
use super::ledger::{GIVER, TAKER};
use crate::budget::Budget;
use crate::chips::hop;
use crate::grid::Cell;

/// How many takers a giver tries before it gives up for the round.
const TRIES: usize = 8;
/// The moves that borrowing may waste even for a single chip.
const SPARE_MOVES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Corners {
    /// Flushing needs chips of the corner's own digit that have yet to pass, so it goes first.
    Flushed,
    Passable,
    Borrowed,
}

struct Relay<'m, 'a> {
    market: &'m mut Market<'a>,
    /// Cells that may still be looked at. Each delivery earns more, which keeps the whole linear.
    allowance: isize,
    budget: &'m Budget,
    /// Counts the tries, so that the budget is asked once in a while.
    tries: usize,
}

pub fn relay(market: &mut Market<'_>, corners: Corners, budget: &Budget) {
    let size = market.ledger.size;
    let mut unfinished: Vec<usize> =
        (0..size.cells()).filter(|&cell| market.ledger.traffic(cell) > 0).collect();
    let mut relay = Relay {
        allowance: (10_000 + 20 * size.lines() + 40 * market.ledger.remaining) as isize,
        market,
        budget,
        tries: 0,
    };
    let mut before = usize::MAX;
    while relay.market.ledger.remaining < before && relay.allowance > 0 {
        before = relay.market.ledger.remaining;
        unfinished.retain(|&cell| relay.market.ledger.traffic(cell) > 0);
        relay.allowance -= unfinished.len() as isize;
        for digit in [0, 1] {
            relay.round(&unfinished, digit, corners);
        }
    }
}

impl Relay<'_, '_> {
    fn round(&mut self, unfinished: &[usize], digit: u8, corners: Corners) {
        let size = self.market.ledger.size;
        let mut takers = unfinished.to_vec();
        let mut turn = 0;
        for &giver in unfinished {
            let mut tries = 0;
            while tries < TRIES && self.allowance > 0 && self.market.ledger.next(GIVER, giver) == Some(digit)
            {
                if takers.is_empty() {
                    return;
                }
                self.tries += 1;
                if self.tries.is_multiple_of(256) && self.budget.is_over() {
                    self.allowance = 0;
                    return;
                }
                turn = (turn + 1) % takers.len();
                let taker = takers[turn];
                if self.market.ledger.next(TAKER, taker) != Some(digit) {
                    takers.swap_remove(turn);
                    continue;
                }
                let (from, to) = (size.cell(giver), size.cell(taker));
                let between = [Cell::new(from.row, to.column), Cell::new(to.row, from.column)]
                    .map(|cell| size.index(cell));
                let delivered = taker != giver
                    && (between.into_iter().any(|corner| self.pass(corner, digit, corners))
                        || corners == Corners::Borrowed && self.borrow_lighter(between));
                tries = if delivered { 0 } else { tries + 1 };
            }
        }
    }

    fn holds_only(&mut self, cell: usize, digit: u8) -> bool {
        let ledger = &self.market.ledger;
        let held = ledger.settled(cell).iter().chain(ledger.due(GIVER, cell));
        let alike = held.take_while(|&&chip| chip == digit).count();
        self.allowance -= 1 + alike as isize / 16;
        alike == ledger.load(cell)
    }

    fn pass(&mut self, corner: usize, digit: u8, corners: Corners) -> bool {
        let remaining = self.market.ledger.remaining;
        if corners == Corners::Flushed {
            if self.holds_only(corner, 1 - digit) {
                self.flush(corner, 1 - digit);
            }
        } else if let Some(own) = [digit, 1 - digit].into_iter().find(|&own| self.holds_only(corner, own)) {
            self.flush(corner, own);
            self.serve(corner, &[own], corner, |_| true);
        }
        let delivered = self.market.ledger.remaining < remaining;
        self.market.settle();
        delivered
    }

    /// A corner that passes chips of its `own` digit can send those that it holds ahead, and be refilled later. In
    /// between it is empty, and the other digit passes too.
    fn flush(&mut self, corner: usize, own: u8) {
        let (first_hop, mut spare) = (self.market.hops.len(), self.market.ledger.load(corner));
        let mut places = 0..spare;
        let refills = self.serve(corner, &[own], corner, |_| places.next().is_some());
        spare -= refills.len();
        // Chips that nobody wants wait among their like, where their order does not matter.
        let mut in_line = self.market.ledger.size.in_line_with(corner);
        let host = match spare {
            0 => corner,
            _ if spare > refills.len() => return,
            _ => match in_line.find(|&cell| self.holds_only(cell, own)) {
                Some(host) => host,
                None => return,
            },
        };
        // The chips of the refill still lie at the back of their givers, and block the chips before them.
        let blocked: FxHashSet<usize> = refills.iter().map(|cells| cells[GIVER]).collect();
        let second_hop = self.market.hops.len();
        let served = self.serve(corner, &[1 - own], corner, |giver| !blocked.contains(&giver));
        // A waiting chip costs two moves, but borrowing the corner would cost them for all of its chips.
        let beats_borrowing = !served.is_empty() && 8 * spare <= refills.len();
        if served.len() < 2 * spare && !beats_borrowing {
            return self.take_back(&served, second_hop);
        }
        let ahead = refills.iter().map(|cells| hop(corner, cells[TAKER]));
        let later = refills.iter().map(|cells| hop(cells[GIVER], corner));
        self.market.hops.splice(first_hop..second_hop, ahead.chain(repeat_n(hop(corner, host), spare)));
        self.market.hops.extend(later.chain(repeat_n(hop(host, corner), spare)));
    }

    fn take_back(&mut self, served: &[[usize; 2]], first_hop: usize) {
        self.market.hops.truncate(first_hop);
        self.allowance -= 10 * served.len() as isize;
        for &cells in served.iter().rev() {
            self.market.ledger.retreat(cells);
            self.market.revisit(cells);
        }
    }

    fn borrow_lighter(&mut self, corners: [usize; 2]) -> bool {
        let ledger = &self.market.ledger;
        let corner = corners[usize::from(ledger.load(corners[1]) < ledger.load(corners[0]))];
        let Some(host) = ledger.size.in_line_with(corner).min_by_key(|&cell| ledger.load(cell)) else {
            return false;
        };
        let (lent, hosted, remaining) = (ledger.load(corner), ledger.load(host), ledger.remaining);
        self.allowance -= ledger.size.lines() as isize;

        let first_hop = self.market.hops.len();
        let served = self.serve(corner, &[0, 1], host, |_| true);
        // Borrowing costs two moves for each chip in the corner and in its host. It saves about one move for
        // each chip served, which would take three through the depots.
        let saves_moves = 2 * (lent + hosted) <= served.len() + SPARE_MOVES;
        // Opening the depots has a large cost of its own, which is avoided if a few borrowings serve all the
        // chips. So one that serves a quarter of them is kept at any price.
        let may_avoid_depots = 4 * served.len() >= remaining;
        let (out, back) = (hop(corner, host), hop(host, corner));
        let kept = (saves_moves || may_avoid_depots) && !served.is_empty();
        if kept {
            self.market.hops.splice(first_hop..first_hop, repeat_n(out, lent));
            // The host's own chips are in the way now, and go round through the corner.
            self.market.hops.extend(repeat_n([back, out], hosted).flatten().chain(repeat_n(back, lent)));
        } else {
            self.take_back(&served, first_hop);
        }
        self.market.settle();
        kept
    }

    /// Delivers every chip of these digits that can go through `corner`, without touching `busy`. Stops at a
    /// giver that may not give.
    fn serve(
        &mut self,
        corner: usize,
        digits: &[u8],
        busy: usize,
        mut may_give: impl FnMut(usize) -> bool,
    ) -> Vec<[usize; 2]> {
        let size = self.market.ledger.size;
        let [row, column] = size.lines_through(corner);
        let routes = [[row, column], [column, row]];
        let mut served = Vec::new();
        while let Some(cells) =
            digits.iter().flat_map(|&digit| routes.map(|lines| (digit, lines))).find_map(|(digit, lines)| {
                let giver = self.market.find(GIVER, lines[GIVER], digit, [corner, busy])?;
                Some([giver, self.market.find(TAKER, lines[TAKER], digit, [corner, busy])?])
            })
            && may_give(cells[GIVER])
        {
            self.market.hops.extend([hop(cells[GIVER], corner), hop(corner, cells[TAKER])]);
            self.market.ledger.advance(cells);
            self.market.revisit(cells);
            for side in [GIVER, TAKER] {
                self.market.list(side, cells[side], size.lines_through(cells[side]));
            }
            served.push(cells);
        }
        self.allowance += 8 * served.len() as isize;
        served
    }
}
