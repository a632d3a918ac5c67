//! The backward pass: for each layer, a dense table of lower bounds on the cost of the layers from there on.
//!
//! A table is indexed by what some active checks still need, as the digits of a mixed-radix number. The checks that
//! start earliest are the lowest digits. When a table would be too large they are left out, since they would take up
//! room for the longest. That layout also keeps the entries that one vector needs side by side.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::System;
use super::checks::{Check, Checks};
use crate::budget::Budget;
use crate::machine::for_each;

const LANES: usize = 16;
/// The part of a source index that stands for "this value breaks a check". No table is this large, and the sum of
/// one for each prime of the modulus cannot overflow.
const NO_SOURCE: u32 = 1 << 29;
/// A table with fewer entries is filled by one thread.
const PARALLEL_ENTRIES: usize = 1 << 17;
/// The entries of one piece of parallel work, at least.
const CHUNK_ENTRIES: usize = 1 << 15;

pub struct Table {
    /// The index of the check of each digit, the lowest first.
    pub digits: Vec<usize>,
    /// The bound of a state is `ceiling` minus its saving. A byte can hold a saving because a bound that is too far
    /// above the least one is cut down to the ceiling. `LANES` bytes of padding follow the last entry.
    savings: Vec<u8>,
    ceiling: u64,
    greatest_saving: u8,
}

/// The table before each layer, and one after the last.
pub struct Tables(pub Vec<Table>);

impl Table {
    #[inline(always)]
    pub fn bound(&self, index: usize) -> u64 {
        self.ceiling - u64::from(self.savings[index])
    }
}

impl Tables {
    /// Tables of at most `most_entries` each. `None` if the budget ends first.
    pub fn new(system: &System, checks: &Checks, most_entries: usize, budget: &Budget) -> Option<Self> {
        let mut by_end: Vec<usize> = (0..checks.all.len()).collect();
        by_end.sort_by_key(|&check| checks.all[check].last());
        let last =
            Table { digits: Vec::new(), savings: vec![255; 1 + LANES], ceiling: 255, greatest_saving: 255 };
        let mut tables = vec![last];
        for layer in (0..checks.layers()).rev() {
            let later = tables.last()?;
            let ending = by_end.split_off(by_end.partition_point(|&check| checks.all[check].last() < layer));
            let costs = &system.unknowns[checks.order[layer]].costs;
            let table = Step { checks: &checks.all, layer, costs }.table(later, &ending, most_entries);
            let work = 2000 + table.savings.len() * (3 + costs.len()) / 6;
            budget.allows(work as u64, "bounding the remaining buttons").then_some(())?;
            tables.push(table);
        }
        tables.reverse();
        Some(Self(tables))
    }
}

/// The step from the table after a layer to the table before it.
struct Step<'a> {
    checks: &'a [Check],
    layer: usize,
    costs: &'a [u8],
}

impl Step<'_> {
    fn radix(&self, check: usize) -> usize {
        self.checks[check].modulus.get().into()
    }

    fn size(&self, digits: &[usize]) -> usize {
        digits.iter().map(|&check| self.radix(check)).product()
    }

    /// How many of `digits` make at most `most` entries.
    fn fitting<'d>(&self, digits: impl Iterator<Item = &'d usize>, most: usize) -> usize {
        let sizes = digits.scan(1_usize, |size, &check| {
            *size = size.saturating_mul(self.radix(check));
            Some(*size)
        });
        sizes.take_while(|&size| size <= most).count()
    }

    fn table(&self, later: &Table, ending: &[usize], most_entries: usize) -> Table {
        let mut digits = [&later.digits, ending].concat();
        digits.sort_unstable();
        let starting =
            digits.split_off(digits.partition_point(|&check| self.checks[check].first < self.layer));
        let left_out: Vec<usize> =
            digits.drain(..digits.len() - self.fitting(digits.iter().rev(), most_entries)).collect();
        let (dropped, kept) =
            later.digits.split_at(later.digits.partition_point(|check| left_out.contains(check)));
        let merged = (!dropped.is_empty()).then(|| greatest_of_each(&later.savings, self.size(dropped)));
        let source = merged.as_ref().unwrap_or(&later.savings);

        // The lowest digits fill one vector. The others are split in two, so that both lists of sources stay short.
        let (low, rest) = digits.split_at(self.fitting(digits.iter(), LANES));
        let (middle, high) = rest.split_at(self.fitting(rest.iter(), self.size(rest).isqrt().max(64)));
        let fixed = (0..self.costs.len()).map(|value| {
            let parts =
                starting.iter().map(|&check| self.part(check, self.checks[check].target, value, kept));
            parts.sum::<u32>().min(NO_SOURCE)
        });
        let zeros = vec![0; self.costs.len()];
        let high_sources = self.sources(high, fixed.collect(), kept);
        let lift = 255 - later.greatest_saving;
        let kernel = Kernel {
            source,
            lift,
            lanes: self.lanes(&self.sources(low, zeros.clone(), kept)),
            width: self.size(low),
            middle_sources: self.sources(middle, zeros, kept),
        };

        let (size, run) = (self.size(&digits), self.size(low) * self.size(middle));
        let mut savings = vec![0; size + LANES];
        let runs = CHUNK_ENTRIES.div_ceil(run);
        let chunks = savings[..size].chunks_mut(runs * run).zip(high_sources.chunks(runs * self.costs.len()));
        let mut chunks: Vec<_> = chunks.map(|(entries, sources)| (entries, sources, 0)).collect();
        for_each(&mut chunks, size >= PARALLEL_ENTRIES, |(entries, sources, greatest)| {
            *greatest = dispatch!(Level::new(), simd => kernel.fill(simd, entries, sources));
        });
        let greatest_saving = chunks.iter().map(|chunk| chunk.2).max().unwrap_or(0);
        Table { digits, savings, ceiling: later.ceiling + u64::from(lift), greatest_saving }
    }

    /// What one check adds to the index in the source table, whose digits are `kept`.
    fn part(&self, check: usize, need: u8, value: usize, kept: &[usize]) -> u32 {
        let rest = self.checks[check].after(need, self.layer, value as u8);
        match kept.binary_search(&check) {
            Ok(place) => u32::from(rest) * self.size(&kept[..place]) as u32,
            Err(_) if rest == 0 => 0,
            Err(_) => NO_SOURCE,
        }
    }

    /// For each number that `digits` can form, and then each value of the unknown, the part of the source index.
    fn sources(&self, digits: &[usize], first: Vec<u32>, kept: &[usize]) -> Vec<u32> {
        digits.iter().fold(first, |lower, &check| {
            let mut sources = Vec::with_capacity(lower.len() * self.radix(check));
            for need in 0..self.radix(check) as u8 {
                let parts: Vec<u32> =
                    (0..self.costs.len()).map(|value| self.part(check, need, value, kept)).collect();
                sources.extend(
                    lower.iter().zip(parts.iter().cycle()).map(|(sum, part)| (sum + part).min(NO_SOURCE)),
                );
            }
            sources
        })
    }

    /// For each value, the shuffle of a source vector and the cost in each lane. A lane without a source costs all.
    fn lanes(&self, sources: &[u32]) -> Vec<[[u8; LANES]; 2]> {
        let of_value = |(value, &cost): (usize, &u8)| {
            let source =
                |lane: usize| sources.get(lane * self.costs.len() + value).filter(|&&index| index < 16);
            [
                std::array::from_fn(|lane| source(lane).map_or(0, |&index| index as u8)),
                std::array::from_fn(|lane| source(lane).map_or(255, |_| cost)),
            ]
        };
        self.costs.iter().enumerate().map(of_value).collect()
    }
}

/// Leaves out the lowest digits of a table, which form groups of `size` entries.
fn greatest_of_each(savings: &[u8], size: usize) -> Vec<u8> {
    #[inline(always)]
    fn merge(savings: &[u8], size: usize) -> Vec<u8> {
        let groups = savings[..savings.len() - LANES].chunks_exact(size);
        let mut merged = Vec::with_capacity(groups.len() + LANES);
        merged.extend(groups.map(|group| group.iter().fold(0, |greatest, &saving| saving.max(greatest))));
        merged.extend([0; LANES]);
        merged
    }
    // With a constant size the loop becomes vector code.
    crate::machine::vectorized(
        #[inline(always)]
        || match size {
            2 => merge(savings, 2),
            3 => merge(savings, 3),
            4 => merge(savings, 4),
            _ => merge(savings, size),
        },
    )
}

/// The inner loop of a step.
struct Kernel<'a> {
    source: &'a [u8],
    /// Added to each saving of the source, so that the greatest is 255 again.
    lift: u8,
    lanes: Vec<[[u8; LANES]; 2]>,
    /// How many lanes are entries.
    width: usize,
    middle_sources: Vec<u32>,
}

impl Kernel<'_> {
    /// Fills the entries that belong to some numbers of the high digits, and returns the greatest.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, entries: &mut [u8], high_sources: &[u32]) -> u8 {
        let (zero, lift) = (u8x16::splat(simd, 0), u8x16::splat(simd, self.lift));
        let (mut greatest, mut start) = (zero, 0);
        for high in high_sources.chunks_exact(self.lanes.len()) {
            for middle in self.middle_sources.chunks_exact(self.lanes.len()) {
                let mut best = zero;
                for ((high, middle), [shuffle, costs]) in high.iter().zip(middle).zip(&self.lanes) {
                    let index = (high + middle) as usize;
                    if let Some(source) = self.source.get(index..index + LANES) {
                        let savings =
                            u8x16::from_slice(simd, source).swizzle_dyn(u8x16::from_slice(simd, shuffle));
                        best = best.max((savings + lift).saturating_sub(u8x16::from_slice(simd, costs)));
                    }
                }
                greatest = greatest.max(best);
                // The spare lanes spill into the next entries, which are written later.
                match entries.get_mut(start..start + LANES) {
                    Some(room) => best.store_slice(room),
                    None => {
                        entries[start..start + self.width].copy_from_slice(&best.as_slice()[..self.width])
                    }
                }
                start += self.width;
            }
        }
        greatest.as_slice().iter().copied().max().unwrap_or(0)
    }
}
