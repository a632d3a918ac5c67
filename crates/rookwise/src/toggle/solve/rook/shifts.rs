//! The fewest presses among the shifts of one solution: multiples of a step are added to whole lines, and
//! those of the rows and those of the columns each add up to zero.
//!
//! Once the columns are chosen, the rows choose almost independently. With two states and two odd sides
//! this is the Gale–Berlekamp game, which is NP-hard, so the columns are enumerated.

use super::scan::Scan;
use super::{choices, has_no_shifts};
use crate::algebra::lightest::Lightest;
use crate::algebra::{Digits, Matrix, Modulus};
use crate::budget::Budget;
use crate::machine::sweep;
use crate::random::Random;

/// An enumeration of more than 2 to this many choices would take days.
const MOST_BITS: f64 = 48.0;
/// With at most 2 to this many, it is done at once.
const QUICK_BITS: f64 = 12.0;

const SLOW_RESPONSE: usize = 1 << 20;

/// The rows, or the columns.
struct Lines {
    lines: Vec<Digits>,
    choices: usize,
    step: u8,
    modulus: Modulus,
    /// Whether their shifts must add up to zero.
    balanced: bool,
    budget: Budget,
}

/// The weight under the best shifts of the rows, for these shifts of the columns.
#[derive(Clone)]
struct Choice {
    weight: u64,
    rows: Digits,
    columns: Digits,
}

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
    fn new(
        lines: impl Iterator<Item = Digits>,
        modulus: Modulus,
        choices: u8,
        balanced: bool,
        budget: &Budget,
    ) -> Self {
        Self {
            lines: lines.collect(),
            choices: choices.into(),
            step: modulus.get() / choices,
            modulus,
            balanced,
            budget: budget.clone(),
        }
    }

    /// Whether a response takes long enough to ask the budget, and that has ended.
    fn is_cut_short(&self) -> bool {
        self.lines.len() * self.choices.pow(2) > SLOW_RESPONSE && self.budget.is_over()
    }

    /// The least weight, and the shifts of these lines that give it, when the others are shifted by `crossing`.
    fn respond(&self, crossing: &Digits) -> (u64, Digits) {
        let choices = self.choices;
        // The least weight so far for each sum of the multiples, and the last multiple that gives it.
        let (mut least, mut next) = (vec![u64::MAX / 2; choices], vec![0; choices]);
        least[0] = 0;
        let mut multiples = vec![0_u8; self.lines.len() * choices];
        for (line, multiples) in self.lines.iter().zip(multiples.chunks_exact_mut(choices)) {
            if choices > 8 && self.is_cut_short() {
                let unshifted = self.lines.iter().map(|line| line.weight_of_sum(crossing, 0)).sum();
                return (unshifted, Digits::zeros(self.modulus, self.lines.len()));
            }
            next.fill(u64::MAX / 2);
            for multiple in 0..choices {
                let weight = line.weight_of_sum(crossing, multiple as u8 * self.step);
                for (sum, before) in (multiple..choices).chain(0..multiple).zip(&least) {
                    if before + weight < next[sum] {
                        (next[sum], multiples[sum]) = (before + weight, multiple as u8);
                    }
                }
            }
            std::mem::swap(&mut least, &mut next);
        }
        let mut sum = (0..if self.balanced { 1 } else { choices }).min_by_key(|&sum| least[sum]).unwrap_or(0);
        let (weight, mut shifts) = (least[sum], Digits::zeros(self.modulus, self.lines.len()));
        for (line, multiples) in multiples.chunks_exact(choices).enumerate().rev() {
            let multiple = usize::from(multiples[sum]);
            shifts.add_at(line, multiples[sum] * self.step);
            sum = if sum >= multiple { sum - multiple } else { sum + choices - multiple };
        }
        (weight, shifts)
    }

    fn choice(&self, columns: Digits) -> Choice {
        let (weight, rows) = self.respond(&columns);
        Choice { weight, rows, columns }
    }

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

/// Local search: rows and columns answer each other until neither gains, and then some columns are kicked.
fn local_search(rows: &Lines, columns: &Lines, best: &mut Choice, rounds: u64, enough: u64, budget: &Budget) {
    let (modulus, width) = (rows.modulus, columns.lines.len());
    let (mut random, mut current) = (Random::new(rounds), best.clone());
    let mut kicked = current.columns.clone();
    for _ in 0..rounds {
        if best.weight <= enough {
            return;
        }
        let mut reached = rows.choice(kicked);
        while !budget.is_over() {
            let next = rows.choice(columns.respond(&reached.rows).1);
            if next.weight >= reached.weight {
                break;
            }
            reached = next;
        }
        if reached.weight < best.weight {
            *best = reached.clone();
        }
        // A slightly worse choice is followed too, or the search would stay in one valley.
        if reached.weight <= current.weight + random.below(4 * usize::from(columns.step)) as u64 {
            current = reached;
        }
        if !budget.allows("local search") {
            return;
        }
        kicked = current.columns.clone();
        for _ in 0..random.between(1, 1 + width / 6) {
            let amount = modulus
                .reduce((random.between(1, columns.choices.max(2) - 1) * usize::from(columns.step)) as u64);
            kicked.add_at(random.below(width), amount);
            kicked.add_at(random.below(width), modulus.negate(amount));
        }
    }
}
