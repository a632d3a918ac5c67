//! How many boards need each number of presses, by breadth-first search over all that can be solved.
//!
//! A solvable board is fixed by its lights at the pivots of the buttons' effects, so only those are kept.

use super::Toggle;
use crate::algebra::{Digits, Modulus, howell};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::DISTANCE_BOARDS;

/// A puzzle with more links than this is far past the limit, or would take too long to find out.
const MOST_LINKS: usize = 1 << 16;
const UNSEEN: u16 = u16::MAX;

impl Toggle {
    /// How many boards need 0, 1, 2, … presses to be cleared. The start and the goal play no part.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if there are too many boards, or if `budget` ends first.
    pub fn distances(&self, budget: &Budget) -> Result<Vec<u64>, Error> {
        let too_many = || {
            Error::TooLarge(format!(
                "counting distances is limited to {DISTANCE_BOARDS} boards; use a smaller size"
            ))
        };
        if self.links() > MOST_LINKS || self.buttons() > MOST_LINKS / 16 {
            return Err(too_many());
        }
        let modulus = self.modulus();
        let effects: Vec<Digits> = (0..self.buttons()).map(|button| self.effect(button)).collect();
        let pivots = howell::echelon(effects.clone());
        let boards = u64::from(modulus.get())
            .checked_pow(pivots.len() as u32)
            .filter(|&boards| boards <= DISTANCE_BOARDS);
        let mut distances = vec![UNSEEN; boards.ok_or_else(too_many)? as usize];
        let solvable: u64 = pivots.iter().map(|pivot| u64::from(pivot.order())).product();

        // A board is a number with a digit for each pivot. Presses are tabled for each half of the digits.
        let mut steps: Vec<Vec<u8>> = effects
            .iter()
            .map(|effect| pivots.iter().map(|pivot| effect.get(pivot.column)).collect())
            .collect();
        steps.sort_unstable();
        steps.dedup();
        let low_digits = pivots.len() / 2;
        let low_boards = usize::from(modulus.get()).pow(low_digits as u32);
        let tables: Vec<[Vec<u32>; 2]> = steps
            .iter()
            .map(|step| [sums(modulus, &step[..low_digits]), sums(modulus, &step[low_digits..])])
            .collect();

        distances[0] = 0;
        let (mut counts, mut seen, mut lows) = (vec![1], 1, Vec::new());
        while seen < solvable {
            let (distance, seen_before) = (counts.len() as u16 - 1, seen);
            for high in 0..distances.len() / low_boards {
                lows.clear();
                lows.extend((0..low_boards).filter(|low| distances[high * low_boards + low] == distance));
                for [low_sums, high_sums] in tables.iter().filter(|_| !lows.is_empty()) {
                    let reached = &mut distances[high_sums[high] as usize * low_boards..][..low_boards];
                    for &low in &lows {
                        let entry = &mut reached[low_sums[low] as usize];
                        seen += u64::from(*entry == UNSEEN);
                        *entry = (*entry).min(distance + 1);
                    }
                }
            }
            counts.push(seen - seen_before);
            budget.report("counting distances", seen as f64 / solvable as f64);
            if seen < solvable && budget.is_over() {
                return Err(Error::TooLarge(
                    "the time ran out while counting distances; raise --time-limit".into(),
                ));
            }
        }
        Ok(counts)
    }
}

/// For every number with as many digits as `step`, the number that adding `step` digit by digit gives.
fn sums(modulus: Modulus, step: &[u8]) -> Vec<u32> {
    step.iter().fold(vec![0], |sums, &amount| {
        let digits =
            (0..modulus.get()).map(|digit| u32::from(modulus.add(digit, amount)) * sums.len() as u32);
        digits.flat_map(|digit| sums.iter().map(move |sum| digit + sum)).collect()
    })
}
