//! Weighs many flips of the columns of a two-state board at once.
//!
//! A row's balance is its unpressed cells less its pressed ones, and the row takes whichever side makes
//! that positive. The balance is a part from the first columns, tabled for all of their flips, plus a part
//! from the others. So a vector of choices costs an addition and an absolute value for each row.

use std::ops::Range;

use fearless_simd::{Level, dispatch, i16x16, prelude::*};

use crate::algebra::Digits;

/// The totals must stay in registers, and those of WebAssembly are half as wide.
const LOW_BITS: usize = if cfg!(target_arch = "wasm32") { 6 } else { 7 };
const LANES: usize = 16;
const VECTORS: usize = (1 << LOW_BITS) / LANES;

pub struct Scan {
    /// For each row, the balance of its first columns under each flip of them.
    low_balances: Vec<[[i16; LANES]; VECTORS]>,
    /// For each row, its other columns.
    high_cells: Vec<u64>,
    width: usize,
}

#[inline(always)]
fn balance(cells: u64, count: usize) -> i16 {
    count as i16 - 2 * cells.count_ones() as i16
}

impl Scan {
    /// A scan, if the board has two states, enough columns, and balances that fit 16 bits.
    pub fn new(rows: &[Digits]) -> Option<Self> {
        let width = rows[0].len();
        let fits = rows[0].modulus().is_two()
            && (LOW_BITS + 1..=64).contains(&width)
            && rows.len() * width <= i16::MAX as usize;
        let table = |row: &Digits| {
            let low = row.word_at(0, LOW_BITS);
            std::array::from_fn(|vector| {
                std::array::from_fn(|lane| balance(low ^ (vector * LANES + lane) as u64, LOW_BITS))
            })
        };
        fits.then(|| Self {
            low_balances: rows.iter().map(table).collect(),
            high_cells: rows.iter().map(|row| row.word_at(LOW_BITS, 64)).collect(),
            width,
        })
    }

    /// The least weight below `limit` among `flips`, with its flip. The scan ignores that the rows must
    /// keep their parity, so each flip that might win is handed to `weigh`.
    pub fn lightest(&self, flips: Range<u64>, limit: u64, weigh: impl Fn(u64) -> u64) -> Option<(u64, u64)> {
        dispatch!(Level::new(), simd => self.lightest_with(simd, flips, limit, &weigh))
    }

    #[inline(always)]
    fn lightest_with<S: Simd>(
        &self,
        simd: S,
        flips: Range<u64>,
        mut limit: u64,
        weigh: &impl Fn(u64) -> u64,
    ) -> Option<(u64, u64)> {
        let cells = (self.high_cells.len() * self.width) as i64;
        let weight = |balance: i16| (cells - i64::from(balance)) as u64 / 2;
        let mut best = None;
        for high in flips.start >> LOW_BITS..flips.end >> LOW_BITS {
            let mut totals = [i16x16::splat(simd, 0); VECTORS];
            for (low_balances, cells) in self.low_balances.iter().zip(&self.high_cells) {
                let high_balance = i16x16::splat(simd, balance(cells ^ high, self.width - LOW_BITS));
                for (total, low_balances) in totals.iter_mut().zip(low_balances) {
                    *total += (i16x16::from_slice(simd, low_balances) + high_balance).abs();
                }
            }
            let mut greatest = totals[0];
            for &total in &totals {
                greatest = greatest.max(total);
            }
            if weight(greatest.reduce_max()) >= limit {
                continue;
            }
            for (flip, &total) in
                (high << LOW_BITS..).zip(totals.map(|total| total.to_array()).as_flattened())
            {
                if let Some(weight) =
                    (weight(total) < limit).then(|| weigh(flip)).filter(|&weight| weight < limit)
                {
                    (best, limit) = (Some((weight, flip)), weight);
                }
            }
        }
        best
    }
}
