//! Proofs that a toggle puzzle is impossible: how they are checked, and put in words.

use std::borrow::Cow;

use super::{Goal, Toggle};
use crate::algebra::Digits;
use crate::words::list;

/// Why a toggle puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// A weighted sum shows it.
    Weights(Weights),
    /// A complete search found nothing. End stops and limits can make a puzzle impossible where no weights show it.
    Search,
}

/// A weight for each light. No press changes the remainder of the weighted sum of the states, yet the start and the
/// goal differ in it.
#[derive(Clone, Debug, Eq)]
pub struct Weights {
    pub(super) digits: Digits,
    /// Whether the remainder is taken by the modulus of `digits`, in place of the puzzle's.
    pub(super) has_own_modulus: bool,
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter()) && self.modulus() == other.modulus()
    }
}

impl Weights {
    /// The weights, in the order of the lights.
    pub fn iter(&self) -> impl Iterator<Item = u8> {
        self.digits.iter()
    }

    /// The number by which the sum is divided, if that is not the puzzle's number of states.
    pub fn modulus(&self) -> Option<u8> {
        self.has_own_modulus.then(|| self.digits.modulus().get())
    }
}

pub fn weighted_sum(weights: &Digits, states: &Digits) -> u64 {
    weights.nonzero().map(|(light, weight)| u64::from(weight) * u64::from(states.get(light))).sum()
}

impl Toggle {
    /// A weight for each light, in the modulus of the sum. Weights that were stored without their puzzle may lack both.
    pub(super) fn fitted<'a>(&self, weights: &'a Weights) -> Cow<'a, Digits> {
        let (digits, lights) = (&weights.digits, self.circuit.cells());
        let modulus = if weights.has_own_modulus { digits.modulus() } else { self.circuit.modulus() };
        if digits.modulus() == modulus && digits.len() == lights {
            return Cow::Borrowed(digits);
        }
        let padded = digits.iter().chain(std::iter::repeat(0)).take(lights);
        Cow::Owned(Digits::of(modulus, padded.map(|digit| modulus.reduce(digit.into()))))
    }

    /// The remainders of the weighted sum at the start and at the goal.
    pub(super) fn sums(&self, weights: &Digits) -> [u8; 2] {
        let sum = |states: &Digits| weights.modulus().reduce(weighted_sum(weights, states));
        [sum(&self.circuit.start.digits), sum(&self.circuit.goal_states())]
    }

    pub(super) fn verify_weights(&self, weights: &Weights) -> Result<(), String> {
        let (circuit, weights) = (&self.circuit, &*self.fitted(weights));
        let modulus = weights.modulus();
        if let Some(cell) = circuit.free_cells().find(|&cell| weights.get(cell) != 0) {
            return Err(format!("{} may end as anything, so its weight must be 0", self.light_label(cell)));
        }
        let changes_by_wrapping = |&(light, weight): &(usize, u8)| {
            !circuit.has_stops(light) && modulus.multiply(weight, circuit.modulus_of(light)) != 0
        };
        if let Some((light, _)) = weights.nonzero().find(changes_by_wrapping) {
            let (label, states) = (self.light_label(light), circuit.modulus_of(light));
            return Err(format!("{states} turns leave light {label} as it was, but change the weighted sum"));
        }
        let mut with_lines = weights.clone();
        for line in 0..circuit.lines() {
            with_lines
                .push(modulus.reduce(circuit.along(line).map(|light| u64::from(weights.get(light))).sum()));
        }
        for button in 0..circuit.buttons() {
            let mut change = 0;
            circuit.amounts(button, |place, amount| change += amount * i64::from(with_lines.get(place)));
            if change % i64::from(modulus.get()) != 0 {
                return Err(format!("pressing {} changes the weighted sum", self.button_label(button)));
            }
        }
        let [now, wanted] = self.sums(weights);
        if circuit.goal == Goal::Equal && modulus.reduce(weights.weight()) != 0 {
            Err("for the goal of all alike, the weights must add up to 0".into())
        } else if now == wanted {
            Err("the start and the goal have the same weighted sum".into())
        } else {
            Ok(())
        }
    }

    pub(super) fn proof_in_words(&self, proof: &Proof) -> String {
        let Proof::Weights(weights) = proof else {
            return "a complete search finds no legal presses that reach the goal".into();
        };
        let is_flipped = self.circuit.modulus().is_two() && !weights.has_own_modulus;
        let weights = &*self.fitted(weights);
        let (modulus, count) = (weights.modulus().get(), weights.nonzero().count());
        let mut weighted = weights.nonzero();
        let lights = list((0..count).map(|_| self.light_label(weighted.next().unwrap_or_default().0)));
        let is_moved = |(light, _)| self.buttons().any(|button| self.moves(button, |moved| moved == light));
        if count == 1 && self.circuit.goal != Goal::Equal && !weights.nonzero().any(is_moved) {
            return format!("no button moves {} {lights}, and it must change", self.light_noun());
        } else if is_flipped {
            return format!(
                "every press flips an even number of these {count} lights, but an odd number of them must change: {lights}"
            );
        }
        const MOST_TERMS: usize = 12;
        let term = |(light, weight)| {
            let factor = if weight == 1 { String::new() } else { format!("{weight} × ") };
            format!("{factor}{} {}", self.light_noun(), self.light_label(light))
        };
        let rest = (count > MOST_TERMS).then(|| format!("{} more terms", count - MOST_TERMS));
        let sum = weights.nonzero().take(MOST_TERMS).map(term).chain(rest).collect::<Vec<_>>().join(" + ");
        let goal = if self.circuit.goal == Goal::Equal { "for all to be alike" } else { "at the goal" };
        let [now, wanted] = self.sums(weights);
        format!(
            "take the sum {sum}, with the states counted from 0. No press changes its remainder after division by \
             {modulus}. That is {now} at the start, and must be {wanted} {goal}"
        )
    }
}
