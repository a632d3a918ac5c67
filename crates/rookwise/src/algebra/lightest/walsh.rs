//! Weighs every member of a binary coset with the Walsh–Hadamard transform.
//!
//! Count a 0 as +1 and a 1 as −1. Each place is then a Walsh function of the choice of rows, and their
//! sum, the balance, is greatest for the lightest member. The low bits of the choice are transformed in a
//! block that fits the cache, once for each value of the high bits.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, i16x16, i32x16, prelude::*};
use rustc_hash::FxHashMap;

use super::{Lightest, Part};
use crate::algebra::matrix::transpose_block;
use crate::budget::Budget;
use crate::machine::sweep;

/// Past this many rows the transform would take days.
const MOST_ROWS: usize = 50;
const MOST_TERMS: usize = 1 << 22;
const LANE_BITS: usize = 4;
/// One chunk of the search takes about 2 to this many choices.
const CHUNK_BITS: usize = 22;

/// The places that the same rows touch, taken together.
struct Terms {
    masks: Vec<u64>,
    /// The sum of their signs in the origin.
    signs: Vec<i32>,
    block_bits: usize,
}

pub fn search(part: &Part, best: &mut Lightest, budget: &Budget) {
    let Some(terms) = Terms::new(part, budget) else { return };
    let high_bits = part.basis.len() - terms.block_bits;
    let inner_bits = high_bits.min(CHUNK_BITS.saturating_sub(terms.block_bits));
    let fits_16_bits = terms.signs.iter().map(|sign| sign.abs()).sum::<i32>() <= i16::MAX.into();
    let found = sweep(1 << (high_bits - inner_bits), budget, |chunk| {
        let first = chunk << inner_bits;
        match (high_bits, fits_16_bits) {
            (0, _) => Some((Reverse(0), 0)),
            (_, true) => {
                dispatch!(Level::new(), simd => terms.best_block::<_, i16x16<_>>(simd, first, inner_bits))
            }
            (_, false) => {
                dispatch!(Level::new(), simd => terms.best_block::<_, i32x16<_>>(simd, first, inner_bits))
            }
        }
    });
    if let Some((_, high)) = found.least {
        let choice = high << terms.block_bits | terms.best_in_block(high);
        let mut member = part.origin.clone();
        part.basis
            .iter()
            .enumerate()
            .filter(|(row, _)| choice >> row & 1 == 1)
            .for_each(|(_, pivot)| member.add(&pivot.row));
        best.offer(&member, member.weight());
    }
    if found.finished {
        best.prove();
    }
}

fn sign(bits: u64) -> i32 {
    1 - 2 * (bits.count_ones() & 1) as i32
}

impl Terms {
    fn new(part: &Part, budget: &Budget) -> Option<Self> {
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
            if signs.len() > MOST_TERMS || word % 4096 == 4095 && !budget.allows("sorting the buttons") {
                return None;
            }
        }
        let (masks, signs): (Vec<u64>, Vec<i32>) = signs.into_iter().filter(|&(_, sign)| sign != 0).unzip();
        // A block is much larger than the terms that fill it, and takes whole passes of three bits.
        let block_bits = [13, 16, 19].into_iter().find(|bits| 1 << bits >= 4 * masks.len()).unwrap_or(22);
        Some(Self { masks, signs, block_bits: block_bits.min(part.basis.len()) })
    }

    /// The best low bits for these high bits, by the plain transform.
    fn best_in_block(&self, high: u64) -> u64 {
        let mut balances = vec![0; 1 << self.block_bits];
        for (&mask, &own) in self.masks.iter().zip(&self.signs) {
            balances[mask as usize & ((1 << self.block_bits) - 1)] +=
                own * sign(mask >> self.block_bits & high);
        }
        for bit in 0..self.block_bits {
            for pair in balances.chunks_exact_mut(2 << bit) {
                let (without, with) = pair.split_at_mut(1 << bit);
                without.iter_mut().zip(with).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        (0..).zip(balances).min_by_key(|&(_, balance)| Reverse(balance)).map_or(0, |(low, _)| low)
    }

    /// The greatest balance, and its high bits, among those that differ from `first` in the `inner_bits`.
    #[inline(always)]
    fn best_block<S, V>(&self, simd: S, first: u64, inner_bits: usize) -> Option<(Reverse<i32>, u64)>
    where
        S: Simd,
        V: SimdInt<S, Element: TryFrom<i32> + Into<i32> + Default + std::ops::MulAssign>,
    {
        let narrow = |value: i32| V::Element::try_from(value).unwrap_or_default();
        let of_terms = |value: &dyn Fn(u64, i32) -> i32| -> Vec<V::Element> {
            self.masks
                .iter()
                .zip(&self.signs)
                .map(|(&mask, &own)| narrow(value(mask >> self.block_bits, own)))
                .collect()
        };
        let mut signs = of_terms(&|mask, own| own * sign(mask & first));
        let flips: Vec<_> = (0..inner_bits).map(|bit| of_terms(&|mask, _| sign(mask >> bit & 1))).collect();
        let lows: Vec<u32> =
            self.masks.iter().map(|mask| (mask & ((1 << self.block_bits) - 1)) as u32).collect();
        // The lowest bits need no transform: their Walsh functions are written out across the lanes.
        let waves: [V; 1 << LANE_BITS] =
            std::array::from_fn(|mask| V::from_fn(simd, |lane| narrow(sign((mask & lane) as u64))));
        let zero = V::splat(simd, narrow(0));
        let mut block = vec![zero; 1 << (self.block_bits - LANE_BITS)];

        let (mut best, mut high) = (None, first);
        for step in 1..=1_u64 << inner_bits {
            for (&low, &own) in lows.iter().zip(&signs) {
                block[low as usize >> LANE_BITS] +=
                    waves[low as usize % (1 << LANE_BITS)] * V::splat(simd, own);
            }
            let greatest = transform(&mut block, zero);
            best = best.into_iter().chain([(Reverse(greatest.reduce_max().into()), high)]).min();
            // In Gray order the next block differs in one bit.
            if let Some(flips) = flips.get(step.trailing_zeros() as usize) {
                high ^= 1 << step.trailing_zeros();
                signs.iter_mut().zip(flips).for_each(|(own, &flip)| *own *= flip);
            }
        }
        best
    }
}

/// The greatest value of the block's transform in each lane. The block is left zero.
#[inline(always)]
fn transform<S: Simd, V: SimdInt<S>>(block: &mut [V], zero: V) -> V {
    let mut stride = 1;
    while 8 * stride < block.len() {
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
    let mut eighths = eighths(block);
    let mut greatest = zero;
    for place in 0..stride {
        let [a, b, c, d, e, f, g, h] = two_passes(&eighths, place);
        // Only the greater of a sum and a difference matters.
        let here = (a + e.abs()).max(b + f.abs()).max((c + g.abs()).max(d + h.abs()));
        greatest = if place == 0 { here } else { greatest.max(here) };
        for eighth in &mut eighths {
            eighth[place] = zero;
        }
    }
    greatest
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
