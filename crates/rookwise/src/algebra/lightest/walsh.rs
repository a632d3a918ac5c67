//! Computes the weight of every member of a binary coset with the Walsh–Hadamard transform.
//!
//! A member is identified by its *choice*: the bit mask of the basis rows that are added to the origin. Count a 0
//! as +1 and a 1 as −1. Each place is then a Walsh function of the choice, and the sum over all places, the
//! *correlation*, is greatest for the lightest member. The low bits of the choice are transformed in a block that
//! fits the cache, once for each value of the high bits.

use std::sync::Mutex;

use fearless_simd::{Level, dispatch, i16x16, i32x16, prelude::*};
use rustc_hash::FxHashMap;

use super::{Lightest, Part};
use crate::algebra::matrix::transpose_block;
use crate::algebra::ones;
use crate::budget::Budget;
use crate::machine::sweep;

/// Past this many rows the transform would take days.
const MOST_ROWS: usize = 50;
const MOST_TERMS: usize = 1 << 22;
const LANE_BITS: usize = 4;
/// This many vectors are filled and transformed together, while they are in the fastest cache.
const TILE_LENGTH: usize = 512;
/// One chunk of the search covers about 2^`CHUNK_BITS` choices.
const CHUNK_BITS: usize = 22;

/// The correlation as a sum of Walsh functions. Places where the same rows are nonzero merge into one term.
pub struct Terms {
    /// For each term, the bit mask of the rows that are nonzero at its places.
    masks: Vec<u64>,
    /// For each term, its coefficient: the sum of the origin's signs (±1) at its places.
    signs: Vec<i32>,
    rows: usize,
    block_bits: usize,
    /// Twice the mean weight. For every member, this equals its correlation plus twice its weight.
    twice_mean: i64,
}

/// A member's weight, and the bit mask of the rows that are added to the origin to form it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub weight: i64,
    pub choice: u64,
}

/// Members that weigh less than `cutoff`, the lightest first.
pub struct Listing {
    pub entries: Vec<Entry>,
    pub cutoff: i64,
    /// Whether `entries` holds every member below the cutoff. False if the transform stopped early.
    pub is_complete: bool,
}

/// Finds the lightest member and proves it, if there is time. Takes O(n + d · 2^d) time for d rows and n places.
pub fn search(part: &Part, best: &mut Lightest, budget: &Budget) {
    let Some(terms) = Terms::new(part, budget) else { return };
    let found = sweep(terms.chunks(), terms.chunk_work(), budget, |chunk| {
        let mut lightest = None;
        terms.visit(chunk, best.weight as i64, &mut |entry| lightest.insert(entry).weight);
        lightest
    });
    if let Some(entry) = found.least {
        best.offer(&part.member(entry.choice), entry.weight as u64);
    }
    if found.finished {
        best.prove();
    }
}

impl Listing {
    /// Lowers the cutoff until at most `most` entries are left.
    fn trim(&mut self, most: usize) {
        if self.entries.len() > most {
            self.cutoff = self.cutoff.min(self.entries.select_nth_unstable(most).1.weight);
        }
        self.entries.retain(|entry| entry.weight < self.cutoff);
    }
}

fn sign(bits: u64) -> i32 {
    1 - 2 * (bits.count_ones() & 1) as i32
}

impl Terms {
    pub fn new(part: &Part, budget: &Budget) -> Option<Self> {
        if part.basis.len() > MOST_ROWS {
            return None;
        }
        let mut signs: FxHashMap<u64, i32> = FxHashMap::default();
        for (word, origin) in part.origin.words().iter().enumerate() {
            let mut masks = [0; 64];
            masks.iter_mut().zip(&part.basis).for_each(|(mask, pivot)| *mask = pivot.row.words()[word]);
            transpose_block(&mut masks);
            for (bit, &mask) in masks.iter().enumerate().filter(|(_, mask)| **mask != 0) {
                *signs.entry(mask).or_default() += sign(origin >> bit & 1);
            }
            if signs.len() > MOST_TERMS || !budget.allows(1000, "sorting the buttons") {
                return None;
            }
        }
        let mut terms: Vec<(u64, i32)> = signs.into_iter().filter(|&(_, sign)| sign != 0).collect();
        // Make the block much larger than the number of terms, so that filling it is cheap next to transforming it.
        // The sizes allow whole passes of three bits each.
        let rows = part.basis.len();
        let is_enough = |bits: &usize| 1 << bits >= 16 * terms.len().max(512) || bits + 3 > rows;
        let block_bits = [7, 10, 13, 16, 19].into_iter().find(is_enough).unwrap_or(22);
        terms.sort_unstable_by_key(|(mask, _)| mask & ((1 << block_bits) - 1));
        let (masks, signs): (Vec<u64>, Vec<i32>) = terms.into_iter().unzip();
        let twice_mean = 2 * part.origin.weight() as i64 + i64::from(signs.iter().sum::<i32>());
        Some(Self { masks, signs, rows, block_bits, twice_mean })
    }

    /// The weight that lies this many standard deviations below the mean.
    pub fn below_mean(&self, deviations: f64) -> i64 {
        let squares: i64 = self.signs.iter().map(|&sign| i64::from(sign).pow(2)).sum();
        (self.twice_mean - (deviations * (squares as f64).sqrt()) as i64) / 2
    }

    /// Lists the members that weigh less than `cutoff`. The cutoff is lowered if there are more than `most`.
    pub fn list(&self, cutoff: i64, most: usize, budget: &Budget) -> Listing {
        let shared = Mutex::new(Listing { entries: Vec::new(), cutoff, is_complete: false });
        let lock = || shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let swept = sweep::<()>(self.chunks(), self.chunk_work(), budget, |chunk| {
            let (cutoff, mut entries) = (lock().cutoff, Vec::new());
            let flush = |entries: &mut Vec<Entry>| {
                let mut listing = lock();
                listing.entries.append(entries);
                if listing.entries.len() > most + most / 2 {
                    listing.trim(most);
                }
            };
            self.visit(chunk, cutoff, &mut |entry| {
                entries.push(entry);
                if entries.len() >= 1 << 16 {
                    flush(&mut entries);
                }
                cutoff
            });
            flush(&mut entries);
            None
        });
        let mut listing = shared.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        listing.trim(most);
        listing.entries.sort_unstable();
        Listing { is_complete: swept.finished, ..listing }
    }

    /// How many of the high bits vary within a chunk.
    fn inner_bits(&self) -> usize {
        self.rows.min(CHUNK_BITS).saturating_sub(self.block_bits)
    }

    fn chunk_work(&self) -> u64 {
        ((1 << self.block_bits) / 8 + self.masks.len() as u64) << self.inner_bits()
    }

    fn chunks(&self) -> u64 {
        1 << self.rows.saturating_sub(self.block_bits + self.inner_bits())
    }

    /// Calls `report` with each member of a chunk that weighs less than `cutoff`. `report` returns the new cutoff.
    fn visit(&self, chunk: u64, cutoff: i64, report: &mut dyn FnMut(Entry) -> i64) {
        if self.signs.iter().map(|sign| sign.abs()).sum::<i32>() <= i16::MAX.into() {
            dispatch!(Level::new(), simd => self.visit_with::<_, i16x16<_>>(simd, chunk, cutoff, report))
        } else {
            dispatch!(Level::new(), simd => self.visit_with::<_, i32x16<_>>(simd, chunk, cutoff, report))
        }
    }

    #[inline(always)]
    fn visit_with<S, V>(&self, simd: S, chunk: u64, mut cutoff: i64, report: &mut dyn FnMut(Entry) -> i64)
    where
        S: Simd,
        V: SimdInt<S, Element: TryFrom<i32> + Into<i32> + Default + std::ops::MulAssign>,
    {
        let (inner_bits, first) = (self.inner_bits(), chunk << self.inner_bits());
        let max_correlation = i64::from(self.signs.iter().map(|sign| sign.abs()).sum::<i32>());
        let narrow = |value: i32| V::Element::try_from(value).unwrap_or_default();
        let of_terms = |value: &dyn Fn(u64, i32) -> i32| -> Vec<V::Element> {
            self.masks
                .iter()
                .zip(&self.signs)
                .map(|(&mask, &coefficient)| narrow(value(mask >> self.block_bits, coefficient)))
                .collect()
        };
        let mut signs = of_terms(&|mask, coefficient| coefficient * sign(mask & first));
        let flips: Vec<_> = (0..inner_bits).map(|bit| of_terms(&|mask, _| sign(mask >> bit & 1))).collect();
        let low_masks: Vec<u32> =
            self.masks.iter().map(|mask| (mask & ((1 << self.block_bits) - 1)) as u32).collect();
        // The lowest bits need no transform: their Walsh functions are written out across the lanes.
        let lane_functions: [V; 1 << LANE_BITS] =
            std::array::from_fn(|mask| V::from_fn(simd, |lane| narrow(sign((mask & lane) as u64))));
        let zero = V::splat(simd, narrow(0));
        let mut block = vec![zero; 1 << (self.block_bits - LANE_BITS)];

        let (tile_length, last_stride) = (block.len().min(TILE_LENGTH), block.len() / 8);
        let tile_ends: Vec<usize> = (0..=block.len() / tile_length)
            .map(|tile| low_masks.partition_point(|&low| low as usize >> LANE_BITS < tile * tile_length))
            .collect();
        let (mut high, mut hits) = (first, Vec::new());
        for step in 1..=1_u64 << inner_bits {
            for (tile, ends) in block.chunks_exact_mut(tile_length).zip(tile_ends.windows(2)) {
                tile.fill(zero);
                for (&low, &coefficient) in low_masks[ends[0]..ends[1]].iter().zip(&signs[ends[0]..ends[1]]) {
                    tile[(low as usize >> LANE_BITS) & (tile.len() - 1)] +=
                        lane_functions[low as usize % (1 << LANE_BITS)] * V::splat(simd, coefficient);
                }
                passes(tile, 1, tile_length.min(last_stride));
            }
            passes(&mut block, tile_length, last_stride);
            let threshold =
                (self.twice_mean - 2 * cutoff).clamp(-max_correlation - 1, max_correlation) as i32;
            let threshold = V::splat(simd, narrow(threshold));
            last_pass(&mut block, threshold, &mut hits);
            for (place, eighths) in &hits {
                let mut above = [0; 8];
                for (lanes, correlations) in above.iter_mut().zip(eighths) {
                    *lanes = correlations.simd_gt(threshold).to_bitmask();
                }
                for (eighth, lanes) in above.into_iter().enumerate() {
                    for lane in ones(lanes) {
                        let weight =
                            (self.twice_mean - i64::from(eighths[eighth].as_slice()[lane].into())) / 2;
                        let low = (eighth * block.len() / 8 + place) << LANE_BITS | lane;
                        let choice = high << self.block_bits | low as u64;
                        // If the part has few rows, even the smallest block includes choices of rows that do not
                        // exist.
                        if weight < cutoff && choice >> self.rows == 0 {
                            cutoff = report(Entry { weight, choice });
                        }
                    }
                }
            }
            hits.clear();
            // In Gray code order, the next block differs in one high bit, so one multiplication updates each sign.
            if let Some(flips) = flips.get(step.trailing_zeros() as usize) {
                high ^= 1 << step.trailing_zeros();
                signs.iter_mut().zip(flips).for_each(|(coefficient, &flip)| *coefficient *= flip);
            }
        }
    }
}

/// Runs radix-8 butterfly passes (three bits each), with strides from `stride` up to but excluding `end`.
#[inline(always)]
fn passes<S: Simd, V: SimdInt<S>>(block: &mut [V], mut stride: usize, end: usize) {
    while stride < end {
        for group in block.chunks_exact_mut(8 * stride) {
            let mut eighths = eighths(group);
            for place in 0..stride {
                let [a, b, c, d, e, f, g, h] = two_passes(&eighths, place);
                let done = [a + e, b + f, c + g, d + h, a - e, b - f, c - g, d - h];
                for (eighth, value) in eighths.iter_mut().zip(done) {
                    eighth[place] = value;
                }
            }
        }
        stride *= 8;
    }
}

/// The last radix-8 pass. If any of a butterfly's eight outputs exceeds `threshold`, adds the butterfly's index and
/// its outputs to `hits`.
#[inline(always)]
fn last_pass<S: Simd, V: SimdInt<S>>(block: &mut [V], threshold: V, hits: &mut Vec<(usize, [V; 8])>) {
    let stride = block.len() / 8;
    let eighths = eighths(block);
    for place in 0..stride {
        let [a, b, c, d, e, f, g, h] = two_passes(&eighths, place);
        // max(a + e, a − e) is a + |e|, so the outputs need not be computed unless one is a hit.
        let greatest = (a + e.abs()).max(b + f.abs()).max((c + g.abs()).max(d + h.abs()));
        if greatest.simd_gt(threshold).any_true() {
            hits.push((place, [a + e, b + f, c + g, d + h, a - e, b - f, c - g, d - h]));
        }
    }
}

#[inline(always)]
fn eighths<V>(mut values: &mut [V]) -> [&mut [V]; 8] {
    let length = values.len() / 8;
    std::array::from_fn(
        #[inline(always)]
        |_| values.split_off_mut(..length).unwrap_or_default(),
    )
}

#[inline(always)]
fn two_passes<S: Simd, V: SimdInt<S>>(eighths: &[&mut [V]; 8], place: usize) -> [V; 8] {
    let [a, b, c, d, e, f, g, h] = std::array::from_fn(
        #[inline(always)]
        |eighth| eighths[eighth][place],
    );
    let [a, b, c, d, e, f, g, h] = [a + b, a - b, c + d, c - d, e + f, e - f, g + h, g - h];
    [a + c, b + d, a - c, b - d, e + g, f + h, e - g, f - h]
}
