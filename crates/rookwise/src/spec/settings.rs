//! What a user says about a board beside its text.

use super::Name;
use crate::error::{Field, Result};
use crate::grid::{Cell, Size};
use crate::toggle::{Rule, Setup};
use crate::words::{list, quoted};

/// What a user says about a board beside its text. Whatever is not said has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    rule: Option<Rule>,
    modulus: Option<u8>,
    wrap: bool,
    goal: Option<String>,
    symbols: Option<String>,
    size_line: Option<bool>,
    size: Option<Size>,
    locked: Vec<Cell>,
}

impl Settings {
    /// The same with this rule.
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// The same with this many states. The default is 2, or the number of symbols.
    pub fn with_modulus(self, modulus: impl Into<Option<u8>>) -> Self {
        Self { modulus: modulus.into(), ..self }
    }

    /// The same on a torus, or not.
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// The same with a goal as it is typed: a state, a symbol, `on`, `off` or `equal`.
    pub fn with_goal<'a>(self, goal: impl Into<Option<&'a str>>) -> Self {
        Self { goal: goal.into().map(String::from), ..self }
    }

    /// The same with a character for each state, state 0 first.
    pub fn with_symbols<'a>(self, symbols: impl Into<Option<&'a str>>) -> Self {
        Self { symbols: symbols.into().map(String::from), ..self }
    }

    /// The same for a text that is known to start with a size line, or not to.
    pub fn with_size_line(self, size_line: impl Into<Option<bool>>) -> Self {
        Self { size_line: size_line.into(), ..self }
    }

    /// The same for a text whose cells fill this size in reading order.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// The same with these cells locked.
    pub fn with_locked(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { locked: cells.into_iter().collect(), ..self }
    }

    /// One of the fields that are given.
    pub(super) fn any_field(&self) -> Option<Field> {
        let Self { rule, modulus, wrap, goal, symbols, size_line, size, locked } = self;
        let fields = [
            (Field::Rule, rule.is_some()),
            (Field::Modulus, modulus.is_some()),
            (Field::Wrap, *wrap),
            (Field::Goal, goal.is_some()),
            (Field::Symbols, symbols.is_some()),
            (Field::SizeLine, size_line.is_some()),
            (Field::Size, size.is_some()),
            (Field::Locked, !locked.is_empty()),
        ];
        fields.into_iter().find_map(|(field, is_given)| is_given.then_some(field))
    }

    pub(super) fn setup(&self, name: Name, own_rule: Option<Rule>) -> Result<Setup> {
        let rule = match (own_rule, self.rule.clone()) {
            (Some(own), Some(given)) if own != given => {
                return Err(Field::Rule.error(format!("{name} has its own rule; use `toggle` for another")));
            }
            (Some(rule), _) | (None, Some(rule)) => rule,
            (None, None) => {
                let rules = list(Rule::NAMED.iter().map(Rule::name));
                return Err(
                    Field::Rule.error(format!("{name} needs a rule or a stencil; the rules are {rules}"))
                );
            }
        };
        let mut setup = Setup {
            size_line: self.size_line,
            size: self.size,
            locked: self.locked.clone(),
            ..Setup::new(rule).with_wrap(self.wrap)
        };
        if let Some(symbols) = &self.symbols {
            setup = setup.with_symbols(symbols);
        }
        if let Some(modulus) = self.modulus {
            setup = setup.with_modulus(modulus);
        }
        let (_, spelling) = setup.checked()?;
        if let Some(text) = &self.goal {
            let cause = || format!("{} is not a state, one of the symbols, or `equal`", quoted(text));
            setup = setup.with_goal(spelling.goal(text).ok_or_else(|| Field::Goal.error(cause()))?);
        }
        setup.checked().map(|_| setup)
    }
}
