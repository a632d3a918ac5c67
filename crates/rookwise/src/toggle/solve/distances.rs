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

/// The number of boards at each distance, and a shortest plan for some of the farthest.
type Counted = (Vec<u64>, Vec<Digits>);

impl Circuit {
    /// By breadth-first search over all boards. The circuit must be uniform.
    pub(in crate::toggle) fn distances(&self, budget: &Budget) -> Result<Counted> {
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

    /// Where each board has one solution, boards and plans correspond. With n buttons and k states, the counts are then
    /// the coefficients of (1 + x + … + x^(k − 1))^n.
    pub(super) fn distances_without_quiet_patterns(&self) -> Result<Counted> {
        let most = self.modulus().get() - 1;
        let (mut counts, mut hardest) = (vec![1_u64], Digits::zeros(self.modulus(), self.buttons()));
        for button in self.enabled() {
            let mut next = vec![0_u64; counts.len() + usize::from(most)];
            for (presses, &boards) in counts.iter().enumerate() {
                for sum in &mut next[presses..=presses + usize::from(most)] {
                    let cause =
                        "the number of boards at one distance is past the limit of 2^64; use a smaller size";
                    *sum = sum.checked_add(boards).ok_or_else(|| Error::TooLarge(cause.into()))?;
                }
            }
            counts = next;
            hardest.add_at(button, most);
        }
        Ok((counts, vec![hardest]))
    }
}
