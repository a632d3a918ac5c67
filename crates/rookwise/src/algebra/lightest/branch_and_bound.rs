//! Branch and bound (Land and Doig, 1960) over the multiples of each basis row, for any modulus.

use super::{Lightest, Part};
use crate::algebra::PENALTY;
use crate::algebra::howell::{Next, visit_in_order};
use crate::budget::Budget;

/// Improves `best` and proves it optimal, unless the budget ends first. Takes O(M · n) time in the worst case, for M
/// members and n places.
pub fn search(part: &Part, best: &mut Lightest, budget: &Budget) {
    let basis = &part.basis;
    // The rows from `level` on are zero before place `settled[level]`, so the earlier rows fix those places.
    let mut settled = vec![part.origin.len(); basis.len() + 1];
    for (level, pivot) in basis.iter().enumerate().rev() {
        settled[level] = settled[level + 1].min(pivot.row.first_nonzero(0).unwrap_or(0));
    }
    // The weight of the places before `settled[level]`, at index `level + 1`.
    let mut weights = vec![0; basis.len() + 2];
    let (mut meter, step_work) = (budget.meter("branching"), part.vector_cost());
    let is_complete = visit_in_order(part.origin.clone(), basis, |member, level| {
        let places = level.checked_sub(1).map_or(0, |above| settled[above])..settled[level];
        weights[level + 1] = weights[level] + part.costs.weight_in(member, places);
        if level == basis.len() {
            best.offer(member, weights[level + 1]);
        }
        match meter.allows(step_work) {
            true if weights[level + 1] < best.weight.min(PENALTY) => Next::Deeper,
            true => Next::Prune,
            false => Next::Stop,
        }
    });
    if is_complete {
        best.prove();
    }
}
