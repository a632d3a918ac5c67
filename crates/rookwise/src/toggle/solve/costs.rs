//! Searches of a coset whose residues have costs of their own, because buttons go both ways or have limits.

use crate::algebra::Digits;
use crate::algebra::howell::{self, Pivot};
use crate::budget::Budget;
use crate::random::Random;
use crate::toggle::circuit::Circuit;

/// All solutions, whatever their cost.
pub struct Candidates {
    pub member: Digits,
    pub basis: Vec<Pivot>,
    /// Whether the basis generates every quiet pattern.
    pub is_complete: bool,
}

impl Candidates {
    pub fn count(&self) -> f64 {
        self.basis.iter().map(|pivot| f64::from(pivot.order())).product()
    }

    /// The cheapest candidate that was visited and is within the limits, and whether all were visited.
    pub fn cheapest(&self, circuit: &Circuit, budget: &Budget) -> (Option<Digits>, bool) {
        let (mut best, mut least, mut meter) = (None, u64::MAX, budget.meter("trying every solution"));
        let is_complete = howell::visit_in_order(self.member.clone(), &self.basis, |member| {
            if let Some(cost) = circuit.cost(member).filter(|&cost| cost < least) {
                (best, least) = (Some(member.clone()), cost);
            }
            meter.allows(40 + 4 * member.len() as u64)
        });
        (best, is_complete && self.is_complete)
    }

    /// Local search: adds the quiet patterns that help, and then a few at random. It ends after `most_steps`, or at a
    /// cost of `enough`. The member is then the best that was found, which may still pass a limit.
    pub fn descend(&mut self, circuit: &Circuit, enough: u64, most_steps: u64, budget: &Budget) {
        // Presses past a limit outweigh all others.
        let penalized = |member: &Digits| -> (u64, u64) {
            member.nonzero().fold((0, 0), |(excess, cost), (button, residue)| {
                let times = circuit.press_for(button, residue).times;
                let over = circuit.limit_of(button).map_or(0, |limit| times.saturating_sub(limit));
                (excess + u64::from(over), cost + u64::from(times))
            })
        };
        let (mut random, mut steps, states) = (Random::new(most_steps), 0, circuit.modulus().get());
        let (mut best, mut current) = (penalized(&self.member), self.member.clone());
        while !self.basis.is_empty() {
            let (mut cost, mut has_improved) = (penalized(&current), false);
            for pivot in &self.basis {
                let mut trial = current.clone();
                for _ in 1..states {
                    trial.add(&pivot.row);
                    let trial_cost = penalized(&trial);
                    if trial_cost < cost {
                        (current, cost, has_improved) = (trial.clone(), trial_cost, true);
                    }
                }
                if cost <= best {
                    (self.member, best) = (current.clone(), cost);
                }
                let pivot_steps = u64::from(states) * current.len() as u64;
                steps += pivot_steps;
                if best <= (0, enough)
                    || steps > most_steps
                    || !budget.allows(6 * pivot_steps, "local search")
                {
                    return;
                }
            }
            if !has_improved {
                current.clone_from(&self.member);
                for _ in 0..=random.below(4) {
                    let row = &self.basis[random.below(self.basis.len())].row;
                    current.add_multiple(row, random.below(states.into()) as u8, 0);
                }
            }
        }
    }
}
