//! Lights with different numbers of states.
//!
//! Their circuit counts modulo the least common multiple L. A light of m states is then a light of L states that
//! moves in steps of L / m, so the solvers need know only one modulus. If L is past 255, the circuit stores its states
//! modulo 255, and only a search of its positions can solve it.

use std::borrow::Cow;

use super::Circuit;
use super::wiring::{Links, Wiring};
use crate::algebra::{Digits, Matrix};
use crate::budget::count_steps;
use crate::toggle::{Goal, Target};

impl Circuit {
    /// How many states a light has.
    pub fn modulus_of(&self, light: usize) -> u8 {
        count_steps(1);
        self.moduli.as_ref().map_or(self.modulus().get(), |moduli| moduli[light])
    }

    /// Whether the circuit's modulus is a multiple of each light's.
    pub fn has_common_modulus(&self) -> bool {
        self.moduli
            .iter()
            .flat_map(|moduli| moduli.iter())
            .all(|&own| self.modulus().get().is_multiple_of(own))
    }

    pub fn step_of(&self, light: usize) -> u8 {
        self.modulus().get() / self.modulus_of(light)
    }

    /// Reduces the turns of each light modulo that light's own number of states.
    pub fn reduced(&self, turns: Digits) -> Digits {
        match &self.moduli {
            None => turns,
            Some(moduli) => Digits::of(
                self.modulus(),
                turns.iter().zip(moduli.iter()).map(|(turns, states)| turns % states),
            ),
        }
    }

    /// Multiplies each light's number by its step, L / m. This also converts refuting weights for [`Self::uniform`]
    /// into weights for this circuit.
    pub fn stepped(&self, numbers: Digits) -> Digits {
        let stepped = |(light, number)| self.modulus().multiply(number, self.step_of(light));
        if self.moduli.is_none() {
            numbers
        } else {
            Digits::of(self.modulus(), numbers.iter().enumerate().map(stepped))
        }
    }

    /// The circuit with the same solutions in which all lights have L states.
    pub fn uniform(&self) -> Cow<'_, Self> {
        let (Some(_), Wiring::Listed(buttons)) = (&self.moduli, &self.wiring) else {
            return Cow::Borrowed(self);
        };
        let stepped = |links: &Links| {
            Links::weighted(
                links
                    .iter()
                    .map(|(light, turns)| (light, self.modulus().multiply(turns, self.step_of(light)))),
            )
        };
        let goal = self.goal_states();
        Cow::Owned(Self {
            goal: Goal::Target(Target {
                states: Matrix::new(self.size(), self.stepped(goal)),
                any: self.free_cells().collect(),
                holes: self.holes.clone(),
            }),
            wiring: Wiring::Listed(buttons.iter().map(stepped).collect()),
            moduli: None,
            ..self.starting_at(self.stepped(self.start.digits.clone()))
        })
    }
}
