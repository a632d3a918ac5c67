//! Breadth-first search over all sums of some vectors: how many of them each sum takes.
//!
//! A sum is fixed by its entries at the pivots of the vectors, so it is kept as a number with a digit for each.

use super::howell::{self, Pivot};
use super::{Digits, Modulus};
use crate::budget::Budget;

const UNSEEN: u16 = u16::MAX;

/// A search that has been sized up and not yet run.
pub struct Span {
    modulus: Modulus,
    pub pivots: Vec<Pivot>,
    /// The digits of each vector that differs from those before it, and its place in the list.
    steps: Vec<(Vec<u8>, usize)>,
}

pub struct Distances {
    span: Span,
    of_sum: Vec<u16>,
    /// How many sums take 0, 1, 2, … vectors.
    pub counts: Vec<u64>,
}

impl Span {
    pub fn new(modulus: Modulus, vectors: &[Digits]) -> Self {
        let mut span = Self { modulus, pivots: howell::echelon(vectors.iter().cloned()), steps: Vec::new() };
        span.steps = vectors.iter().map(|vector| span.digits(vector)).zip(0..).collect();
        span.steps.sort_unstable();
        span.steps.dedup_by(|later, earlier| later.0 == earlier.0);
        span
    }

    fn digits(&self, vector: &Digits) -> Vec<u8> {
        self.pivots.iter().map(|pivot| vector.get(pivot.column)).collect()
    }

    /// The entries of the table.
    pub fn size(&self) -> u64 {
        u64::from(self.modulus.get()).saturating_pow(self.pivots.len() as u32)
    }

    /// The additions that the search makes, at most.
    pub fn work(&self) -> u64 {
        self.size().saturating_mul(self.steps.len() as u64)
    }

    /// Gives `None` if the budget ends first.
    pub fn search(self, budget: &Budget) -> Option<Distances> {
        let sums: u64 = self.pivots.iter().map(|pivot| u64::from(pivot.order())).product();
        // Each step is tabled for the two halves of the digits.
        let low_digits = self.pivots.len() / 2;
        let low_size = usize::from(self.modulus.get()).pow(low_digits as u32);
        let halves = self.steps.iter().map(|(step, _)| step.split_at(low_digits));
        let tables: Vec<[Vec<u32>; 2]> =
            halves.map(|(low, high)| [low, high].map(|half| added(self.modulus, half))).collect();

        let mut of_sum = vec![UNSEEN; self.size() as usize];
        of_sum[0] = 0;
        let (mut counts, mut seen, mut lows) = (vec![1], 1, Vec::new());
        while seen < sums {
            let (distance, seen_before) = (counts.len() as u16 - 1, seen);
            for high in 0..of_sum.len() / low_size {
                lows.clear();
                lows.extend((0..low_size).filter(|low| of_sum[high * low_size + low] == distance));
                for [low_sums, high_sums] in tables.iter().filter(|_| !lows.is_empty()) {
                    let reached = &mut of_sum[high_sums[high] as usize * low_size..][..low_size];
                    for &low in &lows {
                        let entry = &mut reached[low_sums[low] as usize];
                        seen += u64::from(*entry == UNSEEN);
                        *entry = (*entry).min(distance + 1);
                    }
                }
            }
            counts.push(seen - seen_before);
            budget.report("counting distances", seen as f64 / sums as f64);
            if seen < sums && budget.is_over() {
                return None;
            }
        }
        Some(Distances { span: self, of_sum, counts })
    }
}

impl Distances {
    /// The places of the fewest vectors that add up to `sum`, which must lie in their span.
    pub fn shortest(&self, sum: &Digits) -> Vec<usize> {
        let modulus = self.span.modulus;
        let distance = |digits: &[u8]| {
            self.of_sum[digits
                .iter()
                .rev()
                .fold(0, |number, &digit| number * usize::from(modulus.get()) + usize::from(digit))]
        };
        let (mut rest, mut places) = (self.span.digits(sum), Vec::new());
        while let Some((nearer, place)) = self.span.steps.iter().find_map(|(step, place)| {
            let before: Vec<u8> =
                rest.iter().zip(step).map(|(&digit, &amount)| modulus.subtract(digit, amount)).collect();
            (distance(&before) < distance(&rest)).then_some((before, *place))
        }) {
            rest = nearer;
            places.push(place);
        }
        places
    }
}

/// For every number with as many digits as `step`, the number that adding `step` digit by digit gives.
fn added(modulus: Modulus, step: &[u8]) -> Vec<u32> {
    step.iter().fold(vec![0], |sums, &amount| {
        let digits =
            (0..modulus.get()).map(|digit| u32::from(modulus.add(digit, amount)) * sums.len() as u32);
        digits.flat_map(|digit| sums.iter().map(move |sum| digit + sum)).collect()
    })
}
