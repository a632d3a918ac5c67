//! A greedy pass that scores a random sample of deliveries at each step, for tables with too many to score all.

use super::{Steering, stream};
use crate::budget::Budget;
use crate::chips::Hop;
use crate::chips::solve::ledger::{GIVER, TAKER};
use crate::random::Random;

/// The number of cells sampled from a line.
const SAMPLE_SIZE: usize = 7;
/// The pass stops after this many consecutive samples without a delivery.
const MOST_MISSES: usize = 1000;
const SAMPLE_WORK: u64 = 500;

impl Steering<'_> {
    pub(super) fn sample(&self, budget: &Budget) -> Vec<Hop> {
        let (size, mut random) = (self.size, Random::new(0));
        let (mut state, mut hops, mut misses) =
            (self.state_after(&[]), Vec::<Hop>::with_capacity(self.total), 0);
        let (mut cells, mut weights) = (Vec::new(), self.weights(self.total));
        // The sampled takers, grouped by the digit that they request. Finished takers fall under their sentinel.
        let mut takers: [Vec<_>; 4] = Default::default();
        let mut meter = budget.meter("steering chips");
        while misses < MOST_MISSES && hops.len() < self.total && meter.allows(SAMPLE_WORK) {
            if hops.len() % 1024 == 1023 {
                weights = self.weights(self.total - hops.len());
            }
            // Sample the lines through the deepest of a few cells, so that no deep cell is left until the end.
            let depth_of =
                |&cell: &u32| state.depths[stream(cell, GIVER)].max(state.depths[stream(cell, TAKER)]);
            let latest = hops.last().filter(|_| misses == 0).into_iter().flatten().copied();
            let cell = (0..3)
                .map(|_| random.below(size.cells()) as u32)
                .chain(latest)
                .max_by_key(depth_of)
                .unwrap_or(0);
            let is_huge = depth_of(&cell) as usize > 8 * (self.total - hops.len()) / size.cells();
            let mut best = (f32::MAX, None);
            for line in size.lines_through(cell as usize).map(|line| size.line(line)) {
                let (length, first) = (size.length(line), random.below(size.length(line)));
                let sampled = (first..length)
                    .chain(0..first)
                    .take(if is_huge { 5 * SAMPLE_SIZE } else { SAMPLE_SIZE })
                    .map(|place| size.on(line, place) as u32);
                cells.clear();
                cells.extend(sampled.filter(|&other| other != cell).chain([cell]));
                takers.iter_mut().for_each(Vec::clear);
                for &taker in &cells {
                    let taken = self.next(&state, stream(taker, TAKER));
                    takers[usize::from(taken.digit)].push((taker, taken));
                }
                for &giver in &cells {
                    let given = self.next(&state, stream(giver, GIVER));
                    for &(taker, taken) in &takers[usize::from(given.digit)] {
                        let score = weights.score(&state, given, taken, state.squared_depths);
                        best = if taker != giver && score < best.0 {
                            (score, Some([giver, taker]))
                        } else {
                            best
                        };
                    }
                }
            }
            misses += 1;
            if let (_, Some(hop)) = best {
                self.advance(&mut state, hop);
                hops.push(hop);
                misses = 0;
            }
        }
        hops
    }
}
