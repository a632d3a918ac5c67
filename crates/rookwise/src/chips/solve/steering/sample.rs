//! The best of a few deliveries at each step, for a table with too many to weigh them all.

use super::{Steering, head};
use crate::budget::Budget;
use crate::chips::Hop;
use crate::chips::solve::ledger::{GIVER, TAKER};
use crate::random::Random;

/// How many cells of a line compete, and how many lines in a row may have no delivery.
const RIVALS: usize = 7;
const MOST_MISSES: usize = 1000;

impl Steering<'_> {
    pub(super) fn sample(&self, budget: &Budget) -> Vec<Hop> {
        let (size, mut random) = (self.size, Random::new(0));
        let (mut order, mut hops, mut misses) = (self.after(&[]), Vec::<Hop>::with_capacity(self.total), 0);
        let (mut cells, mut weights) = (Vec::new(), self.weights(self.total));
        // By the digit that they want, which may be that of a taker that is done.
        let mut takers: [Vec<_>; 4] = Default::default();
        while misses < MOST_MISSES && hops.len() < self.total {
            if hops.len() % 1024 == 1023 {
                if budget.is_over() {
                    break;
                }
                weights = self.weights(self.total - hops.len());
            }
            // The lines through a deep cell go first, so that none is left behind.
            let traffic = |&cell: &u32| order.depths[head(cell, GIVER)].max(order.depths[head(cell, TAKER)]);
            let latest = hops.last().filter(|_| misses == 0).into_iter().flatten().copied();
            let cell = (0..3)
                .map(|_| random.below(size.cells()) as u32)
                .chain(latest)
                .max_by_key(traffic)
                .unwrap_or(0);
            let is_huge = traffic(&cell) as usize > 8 * (self.total - hops.len()) / size.cells();
            let mut best = (f32::MAX, None);
            for line in size.lines_through(cell as usize).map(|line| size.line(line)) {
                let (length, first) = (size.length(line), random.below(size.length(line)));
                let rivals = (first..length)
                    .chain(0..first)
                    .take(if is_huge { 5 * RIVALS } else { RIVALS })
                    .map(|place| size.on(line, place) as u32);
                cells.clear();
                cells.extend(rivals.filter(|&rival| rival != cell).chain([cell]));
                takers.iter_mut().for_each(Vec::clear);
                for &taker in &cells {
                    let taken = self.next(&order, head(taker, TAKER));
                    takers[usize::from(taken.digit)].push((taker, taken));
                }
                for &giver in &cells {
                    let given = self.next(&order, head(giver, GIVER));
                    for &(taker, taken) in &takers[usize::from(given.digit)] {
                        let score = weights.score(&order, given, taken, order.squares);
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
                self.advance(&mut order, hop);
                hops.push(hop);
                misses = 0;
            }
        }
        hops
    }
}
