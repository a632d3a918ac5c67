//! A toggle puzzle in a player's words. Its lights are called what they are drawn as.

use crate::toggle::circuit::{TwoWay, Walk};
use crate::toggle::draw::shortened;
use crate::toggle::layout::Form;
use crate::toggle::{BUTTON, Goal, LIGHT, Press, Rule, Toggle};
use crate::words::{Noun, list};

impl Toggle {
    /// What a light is called.
    pub(super) fn part(&self) -> Noun {
        match self.layout.form {
            _ if self.has_handles() => Noun("handle", "handles"),
            _ if self.stops().next().is_some() => Noun("slider", "sliders"),
            _ if self.modulus() == 2 => LIGHT,
            Form::Wired => Noun("dial", "dials"),
            _ => Noun("tile", "tiles"),
        }
    }

    /// What a button is called.
    pub(super) fn pressed(&self) -> Noun {
        if self.has_buttons_on_cells() { self.part() } else { BUTTON }
    }

    /// What a press does to a light, as a noun and as a verb.
    pub(super) fn change(&self) -> Noun {
        match self.modulus() {
            _ if self.stops().next().is_some() => Noun("move", "moves"),
            2 => Noun("flip", "flips"),
            _ => Noun("turn", "turns"),
        }
    }

    /// "light (2, 3)", "dials inner and outer".
    pub(super) fn parts_in_words(&self, lights: &[usize]) -> String {
        let label =
            |&light: &usize| self.light_name(light).map_or_else(|| self.light_label(light), shortened);
        self.part().listed(lights.iter().map(label))
    }

    /// "(2, 3)", "A", or "button 4", since a number alone would be taken for a count.
    pub(super) fn button_in_words(&self, button: usize) -> String {
        let heading = self.button_heading(button);
        if heading.parse::<i64>().is_ok() { format!("button {heading}") } else { heading }
    }

    /// "press (1, 2) twice and (1, 3) once".
    pub(super) fn presses_in_words(&self, presses: &[Press]) -> String {
        const COUNTS: [&str; 6] = ["once", "twice", "three times", "four times", "five times", "six times"];
        let has_counts = presses.iter().any(|press| press.times > 1);
        let in_words = |&press @ Press { button, times, .. }: &Press| {
            let count = COUNTS
                .get(times as usize - 1)
                .map_or_else(|| format!("{times} times"), |&count| count.into());
            let count = if has_counts { format!(" {count}") } else { String::new() };
            format!("{}{}{count}", self.button_in_words(button), self.way_of(press))
        };
        format!("press {}", list(presses.iter().map(in_words)))
    }

    pub(super) fn player_name(&self) -> String {
        let Form::Board { rule, wrap } = &self.layout.form else {
            return match self.layout.form {
                Form::Flip => format!("Flip, {}×{}", self.size().rows, self.size().columns),
                _ => format!(
                    "{} and {}",
                    self.part().counted(self.circuit.cells()),
                    BUTTON.counted(self.circuit.buttons())
                ),
            };
        };
        let parts = if self.modulus() == 2 { "Lights" } else { "Tiles" };
        let name = match rule {
            _ if self.has_handles() => "The fridge".into(),
            _ if self.circuit.mechanics.walk.is_some() => "A floor to walk".into(),
            Rule::Rook if self.modulus() > 2 => "Alien Tiles".into(),
            Rule::RookBlocked => format!("{parts} among walls"),
            Rule::Plus => "Lights Out".into(),
            Rule::Hex | Rule::HexMirrored => "Lights Out on hexagons".into(),
            Rule::Lines => format!("{parts} in rows and columns"),
            Rule::Stencil(_) => format!("{parts} with a stencil"),
            _ => format!("{parts} with the {} rule", rule.name()),
        };
        format!(
            "{name}, {}×{}{}",
            self.size().rows,
            self.size().columns,
            if *wrap { " with joined edges" } else { "" }
        )
    }

    pub(super) fn player_goal(&self) -> String {
        let Noun(part, parts) = self.part();
        match self.circuit.goal {
            Goal::State(state) if self.has_handles() => {
                format!("{} every handle", ["open", "close"][usize::from(state)])
            }
            Goal::State(state) if part == LIGHT.0 && self.spelling.symbols().is_none() => {
                format!("turn every light {}", ["off", "on"][usize::from(state)])
            }
            Goal::State(state) => format!("make every {part} show {}", self.state_name(state)),
            Goal::Equal => format!("make all {parts} alike"),
            Goal::Target(_) => "match the target".into(),
        }
    }

    /// "from 0 to 6", or "from 0 to 3, 5 and 11" if the lights differ.
    fn range_in_words(&self) -> String {
        let lights = if self.circuit.moduli.is_some() { self.circuit.cells() } else { 1 };
        let lasts = (0..lights).map(|light| self.state_name(self.circuit.modulus_of(light) - 1));
        format!("from {} to {}", self.state_name(0), list(lasts))
    }

    pub(super) fn player_rules(&self) -> String {
        let (Noun(part, parts), changes) = (self.part(), self.change().1);
        let mechanics = &self.circuit.mechanics;
        let reach = match self.rule() {
            Some(Rule::Lines) => {
                format!("Button R1 {changes} all of row 1, button C1 all of column 1, and so on.")
            }
            Some(Rule::Rook) => {
                format!("A pressed {part} {changes} itself and every other {part} in its row and its column.")
            }
            Some(Rule::RookBlocked) => {
                format!(
                    "A pressed {part} {changes} itself and the {parts} in its row and its column, as far as the first gap."
                )
            }
            Some(Rule::Hex | Rule::HexMirrored) => {
                format!("A pressed {part} {changes} itself and the {parts} that touch it.")
            }
            Some(Rule::Plus) => format!(
                "A pressed {part} {changes} itself and the {parts} above, below, left and right of it."
            ),
            Some(Rule::Stencil(_)) => {
                format!("A press {changes} the {parts} that the stencil shows around the pressed cell.")
            }
            Some(rule) => format!("A pressed {part} {changes} {}.", rule.about()),
            None => format!("A button {changes} the {parts} by the amounts in its row of the table."),
        };
        let states = match self.modulus() {
            _ if self.has_handles() => {
                Some("A handle lies flat (-) when open, and stands upright (+) when closed.".into())
            }
            _ if !mechanics.stops.is_empty() => {
                let stopped = match mechanics.stops.count() == self.circuit.cells() {
                    true => "a slider past an end".into(),
                    false => {
                        self.parts_in_words(&self.stops().collect::<Vec<_>>())
                            + " past an end; the others have no ends"
                    }
                };
                Some(format!(
                    "The sliders run {}. A press is blocked if it would push {stopped}.",
                    self.range_in_words()
                ))
            }
            _ if self.circuit.moduli.is_some() => {
                Some(format!("The dials run {}, and then start again.", self.range_in_words()))
            }
            2 => self.spelling.symbols().is_none().then(|| "On is 1, and off is 0.".into()),
            states => {
                let mut cycle: Vec<String> =
                    (0..states).chain([0]).map(|state| self.state_name(state)).collect();
                if states > 6 {
                    cycle.splice(2..cycle.len() - 2, ["…".into()]);
                }
                Some(format!("A turn goes {}.", cycle.join(" → ")))
            }
        };
        let remarks = [
            (matches!(self.layout.form, Form::Board { wrap: true, .. }), "Opposite edges are joined."),
            (
                self.layout.unfit.is_some(),
                "A cell can be pressed only if all of its pattern lies on the board.",
            ),
            (self.locked().next().is_some(), "A locked cell changes, but cannot be pressed."),
            (mechanics.two_way == TwoWay::All && self.rule().is_some(), "A press can also go backwards."),
            (
                mechanics.two_way != TwoWay::None && self.rule().is_none(),
                match mechanics.stops.is_empty() {
                    true => "A button with ↔ can also go backwards.",
                    false => "A button with ↔ goes right, as in the table, or left, which undoes that.",
                },
            ),
            (!self.circuit.holes.is_empty(), "A gap is not part of the board."),
            (!mechanics.limits.is_empty(), "The table also shows the limits on the presses."),
            (
                self.circuit.free_cells().any(|cell| !self.circuit.holes.contains(cell)),
                "A ? in the target may end as anything.",
            ),
        ];
        let remarks = remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, remark)| remark.into());
        let press_only = mechanics
            .press_only
            .map(|state| format!("A {part} can be pressed only while it shows {}.", self.state_name(state)));
        let walk = mechanics.walk.map(|Walk { from, to, .. }| {
            let exit = to.map(|to| format!(" You must end on {}.", self.light_label(to))).unwrap_or_default();
            format!(
                "You stand on {}. Each move steps to a neighbouring {part} and presses it.{exit}",
                self.light_label(from)
            )
        });
        [reach]
            .into_iter()
            .chain(walk)
            .chain(press_only)
            .chain(states)
            .chain(remarks)
            .collect::<Vec<String>>()
            .join(" ")
    }
}
