//! How many boards need 0, 1, 2, … presses. The start and the goal play no part.

use crate::algebra::Digits;
use crate::algebra::distances::Span;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::DISTANCE_BOARDS;
use crate::toggle::circuit::Circuit;

/// A puzzle with more lights times buttons than this has far too many boards, or is too slow to size up.
const MOST_ENTRIES: usize = 1 << 22;
const HARDEST_BOARDS: usize = 4;

impl Circuit {
    /// The number of boards at each distance, and a shortest plan for some of the farthest. By breadth-first search over
    /// all boards. The circuit must be uniform.
    pub(in crate::toggle) fn distances(&self, budget: &Budget) -> Result<(Vec<u64>, Vec<Digits>)> {
        let effects = || (0..self.buttons()).map(|button| self.effect(button)).collect::<Vec<_>>();
        let is_small = self.cells().saturating_mul(self.buttons()) <= MOST_ENTRIES;
        let span = is_small.then(|| Span::new(self.modulus(), &effects()));
        let span = span.filter(|span| span.size() <= DISTANCE_BOARDS).ok_or_else(|| {
            Error::TooLarge(format!(
                "counting distances is limited to {DISTANCE_BOARDS} boards; use a smaller size"
            ))
        })?;
        let distances = span
            .search(budget)
            .ok_or_else(|| Error::TooLarge("the time ran out while counting distances; allow more".into()))?;
        let plans = distances.farthest().take(HARDEST_BOARDS).map(|buttons| {
            let mut presses = Digits::zeros(self.modulus(), self.buttons());
            for button in buttons {
                presses.add_at(button, 1);
            }
            presses
        });
        let plans = plans.collect();
        Ok((distances.counts, plans))
    }

    /// Where each board has one solution, boards and plans correspond. The hardest board then takes every button as often
    /// as possible.
    pub(super) fn longest_plan(&self) -> Digits {
        let mut plan = Digits::zeros(self.modulus(), self.buttons());
        self.enabled().for_each(|button| plan.add_at(button, self.modulus().get() - 1));
        plan
    }

    /// The number of plans of each length, unless one is past 2^64. With n buttons and k states, they are the
    /// coefficients of (1 + x + … + x^(k − 1))^n.
    pub(super) fn plans_by_length(&self) -> Option<Vec<u64>> {
        let most = usize::from(self.modulus().get() - 1);
        self.enabled().try_fold(vec![1_u64], |counts, _| {
            let mut next = vec![0_u64; counts.len() + most];
            for (presses, &plans) in counts.iter().enumerate() {
                for sum in &mut next[presses..=presses + most] {
                    *sum = sum.checked_add(plans)?;
                }
            }
            Some(next)
        })
    }
}
