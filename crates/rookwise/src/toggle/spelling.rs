//! How the states of a light are written.

use std::sync::Arc;

use super::Goal;
use crate::algebra::Modulus;
use crate::error::{Field, Result};
use crate::text::row::{is_layout, is_same_symbol, symbols_in};
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    Numbers,
    /// One for each state, state 0 first.
    Symbols(Arc<[String]>),
}

impl Spelling {
    pub fn signs() -> Self {
        Self::Symbols(["-".into(), "+".into()].into())
    }

    /// Symbols that stand side by side, and can be the cells of a board's text.
    pub fn of_cells(symbols: &str, modulus: Modulus) -> Result<Self> {
        let is_stray = |character: &char| is_layout(*character) || character.is_control();
        if let Some(stray) = symbols.chars().find(is_stray) {
            let stray = quoted(&stray.to_string());
            return Err(Field::Symbols
                .error(format!("{stray} cannot be a symbol; write them side by side, as in `.x`")));
        }
        Self::of_names(symbols_in(symbols).map(String::from).collect(), modulus)
    }

    pub fn of_names(symbols: Vec<String>, modulus: Modulus) -> Result<Self> {
        let (count, states) = (symbols.len(), modulus.get());
        let is_fit =
            |symbol: &str| !symbol.is_empty() && symbol != "equal" && !symbol.contains(char::is_control);
        if count != usize::from(states) {
            Err(Field::Symbols
                .error(format!("each of the {states} states needs one symbol, and there are {count}")))
        } else if let Some(state) = symbols.iter().position(|symbol| !is_fit(symbol)) {
            Err(Field::Symbols.error(format!("{} cannot name a state", quoted(&symbols[state]))).at(&[state]))
        } else if let Some(state) = (1..count)
            .find(|&state| symbols[..state].iter().any(|earlier| is_same_symbol(earlier, &symbols[state])))
        {
            Err(Field::Symbols.error("two states have the same symbol").at(&[state]))
        } else {
            Ok(Self::Symbols(symbols.into()))
        }
    }

    /// A hole is written as one symbol that is no state.
    pub fn check_hole(&self, hole: &str, modulus: Modulus) -> Result<()> {
        let is_number = *self == Self::Numbers && hole.parse().is_ok_and(|state: u8| state < modulus.get());
        if symbols_in(hole).count() != 1
            || hole.contains(|found: char| is_layout(found) || found.is_control())
        {
            Err(Field::Hole.error(format!("{} cannot be a hole; give one symbol, such as `#`", quoted(hole))))
        } else if is_number || self.state(hole).is_some() {
            Err(Field::Hole.error(format!("{} is a state, and so cannot be a hole", quoted(hole))))
        } else {
            Ok(())
        }
    }

    pub fn symbols(&self) -> Option<&[String]> {
        match self {
            Self::Numbers => None,
            Self::Symbols(symbols) => Some(symbols),
        }
    }

    pub fn of(&self, state: u8) -> String {
        self.symbols().map_or_else(|| state.to_string(), |symbols| symbols[usize::from(state)].clone())
    }

    /// A goal as it is typed.
    pub fn goal(&self, text: &str) -> Option<Goal> {
        let by_symbol = if *self == Self::Numbers { Self::signs().state(text) } else { self.state(text) };
        match text.to_ascii_lowercase().as_str() {
            "equal" => Some(Goal::Equal),
            "off" => Some(Goal::State(0)),
            "on" => Some(Goal::State(1)),
            // With the symbols 123, a goal of 1 is the cell that is written 1.
            _ => by_symbol.or(text.parse().ok()).map(Goal::State),
        }
    }

    /// The state that a symbol stands for.
    pub fn state(&self, symbol: &str) -> Option<u8> {
        self.symbols()?.iter().position(|known| is_same_symbol(known, symbol)).map(|state| state as u8)
    }
}
