//! Direct deliveries for deep cells, by a beam search over their order.
//!
//! A *stream* is the sequence of digits that one cell has yet to give, or to take, and its *depth* is its length.
//! Direct delivery gets stuck in two ways. If the streams shrink unevenly, a few deep ones are left without
//! partners. And the offered digits can drift away from the requested digits until none match.
//!
//! To measure that drift, each position in a stream has a *bias*: the sum of the upcoming digits as ±1, discounted
//! exponentially over each of several horizons, with the opposite sign for takers. The search prefers states in
//! which the biases of all streams cancel and the depths are even.

mod beam;
pub mod buffers;
mod sample;

use super::ledger::{GIVER, Ledger, TAKER};
use crate::budget::{Budget, count_steps};
use crate::chips::Hop;
use crate::grid::Size;
use crate::random::scattered;

/// The time constants of the discount, in chips.
const HORIZONS: [f32; 8] = [1.0, 3.0, 10.0, 32.0, 100.0, 400.0, 1500.0, 5000.0];
/// A table with more cells than this has enough partners for each cell, and needs no beam search.
const FEW_CELLS: usize = 40;

/// The weight of uneven depths in the score: normally, and when partners are scarce.
const EVENNESS: f32 = 0.1;
const SCARCE_EVENNESS: f32 = 2.2;
/// The beam search may do `WORK_PER_CHIP` work for each chip, and counts at least `LEAST_CHIPS` chips. That is
/// about half a second on the contest's largest table. A greedy pass costs only [`Steering::work_per_state`] for
/// each chip, so it never reaches this limit.
const WORK_PER_CHIP: u64 = 60;
const LEAST_CHIPS: usize = 100_000;
/// The sentinel digits of a finished giver and of a finished taker. They match no other digit.
const DONE: [u8; 2] = [2, 3];

/// One value for each horizon.
type Bias = [f32; HORIZONS.len()];

/// The state of the table after some deliveries.
#[derive(Clone)]
struct DeliveryState {
    /// The number of chips left in each stream.
    depths: Vec<u32>,
    /// The sum of the biases of all streams.
    bias: Bias,
    /// The sum of the squared depths, which is smallest when the depths are even.
    squared_depths: f64,
    /// A hash of the depths, to detect duplicate states.
    hash: u64,
}

struct Steering<'a> {
    size: Size,
    /// The digits of each stream. The last digit of a slice moves next.
    streams: Vec<&'a [u8]>,
    /// All streams concatenated, each preceded by its [`DONE`] sentinel at the index given in `starts`.
    digits: Vec<u8>,
    starts: Vec<usize>,
    /// For each entry of `digits`, the change in the total bias when that chip moves.
    bias_changes: Vec<Bias>,
    /// The number of chips to deliver.
    total: usize,
    /// The weight of uneven depths while partners are scarce.
    evenness: f32,
    work: u64,
    usual_work: u64,
}

/// The next chip of a stream.
#[derive(Clone, Copy)]
struct NextChip<'a> {
    digit: u8,
    depth: u32,
    /// The change in the total bias when this chip moves.
    bias_change: &'a Bias,
}

/// The weights in the score: one for each horizon of the bias, and one for uneven depths.
struct Weights(Bias, f32);

/// The index of the stream for one side of a cell.
fn stream(cell: u32, side: usize) -> usize {
    2 * cell as usize + side
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// One greedy pass, which leaves the last few chips to rematching.
    Greedy,
    Beam,
}

/// The efforts to try on a table, in order.
pub fn efforts(ledger: &Ledger<'_>) -> &'static [Effort] {
    match ledger.size {
        size if size.cells() > FEW_CELLS => &[Effort::Greedy],
        _ => &[Effort::Greedy, Effort::Beam],
    }
}

/// Makes the longest sequence of direct deliveries that the search finds.
///
/// One pass with beam width w scores O(chips · w · cells · (rows + columns)) deliveries. A greedy pass has w = 1,
/// except that it scores only O(chips) sampled deliveries if the table has more than [`FEW_CELLS`] cells.
pub fn deliver(ledger: &mut Ledger<'_>, effort: Effort, budget: &Budget) -> Vec<Hop> {
    let size = ledger.size;
    let mut steering =
        Steering::new(size, (0..2 * size.cells()).map(|stream| ledger.due(stream % 2, stream / 2)).collect());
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

/// For each cell, a bit mask of the other cells in its row and column.
fn partners(size: Size) -> Vec<u64> {
    (0..size.cells()).map(|cell| size.in_line_with(cell).map(|other| 1 << other).sum()).collect()
}

fn reversed(streams: &[&[u8]]) -> Vec<Vec<u8>> {
    streams.iter().map(|due| due.iter().rev().copied().collect()).collect()
}

impl<'a> Steering<'a> {
    fn new(size: Size, streams: Vec<&'a [u8]>) -> Self {
        let total = streams.iter().map(|due| due.len()).sum::<usize>() / 2;
        let (mut digits, mut starts) = (Vec::new(), Vec::new());
        let mut bias_changes = Vec::with_capacity(2 * total + streams.len());
        for (stream, due) in streams.iter().enumerate() {
            starts.push(bias_changes.len());
            digits.push(DONE[stream % 2]);
            digits.extend_from_slice(due);
            let mut stream_bias = Bias::default();
            bias_changes.push(stream_bias);
            for &digit in *due {
                let sign = if (digit == 1) == (stream % 2 == GIVER) { 1.0 } else { -1.0 };
                let bias_change: Bias =
                    std::array::from_fn(|horizon| stream_bias[horizon] / HORIZONS[horizon] - sign);
                stream_bias = std::array::from_fn(|horizon| stream_bias[horizon] - bias_change[horizon]);
                bias_changes.push(bias_change);
            }
        }
        let usual_work = WORK_PER_CHIP * total.max(LEAST_CHIPS) as u64;
        Self {
            size,
            streams,
            digits,
            starts,
            bias_changes,
            total,
            evenness: SCARCE_EVENNESS,
            work: 0,
            usual_work,
        }
    }

    /// The work charged for scoring all deliveries from one state.
    fn work_per_state(&self) -> usize {
        self.size.cells() + 4
    }

    fn state_after(&self, hops: &[Hop]) -> DeliveryState {
        let depths: Vec<u32> = self.streams.iter().map(|due| due.len() as u32).collect();
        let mut bias = [0.0; HORIZONS.len()];
        for bias_change in &self.bias_changes {
            bias = std::array::from_fn(|horizon| bias[horizon] - f64::from(bias_change[horizon]));
        }
        let squared_depths = depths.iter().map(|&depth| f64::from(depth).powi(2)).sum();
        let mut state = DeliveryState { squared_depths, depths, bias: bias.map(|bias| bias as f32), hash: 0 };
        for &hop in hops {
            self.advance(&mut state, hop);
        }
        state
    }

    #[inline]
    fn next(&self, state: &DeliveryState, stream: usize) -> NextChip<'_> {
        count_steps(1);
        let depth = state.depths[stream];
        let place = self.starts[stream] + depth as usize;
        NextChip { digit: self.digits[place], depth, bias_change: &self.bias_changes[place] }
    }

    /// Calls `visit` with every direct delivery that is possible in `state`. `partners` comes from [`partners`].
    #[inline]
    fn for_each_delivery(&self, state: &DeliveryState, partners: &[u64], mut visit: impl FnMut(Hop)) {
        let (mut wanting, mut wanting_ones) = (0, 0);
        for taker in 0..partners.len() as u32 {
            let digit = self.next(state, stream(taker, TAKER)).digit;
            wanting |= u64::from(digit <= 1) << taker;
            wanting_ones |= u64::from(digit == 1) << taker;
        }
        let wanting = [wanting ^ wanting_ones, wanting_ones, 0];
        for (giver, partners) in (0..).zip(partners) {
            let mut takers = wanting[usize::from(self.next(state, stream(giver, GIVER)).digit)] & partners;
            while takers != 0 {
                visit([giver, takers.trailing_zeros()]);
                takers &= takers - 1;
            }
        }
    }

    #[inline]
    fn advance(&self, state: &mut DeliveryState, hop: Hop) {
        for side in [GIVER, TAKER] {
            self.advance_stream(state, stream(hop[side], side));
        }
    }

    #[inline]
    fn advance_stream(&self, state: &mut DeliveryState, stream: usize) {
        let bias_change = self.next(state, stream).bias_change;
        state.bias = std::array::from_fn(|horizon| state.bias[horizon] + bias_change[horizon]);
        state.squared_depths -= f64::from(2 * state.depths[stream] - 1);
        state.depths[stream] -= 1;
        state.hash = state.hash.wrapping_add(scattered(stream as u64));
    }

    fn weights(&self, remaining: usize) -> Weights {
        let depth = remaining as f32 / self.size.cells() as f32;
        // With few partners, the long horizons get more weight, until about a hundred chips per cell are left.
        let favours_long_horizons = is_scarce(self.size, self.total.min(4 * remaining));
        let (power, evenness) = if favours_long_horizons { (0.23, self.evenness) } else { (1.0, EVENNESS) };
        // Near the end, what matters most is that all streams finish together.
        let evenness = evenness + 1.0 / (1.0 + (depth / 100.0).powi(2));
        Weights(HORIZONS.map(|horizon| horizon.powf(-power)), evenness / (depth + 10.0))
    }
}

impl DeliveryState {
    /// The weighted sum of squares of the total bias, after `bias_changes` are applied.
    #[inline]
    fn bias_cost_after<const CHIPS: usize>(&self, bias_changes: [&Bias; CHIPS], weights: &Bias) -> f32 {
        let terms: Bias = std::array::from_fn(|horizon| {
            let bias =
                bias_changes.iter().fold(self.bias[horizon], |bias, bias_change| bias + bias_change[horizon]);
            weights[horizon] * bias.powi(2)
        });
        (terms[0] + terms[4] + (terms[2] + terms[6])) + (terms[1] + terms[5] + (terms[3] + terms[7]))
    }
}

impl Weights {
    /// The score after one more delivery; lower is better. `base` is subtracted from the sum of squared depths to
    /// keep the precision of an `f32`, and must be the same for all scores that are compared.
    #[inline]
    fn score(&self, state: &DeliveryState, given: NextChip<'_>, taken: NextChip<'_>, base: f64) -> f32 {
        let Self(weights, evenness) = self;
        let bias_cost = state.bias_cost_after([given.bias_change, taken.bias_change], weights);
        bias_cost
            + evenness * ((state.squared_depths - base) as f32 - (2 * (given.depth + taken.depth)) as f32)
    }
}
