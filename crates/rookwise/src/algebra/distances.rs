//! Breadth-first search over the span of some vectors. The *distance* of a sum is the least number of vectors, with
//! repeats, that add up to it.
//!
//! A sum is determined by its entries at the pivot columns, so it is stored as a base-k number with one digit for
//! each pivot.

use super::howell::{self, Pivot};
use super::{Digits, Modulus};
use crate::budget::Budget;

const UNSEEN: u16 = u16::MAX;

/// A search that is prepared but not yet run, so that its cost can be checked first.
pub struct Span {
    modulus: Modulus,
    pivots: Vec<Pivot>,
    /// For each distinct vector, its entries at the pivot columns and its index in the original list.
    steps: Vec<(Vec<u8>, usize)>,
}

pub struct Distances {
    span: Span,
    of_sum: Vec<u16>,
    /// The number of sums at distance 0, 1, 2, …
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

    /// The number of entries in the table of distances.
    pub fn size(&self) -> u64 {
        u64::from(self.modulus.get()).saturating_pow(self.pivots.len() as u32)
    }

    /// Computes all distances, or returns `None` if the budget ends first. Takes O(k^p · (v + D)) time for p
    /// pivots, v distinct vectors and a greatest distance of D.
    pub fn search(self, budget: &Budget) -> Option<Distances> {
        let sums: u64 = self.pivots.iter().map(|pivot| u64::from(pivot.order())).product();
        // Adding a vector takes two table lookups, one for the low half of the digits and one for the high half.
        let low_digits = self.pivots.len() / 2;
        let low_size = usize::from(self.modulus.get()).pow(low_digits as u32);
        let halves = self.steps.iter().map(|(step, _)| step.split_at(low_digits));
        let tables: Vec<[Vec<u32>; 2]> =
            halves.map(|(low, high)| [low, high].map(|half| addition_table(self.modulus, half))).collect();

        let mut of_sum = vec![UNSEEN; self.size() as usize];
        of_sum[0] = 0;
        let (mut counts, mut seen, mut lows) = (vec![1], 1, Vec::new());
        let mut meter = budget.meter("counting distances");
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
                let work = low_size / 2 + lows.len() * tables.len();
                meter.allows(work as u64).then_some(())?;
            }
            counts.push(seen - seen_before);
        }
        Some(Distances { span: self, of_sum, counts })
    }
}

impl Distances {
    /// For each sum at the greatest distance, the indices of the fewest vectors that add up to it.
    pub fn farthest(&self) -> impl Iterator<Item = Vec<usize>> {
        let (states, greatest) = (usize::from(self.span.modulus.get()), self.counts.len() as u16 - 1);
        (0..self.of_sum.len()).filter(move |&number| self.of_sum[number] == greatest).map(move |number| {
            let places = 0..self.span.pivots.len() as u32;
            self.shortest(places.map(|place| (number / states.pow(place) % states) as u8).collect())
        })
    }

    fn shortest(&self, mut rest: Vec<u8>) -> Vec<usize> {
        let modulus = self.span.modulus;
        let distance = |digits: &[u8]| {
            self.of_sum[digits
                .iter()
                .rev()
                .fold(0, |number, &digit| number * usize::from(modulus.get()) + usize::from(digit))]
        };
        let mut places = Vec::new();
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

/// The addition table of `step`: maps each base-k number of that length to its digit-wise sum with `step`.
fn addition_table(modulus: Modulus, step: &[u8]) -> Vec<u32> {
    step.iter().fold(vec![0], |sums, &amount| {
        let digits =
            (0..modulus.get()).map(|digit| u32::from(modulus.add(digit, amount)) * sums.len() as u32);
        digits.flat_map(|digit| sums.iter().map(move |sum| digit + sum)).collect()
    })
}
