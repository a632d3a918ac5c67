//! A puzzle's text, with the settings that the command would be given beside it.

use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::Setup;
use rookwise::{Doubt, Remedy};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Refusal;

/// The command's flags for a board, with text in place of files.
#[derive(Default, Deserialize)]
pub struct Flags(Option<Box<RawValue>>);

impl Flags {
    pub fn setup(&self) -> Result<Setup, Refusal> {
        let setup = self.0.as_ref().map_or(Ok(Setup::default()), |json| Setup::from_json(json.get()));
        setup.map_err(Refusal::blaming("flags"))
    }

    pub fn family(&self, name: Name) -> Result<Family, Refusal> {
        Family::new(name, &self.setup()?).map_err(Refusal::blaming("name"))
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
        self.family(name)?.read(text.as_bytes()).map_err(Refusal::blaming("text"))
    }
}
