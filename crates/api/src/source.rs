//! A puzzle's text, with the settings that the command would be given beside it.

use std::num::NonZeroUsize;

use rookwise::spec::{AnyPuzzle, Family, Name, Settings};
use rookwise::toggle::{Rule, Stencil};
use rookwise::{Cell, Doubt, Field, Remedy, Size};
use serde::Deserialize;

use crate::Refusal;

/// The command's flags for a board, with text in place of files.
#[derive(Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Flags {
    pub rule: Option<RuleFlag>,
    pub stencil: Option<String>,
    pub modulus: Option<u8>,
    pub wrap: bool,
    pub goal: Option<GoalFlag>,
    pub target: Option<String>,
    pub symbols: Option<String>,
    pub size_line: Option<bool>,
    pub size: Option<(usize, usize)>,
    pub locked: Vec<(NonZeroUsize, NonZeroUsize)>,
}

#[derive(Deserialize, PartialEq)]
#[serde(untagged, expecting = "a rule is a name, or a stencil as a list of rows")]
pub enum RuleFlag {
    Name(String),
    Stencil(Vec<Vec<u8>>),
}

#[derive(Deserialize, PartialEq)]
#[serde(untagged, expecting = "a goal is a state, a symbol or \"equal\"")]
pub enum GoalFlag {
    State(u8),
    Typed(String),
}

impl Flags {
    pub fn family(self, name: Name) -> Result<Family, Refusal> {
        let rule = match (self.stencil, self.rule) {
            (Some(text), _) => {
                Some(Rule::Stencil(Stencil::read(text.as_bytes()).map_err(Refusal::blaming("stencil"))?))
            }
            (None, Some(RuleFlag::Stencil(rows))) => {
                Some(Rule::Stencil(Stencil::new(rows).map_err(Refusal::blaming("rule"))?))
            }
            (None, Some(RuleFlag::Name(name))) => Some(name.parse().map_err(Refusal::blaming("rule"))?),
            (None, None) => None,
        };
        let goal = self.goal.map(|goal| match goal {
            GoalFlag::State(state) => state.to_string(),
            GoalFlag::Typed(text) => text,
        });
        let settings = Settings::default()
            .with_rule(rule)
            .with_modulus(self.modulus)
            .with_wrap(self.wrap)
            .with_goal(goal.as_deref())
            .with_symbols(self.symbols.as_deref())
            .with_size_line(self.size_line)
            .with_size(self.size.map(|(rows, columns)| Size::new(rows, columns)))
            .with_locked(self.locked.iter().map(|(row, column)| Cell::new(row.get() - 1, column.get() - 1)));
        let family = Family::new(name, &settings).map_err(Refusal::blaming("name"))?;
        match self.target {
            Some(target) => family.with_target(target.as_bytes()).map_err(Refusal::blaming("target")),
            None => Ok(family),
        }
    }

    /// The first name that reads the text or, if none does, the one that gets furthest.
    pub fn recognize(self, text: &str) -> Result<Name, Refusal> {
        if text.contains("\"kind\"") {
            return Ok(Name::Json);
        } else if text.contains("\"start\"") {
            return Ok(Name::Wired);
        } else if text.chars().filter(|letter| letter.is_alphabetic()).all(|letter| "XOxo".contains(letter))
            && text.contains(['O', 'o'])
        {
            // These letters are lights far more often than colours.
            return Ok(Name::Toggle);
        }
        let mut furthest = (None, Name::Toggle);
        // Chips has two columns at least, and would take the rows of a packed board for cells.
        let has_columns = text.lines().any(|line| line.trim().contains([' ', '\t', ',', ';']));
        let others = has_columns.then_some(Name::Chips).into_iter().chain([Name::Paint, Name::Flip]);
        let others = others.map(|name| (name, Self::default()));
        for (name, flags) in [(Name::Toggle, self)].into_iter().chain(others) {
            match flags.family(name)?.read(text.as_bytes()) {
                Ok(_) => return Ok(name),
                Err(error) if error.remedy() == Some(Remedy::ReadAsPack) && name == Name::Flip => {
                    return Ok(name);
                }
                Err(error) if error.place() > furthest.0 => furthest = (error.place(), name),
                Err(_) => {}
            }
        }
        Ok(furthest.1)
    }

    pub fn read(self, name: Name, text: &str) -> Result<(AnyPuzzle, Option<Doubt>), Refusal> {
        let has_target = self.target.is_some();
        self.family(name)?.read(text.as_bytes()).map_err(|error| {
            let target_misfits = has_target && error.field() == Some(Field::Goal);
            Refusal::blaming(if target_misfits { "target" } else { "text" })(error)
        })
    }
}
