//! Any wiring of buttons to lights, built from values.

use std::sync::Arc;

use super::circuit::Circuit;
use super::circuit::wiring::{Links, Wiring};
use super::goal::check_state;
use super::layout::{Arrangement, Buttons, Form, Layout, Names};
use super::setup::check_modulus;
use super::{Goal, Spelling, Toggle};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Field, Result};
use crate::grid::Size;
use crate::limits::WIRED;
use crate::words::quoted;

/// Builds a puzzle of levers and dials. Lights count from 0.
///
/// ```
/// use rookwise::toggle::Wired;
///
/// let dials = Wired::new([3, 2]).with_modulus(4).with_button("A", [0]).with_button("B", [1, 1]).build()?;
/// assert_eq!(dials.turns(1).collect::<Vec<_>>(), [(1, 2)]);
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Wired {
    start: Vec<u8>,
    modulus: u8,
    goal: Goal,
    buttons: Vec<(String, Links)>,
}

impl Wired {
    /// Lights in these states, with two states each, the goal of state 0 and no buttons.
    pub fn new(start: impl IntoIterator<Item = u8>) -> Self {
        Self {
            start: start.into_iter().take(WIRED + 1).collect(),
            modulus: 2,
            goal: Goal::State(0),
            buttons: Vec::new(),
        }
    }

    /// The same with this many states.
    pub fn with_modulus(self, modulus: u8) -> Self {
        Self { modulus, ..self }
    }

    /// The same with this goal. A target has the lights in one row.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Adds a button that turns these lights. One that is listed twice turns twice.
    pub fn with_button(mut self, name: impl Into<String>, lights: impl IntoIterator<Item = usize>) -> Self {
        // A number that does not fit names no light either, and is refused with the others.
        let lights = lights.into_iter().map(|light| u16::try_from(light).unwrap_or(u16::MAX));
        self.buttons.push((name.into(), Links::plain(lights.collect())));
        self
    }

    /// The puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the field at fault.
    pub fn build(self) -> Result<Toggle, Error> {
        let start = self.lights(check_modulus(self.modulus)?)?;
        let goal = self.goal.fitted(&start, &Default::default())?;
        if self.buttons.len() > WIRED {
            return Err(Field::Buttons.error(format!("past the limit of {WIRED} buttons")));
        }
        let (mut names, mut wiring) = (Names::default(), Vec::new());
        for (button, (name, links)) in self.buttons.into_iter().enumerate() {
            let lights = start.digits.len();
            if let Some(place) = links.iter().position(|(light, _)| light >= lights) {
                let cause = format!("button {} turns a light that is not among the {lights}", quoted(&name));
                return Err(Field::Buttons.error(cause).at(&[button, place]));
            }
            names.push(name, "button").map_err(|cause| Field::Buttons.error(cause).at(&[button]))?;
            wiring.push(links);
        }
        Ok(Toggle {
            circuit: Circuit { goal, ..Circuit::new(start, Wiring::Listed(wiring.into())) },
            layout: Layout {
                form: Form::Wired,
                lights: Arrangement::List,
                buttons: Buttons::Named(Arc::new(names)),
            },
            spelling: Spelling::Numbers,
        })
    }

    fn lights(&self, modulus: Modulus) -> Result<Matrix> {
        if self.start.is_empty() {
            return Err(Field::Start.error("there are no lights"));
        } else if self.start.len() > WIRED {
            return Err(Field::Start.error(format!("past the limit of {WIRED} lights")));
        }
        for (light, &state) in self.start.iter().enumerate() {
            check_state(state, modulus, Field::Start).map_err(|error| error.at(&[light]))?;
        }
        Ok(Matrix::new(Size::new(1, self.start.len()), Digits::of(modulus, self.start.iter().copied())))
    }
}
