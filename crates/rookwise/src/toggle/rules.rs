//! Presses on a board in play, and what weights prove.

use std::borrow::Cow;

use super::circuit::Lights;
use super::{Goal, Press, Toggle, Weights};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::limits;
use crate::puzzle::Rules;
use crate::words::Noun;

/// How many times each button is pressed. Presses commute, so that is all there is to a plan.
#[derive(Clone, Debug)]
pub struct Presses(pub(super) Digits);

impl Toggle {
    /// Presses or weights in this puzzle's modulus and `length`, which they lack if they were stored without it.
    pub(super) fn fitted<'a>(&self, digits: &'a Digits, length: usize) -> Cow<'a, Digits> {
        let modulus = self.circuit.modulus();
        if digits.modulus() == modulus && digits.len() == length {
            return Cow::Borrowed(digits);
        }
        let padded = digits.iter().chain(std::iter::repeat(0)).take(length);
        Cow::Owned(Digits::of(modulus, padded.map(|digit| modulus.reduce(digit.into()))))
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
        self.circuit.lights()
    }

    fn play(&self, lights: &mut Lights, Press { button, times }: Press) -> Result<(), String> {
        let circuit = &self.circuit;
        if button >= circuit.buttons() {
            return Err(format!("there is no such button; the puzzle has {}", circuit.buttons()));
        } else if times == 0 {
            return Err("`times` is 0".into());
        } else if circuit.disabled.contains(button) {
            let reason = if self.is_locked(button) { "locked" } else { "a hole" };
            return Err(format!("cell {} is {reason}", self.button_label(button)));
        }
        circuit.press(lights, button, circuit.modulus().reduce(times.into()));
        Ok(())
    }

    fn cost(press: Press) -> u64 {
        press.times.into()
    }

    fn wrong_cells(&self, lights: &Lights) -> impl Iterator<Item = usize> {
        self.circuit.wrong_lights(lights)
    }

    fn describe_wrong(&self, lights: &Lights, light: usize) -> String {
        let (shown, first) = (self.circuit.shown(lights), self.circuit.first_light());
        let noun = self.light_noun();
        let wanted = self.spelling.of(self.circuit.wanted(light, shown.get(first)));
        let reason = match self.circuit.goal {
            Goal::Equal => {
                format!("{noun} {} ends as {wanted} and all must be alike", self.light_label(first))
            }
            _ => format!("{wanted} is wanted"),
        };
        format!(
            "{noun} {} ends as {}, but {reason}",
            self.light_label(light),
            self.spelling.of(shown.get(light))
        )
    }

    fn options(&self, _: &Lights) -> impl Iterator<Item = Press> {
        self.circuit.enabled().map(Press::new)
    }

    fn fingerprint(&self, lights: &Lights, bytes: &mut Vec<u8>) {
        let shown = self.circuit.shown(lights);
        if self.circuit.modulus().is_two() {
            bytes.extend(shown.words().iter().flat_map(|word| word.to_le_bytes()));
        } else {
            bytes.extend(shown.iter());
        }
    }

    fn plan(&self, moves: Vec<Press>) -> Presses {
        let mut presses = Digits::zeros(self.circuit.modulus(), self.circuit.buttons());
        for press in moves.iter() {
            presses.add_at(press.button, self.circuit.modulus().reduce(press.times.into()));
        }
        Presses(presses)
    }

    fn stored_plan(moves: Vec<Press>) -> Option<Presses> {
        let mut presses = Digits::zeros(Modulus::LARGEST, 0);
        for Press { button, times } in moves {
            if button >= limits::CELLS {
                return None;
            }
            presses.grow((button + 1).saturating_sub(presses.len()));
            let room = Modulus::LARGEST.get() - presses.get(button);
            presses.add_at(button, u8::try_from(times).ok().filter(|&times| times < room)?);
        }
        Some(Presses(presses))
    }

    fn moves(plan: &Presses) -> impl Iterator<Item = Press> {
        plan.0.nonzero().map(|(button, times)| Press { button, times: times.into() })
    }

    fn count(plan: &Presses) -> u64 {
        plan.0.weight()
    }

    fn verify(&self, Weights(weights): &Weights) -> Result<(), String> {
        let weights = &*self.fitted(weights, self.circuit.cells());
        let modulus = self.circuit.modulus();
        if let Some(cell) = self.circuit.free_cells().find(|&cell| weights.get(cell) != 0) {
            return Err(format!("{} may end as anything, so its weight must be 0", self.light_label(cell)));
        }
        if let Some((light, _)) =
            weights.nonzero().find(|&(light, weight)| weight % self.circuit.step_of(light) != 0)
        {
            let (label, states) = (self.light_label(light), self.circuit.modulus_of(light));
            return Err(format!("{states} turns leave light {label} as it was, but change the weighted sum"));
        }
        let mut with_lines = weights.clone();
        if self.circuit.lines() > 0 {
            Matrix::new(self.size(), weights.clone())
                .line_sums()
                .iter()
                .for_each(|sums| with_lines.extend(sums));
        }
        for button in 0..self.circuit.buttons() {
            let mut change = 0;
            self.circuit.reach(button, |place, turns| {
                change = modulus.add_product(change, with_lines.get(place), turns)
            });
            if change != 0 {
                return Err(format!("pressing {} changes the weighted sum", self.button_label(button)));
            }
        }
        if self.circuit.goal == Goal::Equal && modulus.reduce(weights.weight()) != 0 {
            Err("for the goal of all alike, the weights must add up to 0".into())
        } else if weights.dot(&self.circuit.needs(0).digits) == 0 {
            Err("the start and the goal have the same weighted sum".into())
        } else {
            Ok(())
        }
    }
}
