//! The fewest presses among the shifts of one solution: multiples of a step are added to whole lines, and
//! those of the rows and those of the columns each add up to zero.
//!
//! Once the columns are chosen, the rows choose almost independently. With two states and two odd sides
//! this is the Gale–Berlekamp game, which is NP-hard, so the columns are searched.

use super::lines::{Choice, Lines};
use super::local_search::LocalSearch;
use super::tree::{Query, Tree};
use super::{choices, shift_bits};
use crate::algebra::{Digits, Matrix};
use crate::budget::Budget;

/// The approximate factor by which the work grows from one weight limit to the next.
const GROWTH: u64 = 4;

/// The best shift so far, and a lower bound. The agenda chooses among the searches.
pub struct Shifts {
    /// Transposed if that leaves fewer ways to shift the columns.
    presses: Matrix,
    is_transposed: bool,
    rows: Lines,
    column_choices: u8,
    local: Option<LocalSearch>,
    best: Choice,
    bound: u64,
    budget: Budget,
}

impl Shifts {
    /// The board has two rows and two columns at least, and no shift weighs less than `bound`.
    pub fn new(presses: Matrix, bound: u64, budget: Budget) -> Self {
        let (modulus, [row_bits, column_bits]) =
            (presses.modulus(), shift_bits(presses.size, presses.modulus()));
        let is_transposed = row_bits < column_bits;
        let presses = if is_transposed { presses.transposed() } else { presses };
        let rows = Lines::new(presses.rows(), modulus, choices(modulus, presses.size.columns), true, &budget);
        let best = rows.choice(Digits::zeros(modulus, presses.size.columns));
        let column_choices = choices(modulus, presses.size.rows);
        let bound = if column_choices == 1 && !rows.is_cut_short() { best.weight } else { bound };
        Self { presses, is_transposed, rows, column_choices, local: None, best, bound, budget }
    }

    pub fn weight(&self) -> u64 {
        self.best.weight
    }

    /// All shifts have the same weight modulo k, so the bound is rounded up to the next such weight.
    pub fn bound(&self) -> u64 {
        let gap = self.best.weight.saturating_sub(self.bound);
        self.best.weight - gap + gap % self.rows.least_difference()
    }

    pub fn into_member(self) -> Digits {
        let presses = self.presses.shifted(&self.best.rows, &self.best.columns);
        if self.is_transposed { presses.transposed().digits } else { presses.digits }
    }

    /// Tries every shift, which visits O(c^n) nodes for n columns with c shifts each.
    pub fn exhaust(&mut self) {
        if Tree::new(&self.rows, self.column_choices)
            .is_some_and(|tree| tree.exhaust(&mut self.best, &self.budget))
        {
            self.bound = self.best.weight;
        }
    }

    /// Local search, for about so many steps.
    pub fn descend(&mut self, most_work: u64) {
        let Self { presses, rows, best, budget, .. } = self;
        let columns =
            || Lines::new(presses.transposed().rows(), rows.modulus, self.column_choices, true, budget);
        let local = self.local.get_or_insert_with(|| LocalSearch::new(columns(), best));
        local.improve(rows, best, most_work, self.bound, budget);
    }

    /// Runs the paced search with increasing weight limits. Its decisions depend on counted steps and not on the clock,
    /// so a completed proof gives the same plan on any machine.
    pub fn deepen(&mut self) {
        let Self { rows, best, bound, budget, .. } = self;
        let (Some(tree), unit) = (Tree::new(rows, self.column_choices), rows.least_difference()) else {
            return;
        };
        // The work depends on the limit in standard deviations of a random plan's weight, so scale the rise to match.
        let least_rise = (self.presses.size.cells() as u64).isqrt() * unit / 10;
        let (mut last_work, mut all_work) = (0, 0);
        while *bound + unit <= best.weight {
            // On a very tall board the pace prunes too little to make up for starting from every column.
            if all_work >= tree.exhaustive_work() / GROWTH {
                return self.exhaust();
            }
            let wider = |gap: &u64| Some(gap + (gap / 5).max(least_rise).max(1).next_multiple_of(unit));
            let gaps = std::iter::successors(Some(unit), wider).take_while(|gap| *bound + gap <= best.weight);
            let limit = best.weight - gaps.last().unwrap_or(unit);
            let query = Query { limit, is_paced: true, work: GROWTH * last_work };
            let Some(work) = tree.search(query, best, budget) else { return };
            (*bound, last_work, all_work) = (best.weight.min(limit + unit), work, all_work + work);
            // Finding a lighter plan now avoids the highest limits, which cost the most.
            self.local.iter_mut().for_each(|local| local.improve(rows, best, work / 8, *bound, budget));
        }
    }

    /// Solves narrow strips of columns exactly, each with its own shifts of the rows. That drops the constraints
    /// between strips, so the sum of their weights is a lower bound. The strips have a fixed width, so this takes
    /// O(rows · columns) time for a fixed k.
    pub fn bound_by_strips(&mut self) {
        let (rows, column_choices, budget) = (&self.rows, self.column_choices, &self.budget.portion(0.5));
        let (modulus, width) = (rows.modulus, rows.lines[0].len());
        let bits = match (modulus.is_two(), rows.lines.len()) {
            (true, ..=2000) => 15,
            _ => 7,
        };
        let strips =
            width.div_ceil((bits / (column_choices - 1).max(1).ilog2().saturating_add(1) as usize).max(1));
        let strip_work = 200 * rows.lines.len() as u64 * rows.choices as u64;
        let weights = (0..strips).take_while(|_| budget.allows(strip_work, "bounding")).filter_map(|strip| {
            let columns = strip * width / strips..(strip + 1) * width / strips;
            let slices = rows.lines.iter().map(|row| row.slice(columns.clone()));
            let part = Lines::new(slices, modulus, rows.choices as u8, false, budget);
            let mut best = part.choice(Digits::zeros(modulus, columns.len()));
            Tree::new(&part, column_choices)?.exhaust(&mut best, budget).then_some(best.weight)
        });
        self.bound = self.bound.max(weights.sum());
    }
}
