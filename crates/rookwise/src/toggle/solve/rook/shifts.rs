//! The fewest presses among the shifts of one solution: multiples of a step are added to whole lines, and
//! those of the rows and those of the columns each add up to zero.
//!
//! Once the columns are chosen, the rows choose almost independently. With two states and two odd sides
//! this is the Gale–Berlekamp game, which is NP-hard, so the columns are searched.

use super::lines::{Choice, Lines};
use super::local_search::LocalSearch;
use super::tree::{Query, Tree};
use super::{choices, has_no_shifts, shift_bits};
use crate::algebra::lightest::Lightest;
use crate::algebra::{Digits, Matrix};
use crate::budget::Budget;

/// With at most 2^`QUICK_BITS` ways to shift the columns, an exhaustive search runs first.
const QUICK_BITS: f64 = 12.0;
/// With more than 2^`MOST_PACED_BITS` ways, strips give a better bound than the paced search.
const MOST_PACED_BITS: f64 = 400.0;
/// The approximate factor by which the work grows from one weight limit to the next.
const GROWTH: u64 = 4;

/// The lightest shift of `presses` that is found within the budget, and a lower bound. An exhaustive search visits
/// O(c^n) nodes for n columns with c shifts each. The board is transposed if its rows have fewer combinations.
pub fn lightest(presses: Matrix, lower_bound: u64, budget: &Budget) -> Lightest {
    let (modulus, size) = (presses.modulus(), presses.size);
    let [row_bits, column_bits] = shift_bits(size, modulus);
    let only = |member: Digits| {
        let weight = member.weight();
        Lightest { member, weight, bound: weight }
    };
    if has_no_shifts(size, modulus) {
        return only(presses.digits);
    } else if size.rows == 1 || size.columns == 1 {
        // On a board of one line, all buttons have the same effect.
        let mut member = Digits::zeros(modulus, size.cells());
        member.add_at(0, modulus.reduce(presses.digits.weight()));
        return only(member);
    } else if row_bits < column_bits {
        let of_transpose = lightest(presses.transposed(), lower_bound, budget);
        return Lightest {
            member: Matrix::new(size.transposed(), of_transpose.member).transposed().digits,
            ..of_transpose
        };
    }

    let rows = Lines::new(presses.rows(), modulus, choices(modulus, size.columns), true, budget);
    let mut best = rows.choice(Digits::zeros(modulus, size.columns));
    let needs_no_search =
        best.weight <= lower_bound || choices(modulus, size.rows) == 1 && !rows.is_cut_short();
    let bound = if needs_no_search {
        best.weight
    } else {
        search(&presses, &rows, column_bits, &mut best, lower_bound, budget)
    };
    let member = presses.shifted(&best.rows, &best.columns).digits;
    // All shifts have the same weight modulo k, so the bound can be rounded up to the next such weight.
    let gap = best.weight.saturating_sub(bound);
    Lightest { member, weight: best.weight, bound: best.weight - gap + gap % rows.least_difference() }
}

/// Improves `best`, and returns a lower bound. There are 2^`bits` ways to shift the columns.
fn search(
    presses: &Matrix,
    rows: &Lines,
    bits: f64,
    best: &mut Choice,
    mut bound: u64,
    budget: &Budget,
) -> u64 {
    let column_choices = choices(rows.modulus, presses.size.rows);
    let tree =
        (column_choices > 1 && bits <= MOST_PACED_BITS).then(|| Tree::new(rows, column_choices)).flatten();
    if tree.as_ref().is_some_and(|tree| bits <= QUICK_BITS && tree.exhaust(best, budget)) {
        return best.weight;
    }
    let columns = Lines::new(presses.transposed().rows(), rows.modulus, column_choices, true, budget);
    let mut local = LocalSearch::new(rows, &columns, best);
    local.improve(best, 1 << 20, bound, budget);
    if let Some(tree) = &tree {
        bound = deepen(tree, rows, &mut local, best, bound, budget);
    }
    if bound < best.weight {
        bound = bound.max(strip_bound(rows, column_choices, &budget.portion(0.5)));
    }
    local.improve(best, u64::MAX, bound, budget);
    bound
}

/// Runs the paced search with increasing weight limits, and returns the lower bound that it proved. Its decisions
/// depend on counted steps and not on the clock, so a completed proof gives the same plan on any machine.
fn deepen(
    tree: &Tree<'_>,
    rows: &Lines,
    local: &mut LocalSearch<'_>,
    best: &mut Choice,
    mut bound: u64,
    budget: &Budget,
) -> u64 {
    let unit = rows.least_difference();
    // The work depends on the limit in standard deviations of a random plan's weight, so scale the rise to match.
    let least_rise = ((rows.lines.len() * best.columns.len()) as u64).isqrt() * unit / 10;
    let (mut last_work, mut all_work) = (0, 0);
    while bound + unit <= best.weight {
        // On a very tall board the pace prunes too little to make up for starting from every column.
        if all_work >= tree.exhaustive_work() / GROWTH {
            return if tree.exhaust(best, budget) { best.weight } else { bound };
        }
        let wider = |gap: &u64| Some(gap + (gap / 5).max(least_rise).max(1).next_multiple_of(unit));
        let gaps = std::iter::successors(Some(unit), wider).take_while(|gap| bound + gap <= best.weight);
        let limit = best.weight - gaps.last().unwrap_or(unit);
        let query = Query { limit, is_paced: true, work: GROWTH * last_work };
        let Some(work) = tree.search(query, best, budget) else { return bound };
        (bound, last_work, all_work) = (best.weight.min(limit + unit), work, all_work + work);
        // Finding a lighter plan now avoids the highest limits, which cost the most.
        local.improve(best, work / 8, bound, budget);
    }
    best.weight
}

/// Solves narrow strips of columns exactly, each with its own shifts of the rows. That drops the constraints
/// between strips, so the sum of their weights is a lower bound.
fn strip_bound(rows: &Lines, column_choices: u8, budget: &Budget) -> u64 {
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
    weights.sum()
}
