//! Presses on a board in play, and what weights prove.

use super::{Goal, Press, Toggle, Weights};
use crate::algebra::{Digits, Matrix};
use crate::puzzle::Rules;
use crate::words::{Noun, quoted};

/// The start plus the turns of each light, followed by the turns of each line.
#[derive(Clone)]
pub struct Lights(Digits);

/// How many times each button is pressed. Presses commute, so that is all there is to a plan.
#[derive(Clone, Debug)]
pub struct Presses(pub(super) Digits);

impl Toggle {
    /// The state of each light.
    pub(super) fn shown(&self, lights: &Lights) -> Digits {
        self.settled(&lights.0)
    }

    /// The state of one light.
    pub(super) fn state_of(&self, lights: &Lights, light: usize) -> u8 {
        self.lines_of(light)
            .fold(lights.0.get(light), |state, line| self.modulus().add(state, lights.0.get(line)))
    }

    /// The puzzle with another start.
    pub(super) fn starting_at(&self, states: Digits) -> Self {
        Self { start: Matrix::new(self.size(), states), ..self.clone() }
    }

    pub(super) fn light_name(&self, light: usize) -> String {
        if self.wiring.names().is_some() {
            (light + 1).to_string()
        } else {
            self.size().cell(light).to_string()
        }
    }

    pub(super) fn label(&self, button: usize) -> String {
        self.button_name(button).map_or_else(|| self.size().cell(button).to_string(), quoted)
    }

    fn first_light(&self) -> usize {
        (0..self.cells()).find(|&cell| !self.holes.contains(cell)).unwrap_or(0)
    }

    /// The state that a light must have. To be all alike, it must match the first.
    fn wanted(&self, light: usize, first: u8) -> u8 {
        match &self.goal {
            Goal::State(state) => *state,
            Goal::Equal => first,
            Goal::Target(target) => target.states.digits.get(light),
        }
    }
}

impl Rules for Toggle {
    type Move = Press;
    type Plan = Presses;
    type Proof = Weights;
    type State = Lights;

    const MOVE: Noun = Noun("press", "presses");

    fn move_limit(&self) -> Option<u64> {
        None
    }

    fn start(&self) -> Lights {
        let mut turns = self.start.digits.clone();
        turns.grow(self.lines());
        Lights(turns)
    }

    fn play(&self, lights: &mut Lights, Press { button, times }: Press) -> Result<(), String> {
        if self.holes.contains(button) {
            return Err(format!("cell {} is a hole", self.label(button)));
        }
        let (modulus, times) = (self.modulus(), self.modulus().reduce(times.into()));
        self.reach(button, |place, turns| lights.0.add_at(place, modulus.multiply(turns, times)));
        Ok(())
    }

    fn cost(press: Press) -> u64 {
        press.times.into()
    }

    fn wrong_cells(&self, lights: &Lights) -> impl Iterator<Item = usize> {
        let shown = self.shown(lights);
        let first = shown.get(self.first_light());
        (0..self.cells())
            .filter(move |&light| shown.get(light) != self.wanted(light, first) && !self.is_free(light))
    }

    fn describe_wrong(&self, lights: &Lights, light: usize) -> String {
        let (shown, first) = (self.shown(lights), self.first_light());
        let noun = if self.wiring.names().is_some() { "light" } else { "cell" };
        let wanted = self.spelling.of(self.wanted(light, shown.get(first)));
        let reason = match self.goal {
            Goal::Equal => {
                format!("{noun} {} ends as {wanted} and all must be alike", self.light_name(first))
            }
            _ => format!("{wanted} is wanted"),
        };
        format!(
            "{noun} {} ends as {}, but {reason}",
            self.light_name(light),
            self.spelling.of(shown.get(light))
        )
    }

    fn options(&self, _: &Lights) -> impl Iterator<Item = Press> {
        (0..self.buttons())
            .filter(|&button| !self.holes.contains(button))
            .map(|button| Press { button, times: 1 })
    }

    fn fingerprint(&self, lights: &Lights, bytes: &mut Vec<u8>) {
        let shown = self.shown(lights);
        if self.modulus().is_two() {
            bytes.extend(shown.words().iter().flat_map(|word| word.to_le_bytes()));
        } else {
            bytes.extend(shown.iter());
        }
    }

    fn plan(&self, moves: Vec<Press>) -> Presses {
        let mut presses = Digits::zeros(self.modulus(), self.buttons());
        for press in moves.iter() {
            presses.add_at(press.button, self.modulus().reduce(press.times.into()));
        }
        Presses(presses)
    }

    fn moves(plan: &Presses) -> impl Iterator<Item = Press> {
        plan.0.nonzero().map(|(button, times)| Press { button, times: times.into() })
    }

    fn count(plan: &Presses) -> u64 {
        plan.0.weight()
    }

    fn verify(&self, Weights(weights): &Weights) -> Result<(), String> {
        let modulus = self.modulus();
        if let Some(cell) = self.free_cells().find(|&cell| weights.get(cell) != 0) {
            return Err(format!("{} may end as anything, so its weight must be 0", self.light_name(cell)));
        }
        let mut with_lines = weights.clone();
        if self.lines() > 0 {
            Matrix::new(self.size(), weights.clone())
                .line_sums()
                .iter()
                .for_each(|sums| with_lines.extend(sums));
        }
        for button in 0..self.buttons() {
            let mut change = 0;
            self.reach(button, |place, turns| {
                change = modulus.add_product(change, with_lines.get(place), turns)
            });
            if change != 0 {
                return Err(format!("pressing {} changes the weighted sum", self.label(button)));
            }
        }
        if self.goal == Goal::Equal && modulus.reduce(weights.weight()) != 0 {
            Err("for the goal of all alike, the weights must add up to 0".into())
        } else if weights.dot(&self.needs(0).digits) == 0 {
            Err("the start and the goal have the same weighted sum".into())
        } else {
            Ok(())
        }
    }
}
