//! Branch and bound over the multiples of each basis row, for any modulus.

use super::{Lightest, Part};
use crate::budget::Budget;

/// Improves `best` and proves it optimal, unless the budget ends first. Takes O(M · n) time in the worst case, for M
/// members and n places.
pub fn search(part: &Part, best: &mut Lightest, budget: &Budget) {
    let (basis, modulus) = (&part.basis, part.origin.modulus());
    // The rows from `level` on are zero before place `settled[level]`, so the earlier rows fix those places.
    let mut settled = vec![part.origin.len(); basis.len() + 1];
    for (level, pivot) in basis.iter().enumerate().rev() {
        settled[level] = settled[level + 1].min(pivot.row.first_nonzero(0).unwrap_or(0));
    }
    let mut member = part.origin.clone();
    let mut multiples = vec![0; basis.len()];
    let mut weight_before = vec![member.weight_in(0..settled[0]); basis.len()];
    let (mut meter, step_work, mut level) = (budget.meter("branching"), part.vector_cost(), 0);
    while meter.allows(step_work) {
        let weight = weight_before[level] + member.weight_in(settled[level]..settled[level + 1]);
        if weight < best.weight && level + 1 < basis.len() {
            level += 1;
            weight_before[level] = weight;
            continue;
        }
        best.offer(&member, weight);
        while multiples[level] + 1 == basis[level].order() {
            member.add_multiple(&basis[level].row, modulus.negate(multiples[level]), settled[level]);
            multiples[level] = 0;
            let Some(above) = level.checked_sub(1) else { return best.prove() };
            level = above;
        }
        multiples[level] += 1;
        member.add_multiple(&basis[level].row, 1, settled[level]);
    }
}
