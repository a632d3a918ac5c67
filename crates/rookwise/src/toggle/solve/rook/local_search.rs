//! Iterated local search for light shifts; it proves no bound. The rows and the columns are optimised in turn until
//! neither improves, and then a few columns are shifted at random. A step finds the best shifts of all rows at
//! once, in O(rows · columns) time for a fixed k, which the local search of a general coset cannot.

use super::lines::{Choice, Lines};
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::random::Random;

pub struct LocalSearch {
    columns: Lines,
    current: Choice,
    random: Random,
}

impl LocalSearch {
    pub fn new(columns: Lines, start: &Choice) -> Self {
        Self { columns, current: start.clone(), random: Random::new(0) }
    }

    /// Searches for about `most_work` steps, or until `best` weighs at most `enough`.
    pub fn improve(&mut self, rows: &Lines, best: &mut Choice, most_work: u64, enough: u64, budget: &Budget) {
        let (mut work, round_work) = (0, rows.response_cost() + self.columns.response_cost());
        while work < most_work && best.weight > enough {
            let mut reached = rows.choice(self.perturbed());
            while budget.allows(round_work, "local search") {
                work += round_work;
                let next = rows.choice(self.columns.respond(&reached.rows).1);
                if next.weight >= reached.weight {
                    break;
                }
                reached = next;
            }
            if reached.weight < best.weight {
                *best = reached.clone();
            }
            // A slightly worse choice is accepted too, so that the search can leave a local minimum.
            if reached.weight
                <= self.current.weight + self.random.below(4 * usize::from(self.columns.step)) as u64
            {
                self.current = reached;
            }
            if !budget.allows(rows.response_cost(), "local search") {
                return;
            }
        }
    }

    fn perturbed(&mut self) -> Digits {
        let Self { columns, random, .. } = self;
        let (modulus, width) = (columns.modulus, columns.lines.len());
        let mut shifts = self.current.columns.clone();
        for _ in 0..random.between(1, 1 + width / 6) {
            let multiple = random.between(1, columns.choices.max(2) - 1);
            let amount = modulus.reduce((multiple * usize::from(columns.step)) as u64);
            shifts.add_at(random.below(width), amount);
            shifts.add_at(random.below(width), modulus.negate(amount));
        }
        shifts
    }
}
