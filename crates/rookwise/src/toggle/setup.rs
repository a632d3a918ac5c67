//! What a board's text does not say: the rule, the number of states and the goal.

use std::str::FromStr;

use super::circuit::wiring::Wiring;
use super::{Marks, Spelling, Toggle};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::text::rows::is_layout;
use crate::words::{list, quoted};

/// Which lights a press turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Its row and its column.
    Rook,
    /// Itself and its 4 neighbours.
    Plus,
    /// Itself and its 4 diagonal neighbours.
    X,
    /// Itself and all 8 neighbours.
    King,
    /// Itself and the 8 cells that are a knight's move away.
    Knight,
    /// All 8 neighbours, but not itself.
    Ring,
    /// Any pattern.
    Stencil(Stencil),
}

/// A grid of digits with odd sides. Its centre lies on the pressed cell, and each digit is how many times
/// the light under it turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil {
    pub(super) size: Size,
    /// In reading order.
    pub(super) turns: Vec<u8>,
}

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

impl Rule {
    pub(super) const NAMED: [(&str, Self); 6] = [
        ("rook", Self::Rook),
        ("plus", Self::Plus),
        ("x", Self::X),
        ("king", Self::King),
        ("knight", Self::Knight),
        ("ring", Self::Ring),
    ];
}

/// Reads `rook`, `plus`, `x`, `king`, `knight` or `ring`.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::NAMED.into_iter().find(|(name, _)| *name == text).map(|(_, rule)| rule).ok_or_else(|| {
            let names = list(Self::NAMED.iter().map(|(name, _)| name));
            Error::Request(format!("there is no rule {}; the rules are {names}", quoted(text)))
        })
    }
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
    pub(super) fn checked(&self) -> Result<(Modulus, Option<Vec<char>>)> {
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
        let Some(text) = &self.symbols else { return Ok((modulus, None)) };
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
            Ok((modulus, Some(symbols)))
        }
    }

    pub(super) fn apply(&self, start: Matrix, holes: Marks, spelling: Spelling) -> Result<Toggle, String> {
        if holes.count() == start.digits.len() {
            return Err("the board has only holes".into());
        }
        if let Goal::Target(target) = &self.goal {
            target.fits(&start, &holes)?;
        }
        let wiring = Wiring::of_rule(&self.rule, self.wrap, start.size, start.modulus());
        Ok(Toggle { start, holes, goal: self.goal.clone(), wiring, spelling })
    }
}

impl Toggle {
    /// A board without holes whose lights are all in state 0.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] if the setup contradicts itself or the size, and [`Error::TooLarge`] past the limits.
    pub fn blank(size: Size, setup: &Setup) -> Result<Self, Error> {
        let (modulus, symbols) = setup.checked()?;
        limits::check(size, limits::CELLS).map_err(Error::TooLarge)?;
        let start = Matrix::new(size, Digits::zeros(modulus, size.cells()));
        setup
            .apply(start, Marks::default(), symbols.map_or(Spelling::Numbers, Spelling::Symbols))
            .map_err(Error::Request)
    }
}
