//! The fewest presses among the shifts of one solution: multiples of a step are added to whole lines, and
//! those of the rows and those of the columns each add up to zero.
//!
//! Once the columns are chosen, the rows choose almost independently. With two states and two odd sides
//! this is the Gale–Berlekamp game, which is NP-hard, so the columns are enumerated.

use super::lines::{Choice, Lines};
use super::local_search::local_search;
use super::scan::Scan;
use super::{choices, has_no_shifts};
use crate::algebra::lightest::Lightest;
use crate::algebra::{Digits, Matrix};
use crate::budget::Budget;
use crate::machine::sweep;

/// An enumeration of more than 2 to this many choices would take days.
const MOST_BITS: f64 = 48.0;
/// With at most 2 to this many, it is done at once.
const QUICK_BITS: f64 = 12.0;

pub fn lightest(presses: Matrix, lower_bound: u64, budget: &Budget) -> Lightest {
    let (modulus, size) = (presses.modulus(), presses.size);
    let bits = |count: usize, length: usize| (count - 1) as f64 * f64::from(choices(modulus, length)).log2();
    let (row_bits, column_bits) = (bits(size.rows, size.columns), bits(size.columns, size.rows));
    if has_no_shifts(size, modulus) {
        return Lightest::only(presses.digits);
    } else if size.rows == 1 || size.columns == 1 {
        // All buttons of a single line do the same.
        let mut member = Digits::zeros(modulus, size.cells());
        member.add_at(0, modulus.reduce(presses.digits.weight()));
        return Lightest::only(member);
    } else if row_bits < column_bits {
        let turned = lightest(presses.transposed(), lower_bound, budget);
        return Lightest {
            member: Matrix::new(size.transposed(), turned.member).transposed().digits,
            ..turned
        };
    }

    let rows = Lines::new(presses.rows(), modulus, choices(modulus, size.columns), true, budget);
    let column_choices = choices(modulus, size.rows);
    let mut best = rows.choice(Digits::zeros(modulus, size.columns));
    let mut bound = lower_bound;
    if best.weight <= bound || column_bits <= QUICK_BITS && rows.enumerate(column_choices, &mut best, budget)
    {
        bound = best.weight;
    } else {
        let columns = Lines::new(presses.transposed().rows(), modulus, column_choices, true, budget);
        local_search(&rows, &columns, &mut best, 1 + (1 << 20) / size.cells() as u64, bound, budget);
        bound = bound.max(strip_bound(&rows, column_choices, &budget.portion(0.2)));
        if bound < best.weight
            && column_bits <= MOST_BITS
            && rows.enumerate(column_choices, &mut best, budget)
        {
            bound = best.weight;
        }
        local_search(&rows, &columns, &mut best, u64::MAX, bound, budget);
    }
    let member = presses.shifted(&best.rows, &best.columns).digits;
    Lightest { member, weight: best.weight, bound }
}

impl Lines {
    /// Tries every shift of the columns, and says whether it got through them all.
    fn enumerate(&self, choices: u8, best: &mut Choice, budget: &Budget) -> bool {
        let (modulus, width, step) = (self.modulus, best.columns.len(), self.modulus.get() / choices);
        let scan = Scan::new(&self.lines).filter(|_| choices == 2 && self.choices == 2);
        let free_columns = if self.balanced || scan.is_some() { width - 1 } else { width };
        let columns_at = |index: u64| {
            let multiples = std::iter::successors(Some(index), |rest| Some(rest / u64::from(choices)));
            let mut columns = Digits::of(
                modulus,
                multiples.take(width).map(|rest| (rest % u64::from(choices)) as u8 * step),
            );
            let sum = if self.balanced { modulus.reduce(columns.weight()) } else { 0 };
            // The scan leaves the last column alone. Flipping all columns instead changes no weight that
            // it sees, since the rows can flip back.
            if scan.is_some() {
                columns.add_constant(sum)
            } else {
                columns.add_at(width - 1, modulus.negate(sum))
            }
            columns
        };
        let weigh = |index: u64| self.respond(&columns_at(index)).0;

        let count = if choices == 1 { 1 } else { u64::from(choices).pow(free_columns as u32) };
        let in_chunk = if scan.is_some() {
            1 << 20
        } else {
            1 + (1 << 18) / (self.lines.len() * self.choices * (width + self.choices + 32)) as u64
        };
        let found = sweep(count.div_ceil(in_chunk), budget, |chunk| {
            let indices = chunk * in_chunk..count.min((chunk + 1) * in_chunk);
            match &scan {
                Some(scan) => scan.lightest(indices, best.weight, weigh),
                None => indices.map(|index| (weigh(index), index)).min(),
            }
        });
        if let Some((_, index)) = found.least.filter(|(weight, _)| *weight < best.weight) {
            *best =
                std::cmp::min_by_key(self.choice(columns_at(index)), best.clone(), |choice| choice.weight);
        }
        (found.finished || count == 1) && !self.is_cut_short()
    }
}

/// Narrow strips of columns are solved exactly, each with rows of its own. That only adds freedom, so
/// their sum is a lower bound.
fn strip_bound(rows: &Lines, column_choices: u8, budget: &Budget) -> u64 {
    let (modulus, width) = (rows.modulus, rows.lines[0].len());
    let bits = match (modulus.is_two(), rows.lines.len()) {
        (true, ..=100) => 21,
        (true, ..=2000) => 15,
        _ => 7,
    };
    let strips =
        width.div_ceil((bits / (column_choices - 1).max(1).ilog2().saturating_add(1) as usize).max(1));
    let weights = (0..strips).take_while(|_| budget.allows("bounding")).map(|strip| {
        let columns = strip * width / strips..(strip + 1) * width / strips;
        let part = Lines::new(
            rows.lines.iter().map(|row| row.slice(columns.clone())),
            modulus,
            rows.choices as u8,
            false,
            budget,
        );
        let mut best = part.choice(Digits::zeros(modulus, columns.len()));
        if part.enumerate(column_choices, &mut best, budget) { best.weight } else { 0 }
    });
    weights.sum()
}
