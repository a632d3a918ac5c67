//! Looks for light shifts, and proves nothing.

use super::lines::{Choice, Lines};
use crate::budget::Budget;
use crate::random::Random;

/// Rows and columns answer each other until neither gains, and then some columns are kicked.
pub fn local_search(
    rows: &Lines,
    columns: &Lines,
    best: &mut Choice,
    rounds: u64,
    enough: u64,
    budget: &Budget,
) {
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
