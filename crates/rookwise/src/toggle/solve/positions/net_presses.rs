//! The bound of a lock: the presses that add up to the goal, if their order and the stops are ignored.
//!
//! A light with stops gives an equation over the integers, and a light that wraps gives one modulo its states.

use std::ops::RangeInclusive;

use super::Aim;
use super::beam::{Bound, Left, TOO_FAR};
use crate::algebra::lattice::{Equations, Lattice};
use crate::algebra::linear::{self, Solved, Wanted};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::budget::Budget;
use crate::limits::POSITIONS;
use crate::toggle::Press;
use crate::toggle::circuit::Circuit;

/// With more buttons or lights than this, the equations take longer to solve than they save.
const MOST_UNKNOWNS: usize = 256;
const MOST_CANDIDATES: usize = 256;
/// The work of one step of the lattice search.
const STEP_WORK: u64 = 4;

/// An unknown, and an amount that is added to it.
type Share = (usize, i32);

#[derive(Default)]
pub struct NetPresses {
    lattice: Option<Lattice>,
    /// For each button that turns a light with a goal, its unknown and the sign with which it counts there.
    unknown_of: Vec<Option<Share>>,
    ranges: Vec<RangeInclusive<i64>>,
    /// For each unknown, the longest run that the stops allow.
    longest_runs: Vec<u32>,
    candidates: Vec<(u64, Vec<i64>)>,
    unlisted: u64,
}

/// What is missing from a candidate.
#[derive(Clone, Copy)]
pub struct Rest {
    candidate: usize,
    presses: u32,
    /// The fewest runs that those presses take.
    runs: u32,
}

impl Circuit {
    /// The equations of the lights with a goal, and the unknown of each button. Buttons with equal or opposite effects share
    /// an unknown, so that a button and its reverse leave no choice between them.
    fn equations(&self) -> Option<(Equations, Vec<Option<Share>>)> {
        let lights: Vec<usize> = (0..self.cells()).filter(|&light| !self.is_free(light)).collect();
        let moduli: Vec<i64> = lights
            .iter()
            .map(|&light| if self.has_stops(light) { 0 } else { self.modulus_of(light).into() })
            .collect();
        let need =
            |&light: &usize| i64::from(self.wanted(light, 0)) - i64::from(self.start.digits.get(light));
        let mut system = Equations {
            effects: Vec::new(),
            ranges: Vec::new(),
            target: lights.iter().map(need).collect(),
            moduli,
        };
        let mut unknown_of = Vec::new();
        for button in 0..self.buttons() {
            if system.effects.len().max(lights.len()) > MOST_UNKNOWNS {
                return None;
            }
            let mut amounts = vec![0; self.cells()];
            self.amounts(button, |light, amount| amounts[light] += amount);
            let [effect, reverse] = [1, -1].map(|sign| -> Vec<i64> {
                let amounts = lights.iter().map(|&light| sign * amounts[light]).zip(&system.moduli);
                amounts
                    .map(|(amount, &modulus)| amount.checked_rem_euclid(modulus).unwrap_or(amount))
                    .collect()
            });
            if effect.iter().all(|&coefficient| coefficient == 0) {
                unknown_of.push(None);
                continue;
            }
            let unknown =
                system.effects.iter().position(|known| *known == effect || *known == reverse).unwrap_or_else(
                    || {
                        system.effects.push(effect.clone());
                        system.ranges.push(0..=0);
                        system.effects.len() - 1
                    },
                );
            let (sign, range) =
                (if system.effects[unknown] == effect { 1 } else { -1 }, &mut system.ranges[unknown]);
            let reach = i64::from(sign) * i64::from(self.limit_of(button).unwrap_or(u32::MAX));
            let back = if self.is_two_way(button) { -reach } else { 0 };
            *range = range.start() + reach.min(back)..=range.end() + reach.max(back);
            unknown_of.push(Some((unknown, sign)));
        }
        Some((system, unknown_of))
    }

    /// A weight for each light with a goal that proves the circuit impossible, in the least modulus that has any.
    pub(super) fn refutation(&self) -> Option<Digits> {
        let (Equations { mut effects, moduli, target, .. }, _) = self.equations()?;
        // Wrapping round is one more unknown of each equation.
        effects.extend(
            (0..moduli.len())
                .map(|own| (0..moduli.len()).map(|at| moduli[at] * i64::from(at == own)).collect()),
        );
        let mut prime_powers =
            (2..=u8::MAX).filter_map(Modulus::new).filter(|modulus| modulus.prime_powers().count() == 1);
        prime_powers.find_map(|modulus| {
            let residues = |numbers: &Vec<i64>| Digits::of_integers(modulus, numbers);
            let matrix = Matrix::from_rows(modulus, moduli.len(), effects.iter().map(residues));
            match linear::solve(&matrix, &residues(&target), Wanted::NONE) {
                Ok(Solved::Refuted(weights)) => Some(weights),
                _ => None,
            }
        })
    }
}

impl NetPresses {
    pub fn new(circuit: &Circuit) -> Self {
        let Some((system, unknown_of)) = circuit.equations() else { return Self::default() };
        let lattice = Lattice::new(&system);
        let unlisted = lattice.as_ref().map_or(0, Lattice::lower_bound);
        let mut longest_runs = vec![1; system.ranges.len()];
        for (button, &(unknown, _)) in
            unknown_of.iter().enumerate().filter_map(|(button, own)| Some((button, own.as_ref()?)))
        {
            longest_runs[unknown] = circuit.longest_run(button).max(longest_runs[unknown]);
        }
        Self { lattice, unknown_of, longest_runs, ranges: system.ranges, candidates: Vec::new(), unlisted }
    }

    /// The unknown of a press, and what the press adds to it.
    fn share_of(&self, press: Press) -> Option<Share> {
        let (unknown, sign) = (*self.unknown_of.get(press.button)?)?;
        Some((unknown, sign * press.net() as i32))
    }

    /// What is missing after one more press, unless the buttons cannot make up for that press.
    #[inline]
    fn after(&self, rest: Rest, made: &[i32], press: Press) -> Option<Rest> {
        let Some((unknown, added)) = self.share_of(press) else { return Some(rest) };
        let before = self.candidates[rest.candidate].1[unknown] - i64::from(made[unknown]);
        let after = before - i64::from(added);
        self.ranges[unknown].contains(&after).then(|| {
            let (before, after, longest) =
                (before.unsigned_abs() as u32, after.unsigned_abs() as u32, self.longest_runs[unknown]);
            Rest {
                presses: rest.presses - before + after,
                runs: rest.runs - runs(before, longest) + runs(after, longest),
                ..rest
            }
        })
    }
}

impl Bound for NetPresses {
    type Rests = Vec<Rest>;

    fn list(&mut self, wanted: u64, most_steps: u64, budget: &Budget) {
        let (Some(lattice), mut steps) = (&self.lattice, most_steps) else { return };
        while (self.unlisted < wanted || self.candidates.is_empty())
            && self.unlisted <= POSITIONS as u64
            && self.candidates.len() < MOST_CANDIDATES
        {
            let limit = self.unlisted + self.unlisted / 16;
            let listing = lattice.list(limit, MOST_CANDIDATES, &mut steps);
            self.candidates.extend(listing.solutions);
            self.candidates.sort_unstable();
            self.candidates.dedup();
            self.unlisted = self.unlisted.max(listing.unlisted);
            if listing.unlisted <= limit {
                break;
            }
        }
        budget.charge(STEP_WORK * (most_steps - steps));
    }

    fn unlisted(&self) -> u64 {
        self.unlisted
    }

    fn lower_bound(&self) -> u64 {
        self.candidates.first().map_or(self.unlisted, |(length, _)| self.unlisted.min(*length))
    }

    fn none_made(&self) -> Vec<i32> {
        vec![0; self.ranges.len()]
    }

    fn record(&self, made: &mut [i32], press: Press) {
        if let Some((unknown, added)) = self.share_of(press) {
            made[unknown] += added;
        }
    }

    fn prepare(&self, made: &[i32], most: u32, rests: &mut Vec<Rest>) -> u64 {
        rests.clear();
        rests.extend(self.candidates.iter().enumerate().filter_map(move |(candidate, (_, values))| {
            let missing = values.iter().zip(made).map(|(value, &made)| value.abs_diff(made.into()));
            let presses =
                u32::try_from(missing.clone().sum::<u64>()).ok().filter(|&presses| presses <= most)?;
            let runs = missing
                .zip(&self.longest_runs)
                .map(|(missing, &longest)| runs(missing as u32, longest))
                .sum();
            Some(Rest { candidate, presses, runs })
        }));
        4 * (self.candidates.len() * self.ranges.len()) as u64
    }

    #[inline]
    fn left_after(&self, rests: &mut Vec<Rest>, made: &[i32], press: Press, most: u32, aim: Aim) -> Left {
        let rests = rests
            .iter()
            .filter_map(|&rest| self.after(rest, made, press))
            .filter(|rest| rest.presses <= most);
        let left = |rest: Rest| (if aim == Aim::FewestRuns { rest.runs } else { rest.presses }, rest.presses);
        rests.map(left).min().unwrap_or(TOO_FAR)
    }
}

#[inline]
fn runs(presses: u32, longest: u32) -> u32 {
    if presses <= longest { presses.min(1) } else { presses.div_ceil(longest) }
}
