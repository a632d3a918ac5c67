//! New levels for a puzzle with conditions, limits or two-way buttons, by random walks backwards from the goal.
//!
//! As for other levels, every choice depends on the seed and on proved counts, and never on a solver's plan.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::circuit::Walk;
use super::levels::MOST_TRIES;
use super::{Press, Toggle};
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Attempt, Outcome, Solution, Solvers};
use crate::random::Random;

const LONGEST_WALK: u64 = 1 << 20;
/// The climb starts again after so many tries without a new record.
const PATIENCE: usize = 2000;

impl Toggle {
    /// Enough steps for each button to wander over all states of a light.
    pub(super) fn long_walk(&self) -> u64 {
        let states = u64::from(self.moduli().max().unwrap_or(2));
        (self.circuit.buttons() as u64 * states * states).min(LONGEST_WALK)
    }

    /// A level that at most `steps` presses solve.
    pub(super) fn walked_from_goal(&self, steps: u64, random: &mut Random) -> Self {
        if let Some(walk) = self.circuit.mechanics.walk {
            return self.trodden_from_goal(walk, steps, random);
        }
        let (presses, mut lights) = (
            Vec::from_iter(self.circuit.presses()),
            self.circuit.starting_at(self.circuit.goal_states()).lights(),
        );
        // A walk of the full length would press every button up to its limit, and so always end in the same place.
        let total_limit = self.buttons().map(|button| self.limit(button).map(u64::from)).sum::<Option<u64>>();
        let steps = total_limit.map_or(steps, |total| steps.min(1 + random.word() % (2 * total + 1)));
        for _ in (0..steps.min(LONGEST_WALK)).take_while(|_| !presses.is_empty()) {
            self.circuit.play_backwards(&mut lights, random.pick(&presses));
        }
        self.starting_at(self.circuit.shown(&lights))
    }

    /// The same for a floor. The walker goes backwards from an end to the start, and turns home when the steps run short.
    fn trodden_from_goal(&self, Walk { from, to, .. }: Walk, steps: u64, random: &mut Random) -> Self {
        let (circuit, distances) = (&self.circuit, self.circuit.steps_from(from));
        let near = (0..circuit.cells()).filter(|&cell| u64::from(distances[cell]) <= steps);
        let mut cell = to.unwrap_or_else(|| random.pick(&near.collect::<Vec<usize>>()));
        let mut lights = circuit.starting_at(circuit.goal_states()).lights();
        let mut at_start = lights.clone();
        for left in (0..steps.min(LONGEST_WALK).max(distances[cell].into())).rev() {
            if distances[cell] == u32::MAX
                || circuit.disabled.contains(cell)
                || !circuit.play_backwards(&mut lights, Press::new(cell))
            {
                break;
            } else if distances[cell] == 1 {
                at_start = lights.clone();
            }
            let can_return = |&next: &usize| u64::from(distances[next]) <= left;
            let can_be_left = |&next: &usize| circuit.play_backwards(&mut lights.clone(), Press::new(next));
            let choices: Vec<usize> =
                circuit.neighbours(cell).filter(can_return).filter(can_be_left).collect();
            if choices.is_empty() {
                break;
            }
            cell = random.pick(&choices);
        }
        self.starting_at(circuit.shown(&at_start))
    }

    /// A level whose fewest presses are exactly `presses`. It climbs by steps backwards, and seldom takes one that
    /// makes the level easier.
    pub(super) fn level_by_walking(&self, presses: u64, seed: u64, budget: &Budget) -> Result<Attempt<Self>> {
        let (mut random, all) = (Random::new(seed), Vec::from_iter(self.circuit.presses()));
        let mut level = self.walked_from_goal(presses, &mut random);
        let (mut trial, mut reached, mut record, mut record_tries) = (level.clone(), 0, 0, 0);
        // The climb returns to the same boards again and again. `None` is an impossible one.
        let (mut counts, try_work) = (FxHashMap::<Digits, Option<u64>>::default(), self.try_work());
        for tries in 0..MOST_TRIES {
            let count = match counts.entry(trial.circuit.start.digits.clone()) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => *unknown.insert(match trial.best_in_any_order(budget)? {
                    Outcome::Impossible(_) => None,
                    Outcome::Solved(solution) if solution.is_optimal() && solution.count() == presses => {
                        let in_order =
                            trial.best_prepared(budget)?.into_solution().filter(Solution::is_optimal);
                        return Ok(Attempt::Found(trial, in_order.unwrap_or(solution)));
                    }
                    Outcome::Solved(solution) if solution.is_optimal() => Some(solution.count()),
                    _ => break,
                }),
            };
            if let Some(count) = count
                && count < presses
                && (count >= reached || random.below(32) == 0)
            {
                (level, reached) = (trial, count);
            }
            if all.is_empty() || !budget.allows(try_work, "looking for a level") {
                break;
            } else if reached > record {
                (record, record_tries) = (reached, tries);
            } else if tries > record_tries + PATIENCE {
                (level, reached, record, record_tries) =
                    (self.walked_from_goal(presses, &mut random), 0, 0, tries);
            }
            let mut lights = level.circuit.lights();
            if self.circuit.mechanics.walk.is_some() {
                // The start of a walk is fixed, so the floor is changed instead. Two presses keep its parity.
                (0..=random.below(2))
                    .for_each(|_| self.circuit.press(&mut lights, random.pick(&all).backwards()));
            } else {
                // A press that is blocked costs no search, so a few are tried.
                (0..all.len()).any(|_| self.circuit.play_backwards(&mut lights, random.pick(&all)));
            }
            trial = self.starting_at(self.circuit.shown(&lights));
        }
        Ok(Attempt::NotFound)
    }
}
