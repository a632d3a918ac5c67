//! The state of the lights during play.

use super::Circuit;
use crate::algebra::Digits;
use crate::toggle::Goal;

/// The start plus the turns of each light, followed by the turns of each line.
#[derive(Clone)]
pub struct Lights(Digits);

impl Circuit {
    pub fn lights(&self) -> Lights {
        let mut turns = self.start.digits.clone();
        turns.grow(self.lines());
        Lights(turns)
    }

    pub fn press(&self, lights: &mut Lights, button: usize, times: u8) {
        let modulus = self.modulus();
        self.reach(button, |place, turns| lights.0.add_at(place, modulus.multiply(turns, times)));
    }

    /// The state of each light.
    pub fn shown(&self, lights: &Lights) -> Digits {
        self.settled(&lights.0)
    }

    /// The state of one light.
    pub fn state_of(&self, lights: &Lights, light: usize) -> u8 {
        let add = |state, line| self.modulus().add(state, lights.0.get(line));
        self.lines_of(light).fold(lights.0.get(light), add) % self.modulus_of(light)
    }

    pub fn first_light(&self) -> usize {
        (0..self.cells()).find(|&cell| !self.holes.contains(cell)).unwrap_or(0)
    }

    /// The state that a light must have. For [`Goal::Equal`] that is `first`, the state of the first light.
    pub fn wanted(&self, light: usize, first: u8) -> u8 {
        match &self.goal {
            Goal::State(state) => *state,
            Goal::Equal => first,
            Goal::Target(target) => target.states.digits.get(light),
        }
    }

    pub fn wrong_lights(&self, lights: &Lights) -> impl Iterator<Item = usize> + use<'_> {
        let shown = self.shown(lights);
        let first = shown.get(self.first_light());
        (0..self.cells())
            .filter(move |&light| shown.get(light) != self.wanted(light, first) && !self.is_free(light))
    }

    /// The start that these presses solve.
    pub fn start_solved_by(&self, presses: &Digits) -> Digits {
        let modulus = self.modulus();
        let goal = self.starting_at(Digits::zeros(modulus, self.cells())).needs(0).digits;
        let mut lights = self.starting_at(goal).lights();
        for (button, times) in presses.nonzero() {
            self.press(&mut lights, button, modulus.negate(times));
        }
        self.shown(&lights)
    }
}
