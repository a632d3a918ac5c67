//! Finds the lightest shifts within a limit, one column at a time.
//!
//! Arrange the n columns of a solution with at most L presses in a circle. There is a starting column such that,
//! for every j, the first j columns hold at most j·L/n presses. This limit is the *pace*. (Start just after the
//! point where the running count is furthest above the pace.) So the search starts once from each column, and
//! prunes every run of columns that exceeds the pace.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use fearless_simd::{Level, Simd, dispatch};

use super::lines::{Choice, Lines};
use super::tallies::{Batch, Table};
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::machine::sweep;

/// The approximate number of steps in one thread's chunk of work.
const CHUNK_WORK: u64 = 1 << 20;
const MOST_CHUNKS: u64 = 1 << 40;

pub struct Tree<'a> {
    rows: &'a Lines,
    table: Table,
    width: usize,
    choices: u64,
    /// The number of shifts to try for the first column. Shifting all columns one way and all rows the opposite way
    /// changes nothing, so its other shifts are redundant.
    first_choices: u64,
}

/// The parameters of one search.
#[derive(Clone, Copy)]
pub struct Query {
    /// The greatest weight that is of interest.
    pub limit: u64,
    /// Whether to start from each column in turn and prune by the pace. Otherwise every shift is tried once.
    pub is_paced: bool,
    /// An estimate of the number of steps, which decides how many chunks the search is divided into.
    pub work: u64,
}

impl<'a> Tree<'a> {
    pub fn new(rows: &'a Lines, choices: u8) -> Option<Self> {
        let shared = (1..=choices)
            .rev()
            .find(|&count| choices.is_multiple_of(count) && rows.choices.is_multiple_of(count.into()))?;
        Some(Self {
            rows,
            table: Table::new(rows, choices)?,
            width: rows.lines[0].len(),
            choices: choices.into(),
            first_choices: (choices / shared).into(),
        })
    }

    /// The steps that it takes to try every shift.
    pub fn exhaustive_work(&self) -> u64 {
        let leaves = self.choices.saturating_pow(self.width as u32 - 1);
        leaves.saturating_mul(2 * self.first_choices * self.table.node_cost())
    }

    /// Tries every shift. Returns whether the search finished, which proves that `best` is the lightest.
    pub fn exhaust(&self, best: &mut Choice, budget: &Budget) -> bool {
        let Some(limit) = best.weight.checked_sub(self.rows.least_difference()) else { return true };
        self.search(Query { limit, is_paced: false, work: self.exhaustive_work() }, best, budget).is_some()
    }

    /// Makes `best` the lightest choice within the limit, if there is one. Returns the number of steps taken, or
    /// `None` if the search was cut short.
    pub fn search(&self, query: Query, best: &mut Choice, budget: &Budget) -> Option<u64> {
        let starts = if query.is_paced { self.width as u64 } else { 1 };
        // A chunk has one start, and fixed shifts for some columns after it.
        let (mut chunks, mut fixed) = (starts, 0);
        while chunks * self.choices <= MOST_CHUNKS.min(query.work / CHUNK_WORK) && fixed + 1 < self.width {
            (chunks, fixed) = (chunks * self.choices, fixed + 1);
        }
        let (work, is_cut_short) = (AtomicU64::new(0), AtomicBool::new(false));
        let found = sweep(chunks, 100 * self.width as u64, budget, |chunk| {
            let (start, shifts) = ((chunk % starts) as usize, chunk / starts);
            let mut walk = Walk { tree: self, query, start, shifts, fixed, found: None };
            match dispatch!(Level::new(), simd => walk.run(simd, budget)) {
                Some(steps) => _ = work.fetch_add(steps, Ordering::Relaxed),
                None => is_cut_short.store(true, Ordering::Relaxed),
            }
            walk.found.map(|choice| (choice.weight, choice.columns.iter().collect::<Vec<u8>>()))
        });
        if let Some((_, columns)) = found.least {
            let choice = self.rows.choice(Digits::of(self.rows.modulus, columns));
            *best = std::cmp::min_by_key(choice, best.clone(), |choice| choice.weight);
        }
        (found.finished && !is_cut_short.into_inner() && !self.rows.is_cut_short()).then(|| work.into_inner())
    }
}

/// One chunk of a search. Chunks share no state, so the result does not depend on the number of threads.
struct Walk<'a> {
    tree: &'a Tree<'a>,
    query: Query,
    start: usize,
    /// The multiples of the `fixed` columns, as the digits of a number.
    shifts: u64,
    fixed: usize,
    found: Option<Choice>,
}

impl Walk<'_> {
    /// Searches depth first, one batch of nodes at a time. Returns the number of steps, or `None` if cut short.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, budget: &Budget) -> Option<u64> {
        let Tree { table, width, .. } = self.tree;
        let mut batches = vec![table.root()];
        batches.resize_with(width + 1, Batch::default);
        let mut allowed = self.weight_limits();
        let (mut depth, mut work, mut meter) = (0, 0, budget.meter("trying every solution"));
        loop {
            let work_before = work;
            if batches[depth].waiting.is_empty() {
                let Some(above) = depth.checked_sub(1) else { return Some(work) };
                depth = above;
            } else if depth == *width {
                let leaf = batches[depth].waiting.next()?;
                if batches[depth].node(leaf).weight <= allowed[depth] {
                    work += 100 * table.node_cost();
                    self.weigh(&batches, leaf);
                    allowed = self.weight_limits();
                }
            } else {
                let column =
                    if self.start + depth < *width { self.start + depth } else { self.start + depth - width };
                let [parents, children, ..] = &mut batches[depth..] else {
                    unreachable!("a batch for each depth")
                };
                let made = table.extend(
                    simd,
                    [parents, children],
                    column,
                    self.multiples(depth),
                    allowed[depth + 1],
                );
                (depth, work) = (depth + 1, work + made as u64 * table.node_cost());
            }
            meter.allows(work - work_before).then_some(())?;
        }
    }

    /// For each number of columns, the greatest weight that a run of that many columns may have.
    fn weight_limits(&self) -> Vec<u32> {
        let width = self.tree.width as u64;
        let allowed =
            |length| if self.query.is_paced { self.query.limit * length / width } else { self.query.limit };
        (0..=width).map(|length| allowed(length).try_into().unwrap_or(u32::MAX)).collect()
    }

    #[inline(always)]
    fn multiples(&self, depth: usize) -> Range<usize> {
        let choices = self.tree.choices;
        if depth == 0 {
            0..self.tree.first_choices as usize
        } else if depth <= self.fixed {
            let multiple = (self.shifts / choices.pow(depth as u32 - 1) % choices) as usize;
            multiple..multiple + 1
        } else {
            0..choices as usize
        }
    }

    /// Computes the exact weight of a leaf, because the tallies ignore that the shifts must add up to zero.
    fn weigh(&mut self, batches: &[Batch], mut index: usize) {
        let Tree { rows, width, choices, first_choices, .. } = *self.tree;
        let (modulus, step) = (rows.modulus, u64::from(rows.modulus.get()) / choices);
        let mut columns = Digits::zeros(modulus, width);
        for depth in (0..width).rev() {
            let node = batches[depth + 1].node(index);
            columns.add_at((self.start + depth) % width, modulus.reduce(u64::from(node.multiple) * step));
            index = node.parent.into();
        }
        if rows.balanced {
            // The rows can undo some shifts of all columns at once. Such a shift changes the sum of the column
            // shifts by its own amount, so it can bring that sum to zero.
            let sum = modulus.reduce(columns.weight());
            if !u64::from(sum).is_multiple_of(step * first_choices) {
                return;
            }
            columns.add_constant(modulus.negate(sum));
        }
        let choice = rows.choice(columns);
        if choice.weight <= self.query.limit {
            self.query.limit = choice.weight.saturating_sub(rows.least_difference());
            self.found = Some(choice);
        }
    }
}
