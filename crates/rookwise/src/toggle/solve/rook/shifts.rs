//! The fewest presses among the shifts of one solution: multiples of a step are added to whole lines, and
//! those of the rows and those of the columns each add up to zero.
//!
//! Once the columns are chosen, the rows choose almost independently. With two states and two odd sides
//! this is the Gale–Berlekamp game, which is NP-hard, so the columns are searched.

use super::lines::{Choice, Lines};
use super::local_search::LocalSearch;
use super::tree::{Quest, Tree};
use super::{choices, has_no_shifts, shift_bits};
use crate::algebra::lightest::Lightest;
use crate::algebra::{Digits, Matrix};
use crate::budget::Budget;

/// With at most 2 to this many choices, all are tried at once.
const QUICK_BITS: f64 = 12.0;
/// With more than 2 to this many, strips give a better bound than the paced search.
const MOST_PACED_BITS: f64 = 400.0;
/// About how many times as long each limit takes as the one before.
const GROWTH: u64 = 4;

pub fn lightest(presses: Matrix, lower_bound: u64, budget: &Budget) -> Lightest {
    let (modulus, size) = (presses.modulus(), presses.size);
    let [row_bits, column_bits] = shift_bits(size, modulus);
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
    let mut best = rows.choice(Digits::zeros(modulus, size.columns));
    let needs_no_search =
        best.weight <= lower_bound || choices(modulus, size.rows) == 1 && !rows.is_cut_short();
    let bound = if needs_no_search {
        best.weight
    } else {
        search(&presses, &rows, column_bits, &mut best, lower_bound, budget)
    };
    let member = presses.shifted(&best.rows, &best.columns).digits;
    // All shifts have the same weight modulo the states, so none lies between the bound and the next such weight.
    let gap = best.weight.saturating_sub(bound);
    Lightest { member, weight: best.weight, bound: best.weight - gap + gap % rows.least_difference() }
}

/// Makes `best` lighter, and returns a bound. There are 2 to the `bits` ways to shift the columns.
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
        bound = climb(tree, rows, &mut local, best, bound, budget);
    }
    if bound < best.weight {
        bound = bound.max(strip_bound(rows, column_choices, &budget.portion(0.5)));
    }
    local.improve(best, u64::MAX, bound, budget);
    bound
}

/// Rules out ever higher limits, and returns the bound that it reached. It goes by steps taken and not by the
/// clock, so that a proof ends with the same plan on any machine.
fn climb(
    tree: &Tree<'_>,
    rows: &Lines,
    local: &mut LocalSearch<'_>,
    best: &mut Choice,
    mut bound: u64,
    budget: &Budget,
) -> u64 {
    let unit = rows.least_difference();
    // The work grows with the limit measured in the spread of a random plan's weight.
    let least_rise = ((rows.lines.len() * best.columns.len()) as u64).isqrt() * unit / 10;
    let (mut last_work, mut all_work) = (0, 0);
    while bound + unit <= best.weight {
        // The pace prunes too little on a very tall board to repay its many starts.
        if all_work >= tree.whole_work() / GROWTH {
            return if tree.exhaust(best, budget) { best.weight } else { bound };
        }
        let wider = |gap: &u64| Some(gap + (gap / 5).max(least_rise).max(1).next_multiple_of(unit));
        let gaps = std::iter::successors(Some(unit), wider).take_while(|gap| bound + gap <= best.weight);
        let limit = best.weight - gaps.last().unwrap_or(unit);
        let quest = Quest { limit, is_paced: true, work: GROWTH * last_work };
        let Some(work) = tree.search(quest, best, budget) else { return bound };
        (bound, last_work, all_work) = (best.weight.min(limit + unit), work, all_work + work);
        // A lighter plan spares the costliest limits.
        local.improve(best, work / 8, bound, budget);
    }
    best.weight
}

/// Narrow strips of columns are solved exactly, each with rows of its own. That only adds freedom, so
/// their sum is a lower bound.
fn strip_bound(rows: &Lines, column_choices: u8, budget: &Budget) -> u64 {
    let (modulus, width) = (rows.modulus, rows.lines[0].len());
    let bits = match (modulus.is_two(), rows.lines.len()) {
        (true, ..=2000) => 15,
        _ => 7,
    };
    let strips =
        width.div_ceil((bits / (column_choices - 1).max(1).ilog2().saturating_add(1) as usize).max(1));
    let weights = (0..strips).take_while(|_| budget.allows("bounding")).filter_map(|strip| {
        let columns = strip * width / strips..(strip + 1) * width / strips;
        let slices = rows.lines.iter().map(|row| row.slice(columns.clone()));
        let part = Lines::new(slices, modulus, rows.choices as u8, false, budget);
        let mut best = part.choice(Digits::zeros(modulus, columns.len()));
        Tree::new(&part, column_choices)?.exhaust(&mut best, budget).then_some(best.weight)
    });
    weights.sum()
}
