//! How the states of a light are written.

use std::sync::Arc;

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

    pub fn symbols(&self) -> Option<&[String]> {
        match self {
            Self::Numbers => None,
            Self::Symbols(symbols) => Some(symbols),
        }
    }

    pub fn of(&self, state: u8) -> String {
        self.symbols().map_or_else(|| state.to_string(), |symbols| symbols[usize::from(state)].clone())
    }

    /// The state that a symbol stands for.
    pub fn state(&self, symbol: &str) -> Option<u8> {
        self.symbols()?.iter().position(|known| known == symbol).map(|state| state as u8)
    }
}
