//! The words for the mechanics of a puzzle: in its description, where they block a press, and where a job refuses them.

use std::collections::BTreeSet;

use super::circuit::{Obstacle, TwoWay, Walk};
use super::layout::Form;
use super::{BUTTON, Goal, LIGHT, Press, Toggle};
use crate::error::{Error, Field, Result};
use crate::puzzle::{Puzzle, Rules};
use crate::words::{Noun, list};

impl Puzzle for Toggle {
    fn describe(&self) -> String {
        let (circuit, size) = (&self.circuit, self.size());
        let mut parts = match &self.layout.form {
            Form::Board { rule, wrap } => {
                vec![
                    format!("{size} {}", if *wrap { "torus" } else { "board" }),
                    format!("{} rule", rule.name()),
                ]
            }
            Form::Flip => vec![format!("{size} Flip board")],
            Form::Wired => {
                vec![LIGHT.counted(circuit.cells()), BUTTON.counted(circuit.buttons())]
            }
        };
        parts.extend(self.layout.unfit.is_some().then(|| "the pattern must fit".into()));
        if !circuit.holes.is_empty() {
            parts.push(Noun("hole", "holes").counted(circuit.holes.count()));
        }
        if let locked @ 1.. = self.locked().count() {
            parts.push(format!("{locked} locked"));
        }
        parts.push(match &circuit.moduli {
            None => format!("{} states", circuit.modulus().get()),
            Some(moduli) => format!("{} states", list(moduli.iter().collect::<BTreeSet<_>>().into_iter())),
        });
        match circuit.mechanics.stops.count() {
            0 => {}
            all if all == circuit.cells() => parts.push("end stops".into()),
            some => parts.push(format!("{some} with end stops")),
        }
        match &circuit.mechanics.two_way {
            TwoWay::None => {}
            TwoWay::All => parts.push("two-way".into()),
            TwoWay::Some(buttons) => parts.push(format!("{} two-way", buttons.count())),
        }
        parts.extend((!circuit.mechanics.limits.is_empty()).then(|| "limited presses".into()));
        parts.extend(
            circuit.mechanics.press_only.map(|state| format!("press only {}", self.spelling.of(state))),
        );
        if let Some(Walk { from, to, .. }) = circuit.mechanics.walk {
            let to = to.map(|to| format!(" to {}", size.cell(to))).unwrap_or_default();
            parts.push(format!("walk from {}{to}", size.cell(from)));
        }
        parts.push(match &circuit.goal {
            Goal::State(state) => format!("goal all {}", self.spelling.of(*state)),
            Goal::Equal => "goal all alike".into(),
            Goal::Target(_) => "goal a target".into(),
        });
        parts.join(", ")
    }
}

impl Toggle {
    /// The direction of a press, with a space before it, if it needs saying. The sliders of a lock go left and right.
    pub(super) fn way_of(&self, press: Press) -> &'static str {
        match (press.is_back, self.stops().next().is_some() && self.is_two_way(press.button)) {
            (true, true) => " left",
            (false, true) => " right",
            (true, false) => " backwards",
            (false, false) => "",
        }
    }

    pub(super) fn obstacle_in_words(&self, press: Press, obstacle: Obstacle) -> String {
        let button = self.button_label(press.button);
        match obstacle {
            Obstacle::Disabled if self.is_locked(press.button) => format!("cell {button} is locked"),
            Obstacle::Disabled if self.is_unfit(press.button) => {
                format!("the pattern does not fit at cell {button}")
            }
            Obstacle::Disabled => format!("cell {button} is a hole"),
            Obstacle::State(state) => {
                format!("cell {button} can be pressed only while it is {}", self.spelling.of(state))
            }
            Obstacle::Far(walker) => {
                format!("cell {button} is not next to {}, where you stand", self.light_label(walker))
            }
            Obstacle::OneWay => format!("{button} cannot be pressed backwards"),
            Obstacle::Limit(limit) => {
                format!("{button} would pass its limit of {}", Self::MOVE.counted(limit))
            }
            Obstacle::Stop { light, state } => {
                let (light, state) = (self.light_label(light), self.spelling.of(state));
                let way = self.way_of(press);
                format!("pressing {button}{way} would push slider {light} past its end stop at {state}")
            }
        }
    }

    /// Refuses a `job` that cannot take the mechanics of this puzzle, and names them. Every such job refuses what needs
    /// a search of the positions.
    pub(super) fn refuse_mechanics(&self, job: &str, refused: &[Field]) -> Result<()> {
        let mechanics = &self.circuit.mechanics;
        let (field, what) = if !mechanics.stops.is_empty() {
            (Field::Stops, "end stops, with which the order of the presses matters")
        } else if mechanics.walk.is_some() {
            (Field::WalkFrom, "a walk, in which the order of the presses matters")
        } else if mechanics.press_only.is_some() {
            (Field::PressOnly, "presses of one state only, whose order matters")
        } else if !self.circuit.has_common_modulus() {
            (Field::Modulus, "numbers of states whose least common multiple is past 255")
        } else if refused.contains(&Field::Limit) && !mechanics.limits.is_empty() {
            (Field::Limit, "limited presses")
        } else if refused.contains(&Field::TwoWay) && self.circuit.has_backward_presses() {
            (Field::TwoWay, "two-way buttons")
        } else {
            return Ok(());
        };
        Err(Error::Request(format!("{job} does not take {what} (`{field}`)")))
    }
}
