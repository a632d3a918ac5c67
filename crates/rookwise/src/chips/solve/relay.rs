//! Deliveries of two moves, through a *corner*: a cell in the giver's row and the taker's column, or the reverse.
//!
//! A chip can *pass* through a corner that is empty or holds only the same digit, and leaves the corner unchanged.
//! A corner that holds only the other digit can be *flushed*: its chips are delivered early and replaced later. Any
//! other corner can be *borrowed*: its chips wait in another cell, the host, and return afterwards.

use std::iter::repeat_n;

use rustc_hash::FxHashSet;

use super::direct::Matcher;
use super::ledger::{GIVER, TAKER};
use crate::budget::{Budget, Meter};
use crate::chips::hop;
use crate::grid::Cell;

/// How many takers a giver tries before it gives up for the round.
const TRIES: usize = 8;
/// The extra moves that borrowing a corner may cost, however few chips it delivers.
const SPARE_MOVES: usize = 8;

/// How a run of [`relay`] uses the corners.
#[derive(Clone, Copy, PartialEq)]
pub enum Corners {
    /// Tried first, because flushing needs undelivered chips of the corner's own digit.
    Flushed,
    /// Passes through the corners that allow it, and borrows the others.
    Borrowed,
}

struct Relay<'m, 'a> {
    matcher: &'m mut Matcher<'a>,
    /// The remaining work, in cells examined. Each delivery adds to it, which keeps the total work linear.
    work_left: isize,
    meter: Meter<'m>,
}

pub fn relay(matcher: &mut Matcher<'_>, corners: Corners, budget: &Budget) {
    let size = matcher.ledger.size;
    let mut unfinished: Vec<usize> =
        (0..size.cells()).filter(|&cell| matcher.ledger.traffic(cell) > 0).collect();
    let mut relay = Relay {
        work_left: (10_000 + 20 * size.lines() + 40 * matcher.ledger.remaining) as isize,
        matcher,
        meter: budget.meter("relaying chips"),
    };
    let mut before = usize::MAX;
    while relay.matcher.ledger.remaining < before && relay.work_left > 0 {
        before = relay.matcher.ledger.remaining;
        unfinished.retain(|&cell| relay.matcher.ledger.traffic(cell) > 0);
        relay.work_left -= unfinished.len() as isize;
        for digit in [0, 1] {
            relay.round(&unfinished, digit, corners);
        }
    }
}

impl Relay<'_, '_> {
    fn round(&mut self, unfinished: &[usize], digit: u8, corners: Corners) {
        let size = self.matcher.ledger.size;
        let mut takers = unfinished.to_vec();
        let mut turn = 0;
        for &giver in unfinished {
            let mut tries = 0;
            while tries < TRIES && self.work_left > 0 && self.matcher.ledger.next(GIVER, giver) == Some(digit)
            {
                if takers.is_empty() {
                    return;
                }
                if !self.meter.allows(200 + 4 * size.lines() as u64) {
                    self.work_left = 0;
                    return;
                }
                turn = (turn + 1) % takers.len();
                let taker = takers[turn];
                if self.matcher.ledger.next(TAKER, taker) != Some(digit) {
                    takers.swap_remove(turn);
                    continue;
                }
                let (from, to) = (size.cell(giver), size.cell(taker));
                let between = [Cell::new(from.row, to.column), Cell::new(to.row, from.column)]
                    .map(|cell| size.index(cell));
                let delivered = taker != giver
                    && (between.into_iter().any(|corner| self.pass(corner, digit, corners))
                        || corners == Corners::Borrowed && self.borrow_emptier(between));
                tries = if delivered { 0 } else { tries + 1 };
            }
        }
    }

    fn holds_only(&mut self, cell: usize, digit: u8) -> bool {
        let ledger = &self.matcher.ledger;
        let held = ledger.settled(cell).iter().chain(ledger.due(GIVER, cell));
        let alike = held.take_while(|&&chip| chip == digit).count();
        self.work_left -= 1 + alike as isize / 16;
        alike == ledger.load(cell)
    }

    fn pass(&mut self, corner: usize, digit: u8, corners: Corners) -> bool {
        let remaining = self.matcher.ledger.remaining;
        if corners == Corners::Flushed {
            if self.holds_only(corner, 1 - digit) {
                self.flush(corner, 1 - digit);
            }
        } else if let Some(own) = [digit, 1 - digit].into_iter().find(|&own| self.holds_only(corner, own)) {
            self.flush(corner, own);
            self.serve(corner, &[own], corner, |_| true);
        }
        let delivered = self.matcher.ledger.remaining < remaining;
        self.matcher.settle();
        delivered
    }

    /// Flushes a corner that holds only the digit `own`. The corner sends its chips to takers first, and the givers
    /// refill it later. In between the corner is empty, so chips of the other digit can pass through it.
    fn flush(&mut self, corner: usize, own: u8) {
        let (first_hop, mut spare) = (self.matcher.hops.len(), self.matcher.ledger.load(corner));
        let mut places = 0..spare;
        let refills = self.serve(corner, &[own], corner, |_| places.next().is_some());
        spare -= refills.len();
        // Chips with no taker wait in a host that holds only the same digit, so their order does not matter.
        let mut in_line = self.matcher.ledger.size.in_line_with(corner);
        let host = match spare {
            0 => corner,
            _ if spare > refills.len() => return,
            _ => match in_line.find(|&cell| self.holds_only(cell, own)) {
                Some(host) => host,
                None => return,
            },
        };
        // The refill chips are still at the back of their givers, so those givers cannot give any other chip yet.
        let blocked: FxHashSet<usize> = refills.iter().map(|cells| cells[GIVER]).collect();
        let second_hop = self.matcher.hops.len();
        let served = self.serve(corner, &[1 - own], corner, |giver| !blocked.contains(&giver));
        // Each chip that waits in the host costs two moves, but borrowing costs two for every chip in the corner.
        let beats_borrowing = !served.is_empty() && 8 * spare <= refills.len();
        if served.len() < 2 * spare && !beats_borrowing {
            return self.undo(&served, second_hop);
        }
        let ahead = refills.iter().map(|cells| hop(corner, cells[TAKER]));
        let later = refills.iter().map(|cells| hop(cells[GIVER], corner));
        self.matcher.hops.splice(first_hop..second_hop, ahead.chain(repeat_n(hop(corner, host), spare)));
        self.matcher.hops.extend(later.chain(repeat_n(hop(host, corner), spare)));
    }

    fn undo(&mut self, served: &[[usize; 2]], first_hop: usize) {
        self.matcher.hops.truncate(first_hop);
        self.work_left -= 10 * served.len() as isize;
        for &cells in served.iter().rev() {
            self.matcher.ledger.retreat(cells);
            self.matcher.revisit(cells);
        }
    }

    fn borrow_emptier(&mut self, corners: [usize; 2]) -> bool {
        let ledger = &self.matcher.ledger;
        let corner = corners[usize::from(ledger.load(corners[1]) < ledger.load(corners[0]))];
        let Some(host) = ledger.size.in_line_with(corner).min_by_key(|&cell| ledger.load(cell)) else {
            return false;
        };
        let (lent, hosted, remaining) = (ledger.load(corner), ledger.load(host), ledger.remaining);
        self.work_left -= ledger.size.lines() as isize;

        let first_hop = self.matcher.hops.len();
        let served = self.serve(corner, &[0, 1], host, |_| true);
        // Borrowing costs two moves for each chip in the corner and in its host. It saves about one move for
        // each chip served, which would take three through the depots.
        let saves_moves = 2 * (lent + hosted) <= served.len() + SPARE_MOVES;
        // The depots have a large fixed cost, which is avoided if a few borrowings deliver all chips. So a
        // borrowing that delivers a quarter of the remaining chips is kept at any cost.
        let may_avoid_depots = 4 * served.len() >= remaining;
        let (out, back) = (hop(corner, host), hop(host, corner));
        let kept = (saves_moves || may_avoid_depots) && !served.is_empty();
        if kept {
            self.matcher.hops.splice(first_hop..first_hop, repeat_n(out, lent));
            // The host's own chips now block the borrowed ones, so they go to the corner and back first.
            self.matcher.hops.extend(repeat_n([back, out], hosted).flatten().chain(repeat_n(back, lent)));
        } else {
            self.undo(&served, first_hop);
        }
        self.matcher.settle();
        kept
    }

    /// Delivers every chip with one of `digits` that can go through `corner`, except to or from the cell `busy`.
    /// Stops at the first giver that `may_give` rejects. Returns the giver and the taker of each delivery.
    fn serve(
        &mut self,
        corner: usize,
        digits: &[u8],
        busy: usize,
        mut may_give: impl FnMut(usize) -> bool,
    ) -> Vec<[usize; 2]> {
        let size = self.matcher.ledger.size;
        let [row, column] = size.lines_through(corner);
        let routes = [[row, column], [column, row]];
        let mut served = Vec::new();
        while let Some(cells) =
            digits.iter().flat_map(|&digit| routes.map(|lines| (digit, lines))).find_map(|(digit, lines)| {
                let giver = self.matcher.find(GIVER, lines[GIVER], digit, [corner, busy])?;
                Some([giver, self.matcher.find(TAKER, lines[TAKER], digit, [corner, busy])?])
            })
            && may_give(cells[GIVER])
        {
            self.matcher.hops.extend([hop(cells[GIVER], corner), hop(corner, cells[TAKER])]);
            self.matcher.ledger.advance(cells);
            self.matcher.revisit(cells);
            for side in [GIVER, TAKER] {
                self.matcher.add_waiting(side, cells[side], size.lines_through(cells[side]));
            }
            served.push(cells);
        }
        self.work_left += 8 * served.len() as isize;
        served
    }
}
