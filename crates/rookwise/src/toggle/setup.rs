//! What a board's text does not say: the rule, the number of states and the goal.

use super::circuit::{Circuit, Marks};
use super::layout::{Form, Layout};
use super::{Rule, Spelling, Toggle};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::text::rows::is_layout;
use crate::words::quoted;

/// What the lights must end as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// All in this state.
    State(u8),
    /// All alike, in any state.
    Equal,
    /// A picture.
    Target(Target),
}

/// A state for each light, or `?` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub(super) states: Matrix,
    pub(super) any: Marks,
    pub(super) holes: Marks,
}

/// How to read a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Which lights a press turns.
    pub rule: Rule,
    /// The number of states, from 2 to 255.
    pub modulus: u8,
    /// Whether the board is a torus.
    pub wrap: bool,
    /// What the lights must end as.
    pub goal: Goal,
    /// A character for each state, state 0 first. Without it a board has digits, `+`/`-` or `on`/`off`.
    pub symbols: Option<String>,
    /// Whether a board starts with a line `ROWS COLUMNS`. Without it, the board's shape decides.
    pub size_line: Option<bool>,
}

impl Target {
    pub(super) fn transposed(&self) -> Self {
        let size = self.states.size;
        Self {
            states: self.states.transposed(),
            any: self.any.transposed(size),
            holes: self.holes.transposed(size),
        }
    }

    /// Says why this is no target for a board, if it is none.
    fn fits(&self, start: &Matrix, holes: &Marks) -> Result<(), String> {
        if self.states.size != start.size {
            Err(format!("the target is {}, but the board is {}", self.states.size, start.size))
        } else if self.states.modulus() != start.modulus() {
            Err("the target was read with another modulus than the board".into())
        } else if let Some(cell) = self.holes.iter().find(|&cell| !holes.contains(cell)) {
            Err(format!(
                "the target has a hole at {}, where the board has a light; write `?` for any state",
                start.size.cell(cell)
            ))
        } else {
            Ok(())
        }
    }
}

impl Setup {
    /// Two states, no wrap, and the goal of state 0.
    pub fn new(rule: Rule) -> Self {
        Self { rule, modulus: 2, wrap: false, goal: Goal::State(0), symbols: None, size_line: None }
    }

    /// The modulus and the symbols, once they are known to agree with each other and with the goal.
    pub(super) fn checked(&self) -> Result<(Modulus, Spelling)> {
        let refuse = |cause: String| Err(Error::Request(cause));
        let Some(modulus) = Modulus::new(self.modulus) else {
            return refuse("the modulus is 2 to 255".into());
        };
        if let Goal::State(state) = self.goal
            && state >= self.modulus
        {
            return refuse(format!(
                "the goal is state {state}, but --modulus {} has states 0 to {}",
                self.modulus,
                self.modulus - 1
            ));
        }
        let Some(text) = &self.symbols else { return Ok((modulus, Spelling::Numbers)) };
        let symbols: Vec<char> = text.chars().collect();
        if let Some(symbol) = symbols.iter().find(|&&symbol| is_layout(symbol) || symbol.is_control()) {
            refuse(format!(
                "{} cannot be a symbol; write the symbols side by side, as in --symbols .x",
                quoted(&symbol.to_string())
            ))
        } else if symbols.len() != usize::from(self.modulus) {
            refuse(format!(
                "--symbols names {} of {} states; give one symbol for each",
                symbols.len(),
                self.modulus
            ))
        } else if (1..symbols.len()).any(|state| symbols[..state].contains(&symbols[state])) {
            refuse("--symbols gives two states the same symbol".into())
        } else {
            Ok((modulus, Spelling::Symbols(symbols.iter().map(char::to_string).collect())))
        }
    }

    pub(super) fn apply(&self, start: Matrix, holes: Marks, spelling: Spelling) -> Result<Toggle, String> {
        if holes.count() == start.digits.len() {
            return Err("the board has only holes".into());
        }
        if let Goal::Target(target) = &self.goal {
            target.fits(&start, &holes)?;
        }
        let wiring = self.rule.wiring(self.wrap, start.size, start.modulus());
        let circuit = Circuit { start, disabled: holes.clone(), holes, goal: self.goal.clone(), wiring };
        let layout = Layout::squares(Form::Board { rule: self.rule.clone(), wrap: self.wrap });
        Ok(Toggle { circuit, layout, spelling })
    }
}

impl Toggle {
    /// A board without holes whose lights are all in state 0.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] if the setup contradicts itself or the size, and [`Error::TooLarge`] past the limits.
    pub fn blank(size: Size, setup: &Setup) -> Result<Self, Error> {
        let (modulus, spelling) = setup.checked()?;
        limits::check(size, limits::CELLS).map_err(Error::TooLarge)?;
        let start = Matrix::new(size, Digits::zeros(modulus, size.cells()));
        setup.apply(start, Marks::default(), spelling).map_err(Error::Request)
    }
}
