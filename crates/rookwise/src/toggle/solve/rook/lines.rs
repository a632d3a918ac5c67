//! The best shifts of the rows for given shifts of the columns, or the other way round.

use crate::algebra::{Digits, Modulus};
use crate::budget::Budget;

/// A call of [`Lines::respond`] with more steps than this checks the budget.
const SLOW_RESPONSE: usize = 1 << 20;

/// The rows, or the columns.
pub struct Lines {
    pub lines: Vec<Digits>,
    /// The number of shifts that each line allows. They are the multiples of `step`.
    pub choices: usize,
    pub step: u8,
    pub modulus: Modulus,
    /// Whether their shifts must add up to zero.
    pub balanced: bool,
    budget: Budget,
}

/// Shifts of the columns, the best shifts of the rows for them, and the resulting weight.
#[derive(Clone)]
pub struct Choice {
    pub weight: u64,
    pub rows: Digits,
    pub columns: Digits,
}

impl Lines {
    pub fn new(
        lines: impl Iterator<Item = Digits>,
        modulus: Modulus,
        choices: u8,
        balanced: bool,
        budget: &Budget,
    ) -> Self {
        Self {
            lines: lines.collect(),
            choices: choices.into(),
            step: modulus.get() / choices,
            modulus,
            balanced,
            budget: budget.clone(),
        }
    }

    /// The least possible difference between two unequal weights. Balanced shifts preserve the weight modulo k.
    pub fn least_difference(&self) -> u64 {
        if self.balanced { self.modulus.get().into() } else { 1 }
    }

    /// The approximate number of steps in one call of [`Self::respond`].
    pub fn response_cost(&self) -> u64 {
        let per_step = if self.modulus.is_two() { 64 } else { 8 };
        (self.lines.len() * self.choices * (16 + self.choices + self.lines[0].len() / per_step)) as u64
    }

    /// Whether [`Self::respond`] is slow enough to check the budget, and the budget has ended.
    pub fn is_cut_short(&self) -> bool {
        self.lines.len() * self.choices.pow(2) > SLOW_RESPONSE && self.budget.is_over()
    }

    /// The best response to the shifts `crossing` of the crossing lines: the least weight, and the shifts of these
    /// lines that give it. Dynamic programming takes O(lines · choices · (length + choices)) time.
    pub fn respond(&self, crossing: &Digits) -> (u64, Digits) {
        let choices = self.choices;
        // The least weight so far for each sum of the multiples, and the last multiple that gives it.
        let (mut least, mut next) = (vec![u64::MAX / 2; choices], vec![0; choices]);
        least[0] = 0;
        let mut multiples = vec![0_u8; self.lines.len() * choices];
        for (line, multiples) in self.lines.iter().zip(multiples.chunks_exact_mut(choices)) {
            if choices > 8 && self.is_cut_short() {
                let unshifted = self.lines.iter().map(|line| line.weight_of_sum(crossing, 0)).sum();
                return (unshifted, Digits::zeros(self.modulus, self.lines.len()));
            }
            next.fill(u64::MAX / 2);
            for multiple in 0..choices {
                let weight = line.weight_of_sum(crossing, multiple as u8 * self.step);
                for (sum, before) in (multiple..choices).chain(0..multiple).zip(&least) {
                    if before + weight < next[sum] {
                        (next[sum], multiples[sum]) = (before + weight, multiple as u8);
                    }
                }
            }
            std::mem::swap(&mut least, &mut next);
        }
        let mut sum = (0..if self.balanced { 1 } else { choices }).min_by_key(|&sum| least[sum]).unwrap_or(0);
        let (weight, mut shifts) = (least[sum], Digits::zeros(self.modulus, self.lines.len()));
        for (line, multiples) in multiples.chunks_exact(choices).enumerate().rev() {
            let multiple = usize::from(multiples[sum]);
            shifts.add_at(line, multiples[sum] * self.step);
            sum = if sum >= multiple { sum - multiple } else { sum + choices - multiple };
        }
        (weight, shifts)
    }

    pub fn choice(&self, columns: Digits) -> Choice {
        let (weight, rows) = self.respond(&columns);
        Choice { weight, rows, columns }
    }
}
