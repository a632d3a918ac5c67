//! The state of the lights during play, and the rule of a press.
//!
//! [`Circuit::play`] is the one function that says whether a press is legal and what follows it. Checking, hints,
//! lessons, levels and the search over positions all call it.

use std::sync::Arc;

use super::Circuit;
use crate::algebra::Digits;
use crate::toggle::{Goal, Press};

#[derive(Clone)]
pub struct Lights {
    /// The start plus the turns of each light, followed by the turns of each line.
    pub turns: Digits,
    /// The presses so far of each button that has a limit. The list is as long as that of the limits.
    pub used: Vec<u32>,
    /// The cell where the walker stands, on a floor that is walked.
    pub walker: Option<usize>,
}

impl Lights {
    /// Becomes a copy of a position of the same circuit, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        self.turns.copy_from(&other.turns);
        self.used.clone_from(&other.used);
        self.walker = other.walker;
    }
}

/// Why a press cannot be made.
pub enum Obstacle {
    Disabled,
    OneWay,
    Limit(u32),
    /// The cell is not in this state.
    State(u8),
    /// The cell is not next to this one, where the walker stands.
    Far(usize),
    /// The light would pass this state, its first or its last.
    Stop {
        light: usize,
        state: u8,
    },
}

impl Circuit {
    pub fn lights(&self) -> Lights {
        let mut turns = self.start.digits.clone();
        turns.grow(self.lines());
        Lights {
            turns,
            used: vec![0; self.mechanics.limits.len()],
            walker: self.mechanics.walk.map(|walk| walk.from),
        }
    }

    /// Makes a press, or leaves the lights as they are.
    pub fn play(&self, lights: &mut Lights, press: Press) -> Result<(), Obstacle> {
        self.obstacle(lights, press).map_or(Ok(()), Err)?;
        self.press(lights, press);
        Ok(())
    }

    /// Takes back a press, unless that press could not have led here. It counts towards the button's limit all the same.
    pub fn play_backwards(&self, lights: &mut Lights, press: Press) -> bool {
        let is_legal = self.is_within_limit(lights, press)
            && self.stop_in_the_way(lights, press.backwards()).is_none()
            && self
                .mechanics
                .press_only
                .is_none_or(|state| self.own_state_after(lights, press.backwards()) == state);
        if is_legal {
            self.press(lights, press.backwards());
        }
        is_legal
    }

    /// The single presses that can be made.
    pub fn options(&self, lights: &Lights) -> impl Iterator<Item = Press> {
        self.presses().filter(|&press| self.obstacle(lights, press).is_none())
    }

    fn obstacle(&self, lights: &Lights, press: Press) -> Option<Obstacle> {
        if self.disabled.contains(press.button) {
            Some(Obstacle::Disabled)
        } else if press.is_back && !self.is_two_way(press.button) {
            Some(Obstacle::OneWay)
        } else if !self.is_within_limit(lights, press) {
            self.limit_of(press.button).map(Obstacle::Limit)
        } else if let Some(walker) =
            lights.walker.filter(|&walker| !self.neighbours(walker).any(|cell| cell == press.button))
        {
            Some(Obstacle::Far(walker))
        } else if lights.walker.is_some() && press.times > 1 {
            Some(Obstacle::Far(press.button))
        } else if let Some(state) = self.mechanics.press_only {
            // A second press of a run finds the cell in the same state only if the first has not turned it.
            let is_in_state = self.state_of(lights, press.button) == state
                && (press.times == 1 || self.own_state_after(lights, press.repeated(1)) == state);
            (!is_in_state).then_some(Obstacle::State(state))
        } else {
            self.stop_in_the_way(lights, press)
        }
    }

    /// The state that a press leaves its own cell in.
    fn own_state_after(&self, lights: &Lights, press: Press) -> u8 {
        let mut after = lights.clone();
        self.press(&mut after, press);
        self.state_of(&after, press.button)
    }

    fn is_within_limit(&self, lights: &Lights, press: Press) -> bool {
        self.limit_of(press.button).is_none_or(|limit| press.times <= limit - lights.used[press.button])
    }

    /// Each press of a run moves a light the same way, so only the end of the run can be past a stop.
    fn stop_in_the_way(&self, lights: &Lights, press: Press) -> Option<Obstacle> {
        self.slides(press.button).iter().find_map(|&(light, amount)| {
            let end = amount.saturating_mul(press.net()).saturating_add(lights.turns.get(light).into());
            let state = end.clamp(0, i64::from(self.modulus_of(light)) - 1);
            (state != end).then_some(Obstacle::Stop { light, state: state as u8 })
        })
    }

    /// Makes a press whatever its obstacles.
    pub fn press(&self, lights: &mut Lights, press: Press) {
        let (modulus, net) = (self.modulus(), press.net());
        if self.limit_of(press.button).is_some() {
            lights.used[press.button] = lights.used[press.button].saturating_add(press.times);
        }
        lights.walker = lights.walker.and(Some(press.button));
        if let Some(moduli) = &self.moduli {
            return self.reach(press.button, |light, turns| {
                let before = lights.turns.get(light);
                let after = (i64::from(before) + net * i64::from(turns)).rem_euclid(moduli[light].into());
                lights.turns.add_at(light, modulus.subtract(after as u8, before));
            });
        }
        let times = modulus.residue(net);
        self.reach(press.button, |place, turns| lights.turns.add_at(place, modulus.multiply(turns, times)));
    }

    /// The circuit that is left to solve in the middle of a game.
    pub fn resumed(&self, lights: &Lights) -> Self {
        let mut circuit = self.starting_at(self.shown(lights));
        for (button, &used) in lights.used.iter().enumerate() {
            if let Some(limit) = &mut Arc::make_mut(&mut circuit.mechanics).limits[button] {
                *limit -= used;
            }
        }
        if let Some(walker) = lights.walker {
            Arc::make_mut(&mut circuit.mechanics).walk.iter_mut().for_each(|walk| walk.from = walker);
        }
        circuit
    }

    /// The cell where the walk must end, unless the walker stands there.
    pub fn unreached_exit(&self, lights: &Lights) -> Option<usize> {
        self.mechanics.walk?.to.filter(|&exit| lights.walker != Some(exit))
    }

    /// The state of each light.
    pub fn shown(&self, lights: &Lights) -> Digits {
        self.settled(&lights.turns)
    }

    /// The state of one light.
    pub fn state_of(&self, lights: &Lights, light: usize) -> u8 {
        let add = |state, line| self.modulus().add(state, lights.turns.get(line));
        self.lines_of(light).fold(lights.turns.get(light), add)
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

    pub fn is_solved(&self, lights: &Lights) -> bool {
        let first = self.state_of(lights, self.first_light());
        self.unreached_exit(lights).is_none()
            && (0..self.cells())
                .all(|light| self.state_of(lights, light) == self.wanted(light, first) || self.is_free(light))
    }

    /// The start that these presses solve.
    pub fn start_solved_by(&self, presses: &Digits) -> Digits {
        let mut lights = self.starting_at(self.goal_states()).lights();
        for (button, times) in presses.nonzero() {
            self.press(&mut lights, Press::new(button).backwards().repeated(times.into()));
        }
        self.shown(&lights)
    }
}
