//! Direct deliveries for deep cells, by a beam search over their order.
//!
//! Two things stop deliveries. Cells that are worked down unevenly leave a few deep ones with no partners. And the
//! digits on offer drift away from those that are wanted, until none match. So each place in a cell has a lean: its
//! coming digits as ±1, discounted over several horizons, with the opposite sign for arrivals. An order is good while
//! the leans of all cells cancel and their depths stay even.

mod beam;
pub mod buffers;
mod sample;

use super::ledger::{GIVER, Ledger, TAKER};
use crate::budget::Budget;
use crate::chips::Hop;
use crate::grid::Size;
use crate::random::scattered;

const HORIZONS: [f32; 8] = [1.0, 3.0, 10.0, 32.0, 100.0, 400.0, 1500.0, 5000.0];
/// A table of more cells has partners enough, and needs no beam.
const FEW_CELLS: usize = 40;

/// How much uneven depths count, usually and where partners are scarce.
const EVENNESS: f32 = 0.1;
const SCARCE_EVENNESS: f32 = 2.2;
/// The beam's work for each chip, and the fewest chips that it is counted for. The contest's largest table gets half a
/// second. A greedy pass costs [`Steering::work_of_an_order`] for each chip, so it is never cut short.
const WORK_PER_CHIP: u64 = 60;
const LEAST_CHIPS: usize = 100_000;
/// The digit of a giver, and of a taker, that is done.
const DONE: [u8; 2] = [2, 3];

type Lean = [f32; HORIZONS.len()];

/// The table after some deliveries. A head is one side of one cell.
#[derive(Clone)]
struct Order {
    /// How many chips each head has to go.
    depths: Vec<u32>,
    drift: Lean,
    squares: f64,
    key: u64,
}

struct Steering<'a> {
    size: Size,
    /// The digits of each head, the last one next.
    dues: Vec<&'a [u8]>,
    /// The same in one list. Each head begins with a digit that matches none, which is next when it is done.
    digits: Vec<u8>,
    starts: Vec<usize>,
    /// For each of those digits, what moving it does to the drift.
    changes: Vec<Lean>,
    total: usize,
    /// How much uneven depths count while partners are scarce.
    evenness: f32,
    work: u64,
    usual_work: u64,
}

/// A head's next chip.
#[derive(Clone, Copy)]
struct Next<'a> {
    digit: u8,
    depth: u32,
    /// What moving it does to the drift.
    change: &'a Lean,
}

/// How much each horizon of the drift counts, and how much uneven depths do.
struct Weights(Lean, f32);

fn head(cell: u32, side: usize) -> usize {
    2 * cell as usize + side
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// One greedy pass, which leaves the last few chips to rematching.
    Greedy,
    Beam,
}

/// What to try on a table, in turn.
pub fn efforts(ledger: &Ledger<'_>) -> &'static [Effort] {
    match ledger.size {
        size if size.cells() > FEW_CELLS => &[Effort::Greedy],
        _ => &[Effort::Greedy, Effort::Beam],
    }
}

/// Makes as many direct deliveries as it finds an order for.
pub fn deliver(ledger: &mut Ledger<'_>, effort: Effort, budget: &Budget) -> Vec<Hop> {
    let size = ledger.size;
    let mut steering =
        Steering::new(size, (0..2 * size.cells()).map(|head| ledger.due(head % 2, head / 2)).collect());
    let hops = match effort {
        Effort::Greedy if size.cells() > FEW_CELLS => steering.sample(budget),
        Effort::Greedy => steering.search(&[], 1..=1, budget),
        Effort::Beam => steering.search_widely(budget),
    };
    for hop in &hops {
        ledger.advance(hop.map(|cell| cell as usize));
    }
    hops
}

/// Whether partners are so few that the search must look far ahead.
fn is_scarce(size: Size, remaining: usize) -> bool {
    size.cells() <= FEW_CELLS && remaining > 500 * size.cells()
}

/// For each cell, a bit for each other cell in line with it.
fn partners(size: Size) -> Vec<u64> {
    (0..size.cells()).map(|cell| size.in_line_with(cell).map(|other| 1 << other).sum()).collect()
}

fn reversed(dues: &[&[u8]]) -> Vec<Vec<u8>> {
    dues.iter().map(|due| due.iter().rev().copied().collect()).collect()
}

impl<'a> Steering<'a> {
    fn new(size: Size, dues: Vec<&'a [u8]>) -> Self {
        let total = dues.iter().map(|due| due.len()).sum::<usize>() / 2;
        let (mut digits, mut starts) = (Vec::new(), Vec::new());
        let mut changes = Vec::with_capacity(2 * total + dues.len());
        for (head, due) in dues.iter().enumerate() {
            starts.push(changes.len());
            digits.push(DONE[head % 2]);
            digits.extend_from_slice(due);
            let mut lean = Lean::default();
            changes.push(lean);
            for &digit in *due {
                let sign = if (digit == 1) == (head % 2 == GIVER) { 1.0 } else { -1.0 };
                let change: Lean = std::array::from_fn(|horizon| lean[horizon] / HORIZONS[horizon] - sign);
                lean = std::array::from_fn(|horizon| lean[horizon] - change[horizon]);
                changes.push(change);
            }
        }
        let usual_work = WORK_PER_CHIP * total.max(LEAST_CHIPS) as u64;
        Self { size, dues, digits, starts, changes, total, evenness: SCARCE_EVENNESS, work: 0, usual_work }
    }

    /// What it costs to weigh the deliveries after one order.
    fn work_of_an_order(&self) -> usize {
        self.size.cells() + 4
    }

    fn after(&self, hops: &[Hop]) -> Order {
        let depths: Vec<u32> = self.dues.iter().map(|due| due.len() as u32).collect();
        let mut drift = [0.0; HORIZONS.len()];
        for change in &self.changes {
            drift = std::array::from_fn(|horizon| drift[horizon] - f64::from(change[horizon]));
        }
        let squares = depths.iter().map(|&depth| f64::from(depth).powi(2)).sum();
        let mut order = Order { squares, depths, drift: drift.map(|drift| drift as f32), key: 0 };
        for &hop in hops {
            self.advance(&mut order, hop);
        }
        order
    }

    #[inline]
    fn next(&self, order: &Order, head: usize) -> Next<'_> {
        let depth = order.depths[head];
        let place = self.starts[head] + depth as usize;
        Next { digit: self.digits[place], depth, change: &self.changes[place] }
    }

    /// Visits every offer with every want for it among its [`partners`].
    #[inline]
    fn for_each_delivery(&self, order: &Order, partners: &[u64], mut visit: impl FnMut(Hop)) {
        let (mut wanting, mut wanting_ones) = (0, 0);
        for taker in 0..partners.len() as u32 {
            let digit = self.next(order, head(taker, TAKER)).digit;
            wanting |= u64::from(digit <= 1) << taker;
            wanting_ones |= u64::from(digit == 1) << taker;
        }
        let wanting = [wanting ^ wanting_ones, wanting_ones, 0];
        for (giver, partners) in (0..).zip(partners) {
            let mut takers = wanting[usize::from(self.next(order, head(giver, GIVER)).digit)] & partners;
            while takers != 0 {
                visit([giver, takers.trailing_zeros()]);
                takers &= takers - 1;
            }
        }
    }

    #[inline]
    fn advance(&self, order: &mut Order, hop: Hop) {
        for side in [GIVER, TAKER] {
            self.advance_head(order, head(hop[side], side));
        }
    }

    #[inline]
    fn advance_head(&self, order: &mut Order, head: usize) {
        let change = self.next(order, head).change;
        order.drift = std::array::from_fn(|horizon| order.drift[horizon] + change[horizon]);
        order.squares -= f64::from(2 * order.depths[head] - 1);
        order.depths[head] -= 1;
        order.key = order.key.wrapping_add(scattered(head as u64));
    }

    fn weights(&self, remaining: usize) -> Weights {
        let depth = remaining as f32 / self.size.cells() as f32;
        // With few partners the far horizons count for more, up to the last hundred chips or so of a cell.
        let looks_far = is_scarce(self.size, self.total.min(4 * remaining));
        let (power, evenness) = if looks_far { (0.23, self.evenness) } else { (1.0, EVENNESS) };
        // The last stretch is all about ending together.
        let evenness = evenness + 1.0 / (1.0 + (depth / 100.0).powi(2));
        Weights(HORIZONS.map(|horizon| horizon.powf(-power)), evenness / (depth + 10.0))
    }
}

impl Order {
    /// The weighted squares of the drift after some more chips have moved.
    #[inline]
    fn drift_after<const CHIPS: usize>(&self, changes: [&Lean; CHIPS], weights: &Lean) -> f32 {
        let lean: Lean = std::array::from_fn(|horizon| {
            let drift = changes.iter().fold(self.drift[horizon], |drift, change| drift + change[horizon]);
            weights[horizon] * drift.powi(2)
        });
        (lean[0] + lean[4] + (lean[2] + lean[6])) + (lean[1] + lean[5] + (lean[3] + lean[7]))
    }
}

impl Weights {
    /// How bad the table is after one more delivery. `base` is any fixed sum of squares.
    #[inline]
    fn score(&self, order: &Order, given: Next<'_>, taken: Next<'_>, base: f64) -> f32 {
        let Self(weights, evenness) = self;
        let lean = order.drift_after([given.change, taken.change], weights);
        lean + evenness * ((order.squares - base) as f32 - (2 * (given.depth + taken.depth)) as f32)
    }
}
