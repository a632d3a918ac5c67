//! Which kind of puzzle a text holds, for a front end that shows its user the result before it is used.

use super::{Family, Name};
use crate::error::{Error, Remedy};
use crate::text::json;
use crate::toggle::{Rule, Setup, Toggle};

impl Name {
    /// The name under which a text is most likely meant to be read. A board is `Fridge` if it is written in `+` and `-`,
    /// and otherwise `Toggle` with this `setup`. If no name reads the text, this gives the name whose error will help most.
    pub fn recognize(text: &str, setup: &Setup) -> Self {
        if let Some(names) = json::first_field_names(text) {
            return if names.iter().any(|name| name == "kind" || name == "puzzle") {
                Self::Json
            } else {
                Self::Wired
            };
        }
        // The rule makes no difference to how a text is read.
        let board = |setup: &Setup| Toggle::read(text.as_bytes(), &setup.clone().with_rule(Rule::Rook));
        if setup.symbols.is_none()
            && board(&setup.clone().with_modulus(2)).is_ok_and(|board| board.has_signs())
        {
            return Self::Fridge;
        }
        let Err(board_error) = board(setup) else { return Self::Toggle };
        let error_as = |name| Family::new(name, &Setup::default())?.read(text.as_bytes()).map(drop);

        // Chips has two columns at least, and would take the rows of a packed board for cells.
        let has_columns = text.lines().any(|line| line.trim().contains([' ', '\t', ',', ';']));
        let chips = has_columns.then(|| (Self::Chips, error_as(Self::Chips)));
        // Digits, and the letters X and O, are the states of lights far more often than they are colours.
        let mut letters = text.chars().filter(|letter| letter.is_alphabetic());
        let has_lights = matches!(
            board_error.remedy(),
            Some(Remedy::GiveModulus | Remedy::CountFromOne(_) | Remedy::SaySizeLine)
        ) || letters.all(|letter| "XOxo".contains(letter)) && text.contains(['O', 'o']);
        if has_lights && !matches!(chips, Some((_, Ok(())))) {
            return Self::Toggle;
        }

        let mut furthest = (Self::Toggle, board_error.place());
        for (name, read) in
            chips.into_iter().chain([Self::Flip, Self::Paint].map(|name| (name, error_as(name))))
        {
            match read.as_ref().map_err(|error: &Error| (error.remedy(), error.place())) {
                Ok(()) => return name,
                Err((Some(Remedy::ReadAsPack), _)) if name == Self::Flip => return name,
                Err((_, place)) if place > furthest.1 => furthest = (name, place),
                Err(_) => {}
            }
        }
        furthest.0
    }
}
