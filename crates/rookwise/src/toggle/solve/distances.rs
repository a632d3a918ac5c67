//! Puzzles with few enough boards to visit them all.

use crate::algebra::Digits;
use crate::algebra::distances::Span;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::DISTANCE_BOARDS;
use crate::toggle::Toggle;
use crate::toggle::circuit::Circuit;

/// A puzzle with more lights times buttons than this has far too many boards, or is too slow to size up.
const MOST_ENTRIES: usize = 1 << 22;
/// The boards, and the presses tried on all of them, that solving may visit: about a second of work.
const SOLVING_BOARDS: u64 = 1 << 23;
const SOLVING_WORK: u64 = 1 << 29;
/// Up to this many solutions, trying each is quicker than visiting the boards.
const FEW_SOLUTIONS: u64 = 1 << 20;

impl Toggle {
    /// How many boards need 0, 1, 2, … presses to be cleared. The start and the goal play no part.
    pub(in crate::toggle) fn distances(&self, budget: &Budget) -> Result<Vec<u64>> {
        self.circuit.uniform().distances(budget)
    }
}

impl Circuit {
    fn distances(&self, budget: &Budget) -> Result<Vec<u64>> {
        let span = self.span(|button| self.effect(button)).filter(|span| span.size() <= DISTANCE_BOARDS);
        let span = span.ok_or_else(|| {
            Error::TooLarge(format!(
                "counting distances is limited to {DISTANCE_BOARDS} boards; use a smaller size"
            ))
        })?;
        let distances = span.search(budget).map(|distances| distances.counts);
        distances
            .ok_or_else(|| Error::TooLarge("the time ran out while counting distances; allow more".into()))
    }

    fn span(&self, effect: impl Fn(usize) -> Digits) -> Option<Span> {
        let is_small = self.cells().saturating_mul(self.buttons()) <= MOST_ENTRIES;
        is_small.then(|| Span::new(self.modulus(), &(0..self.buttons()).map(effect).collect::<Vec<_>>()))
    }

    /// The fewest presses of a solvable puzzle that has many buttons for few lights with a goal. Its boards
    /// are then far fewer than its solutions.
    pub(super) fn fewest_by_distances(&self, budget: &Budget) -> Option<Digits> {
        let states_of = |count: usize| u64::from(self.modulus().get()).saturating_pow(count as u32);
        // 64 lights have far more boards than can be visited, so there is no need to count further.
        let lights = (0..self.cells()).filter(|&cell| !self.is_free(cell)).take(64).count();
        let spare_buttons = (self.buttons() - self.disabled.count()).saturating_sub(lights);
        if states_of(lights) > SOLVING_BOARDS || states_of(spare_buttons) <= FEW_SOLUTIONS {
            return None;
        }
        let free: Vec<usize> = self.free_cells().collect();
        let span = self
            .span(|button| self.effect(button).cleared_at(free.iter().copied()))
            .filter(|span| span.work() <= SOLVING_WORK)?;
        let is_reachable = |needs: &Digits| {
            let mut rest = needs.clone();
            span.pivots.iter().for_each(|pivot| pivot.reduce(&mut rest));
            rest.weight() == 0
        };
        let goals: Vec<Digits> =
            self.common_states().map(|common| self.needs(common).digits).filter(is_reachable).collect();
        let distances = (!goals.is_empty()).then(|| span.search(budget))??;
        let mut presses = Digits::zeros(self.modulus(), self.buttons());
        let fewest = goals.iter().map(|needs| distances.shortest(needs)).min_by_key(Vec::len)?;
        for button in fewest {
            presses.add_at(button, 1);
        }
        Some(presses)
    }
}
