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
        // Digits, and X or O among dots, are the states of lights far more often than they are colours.
        let mut letters = text.chars().filter(|letter| letter.is_alphabetic());
        let has_lights = matches!(
            board_error.remedy(),
            Some(Remedy::GiveModulus | Remedy::CountFromOne(_) | Remedy::SaySizeLine)
        ) || letters.all(|letter| "XOxo".contains(letter))
            && text.contains(['O', 'o', '.'])
            && !text.contains('?');
        if has_lights && !matches!(chips, Some((_, Ok(())))) {
            return Self::Toggle;
        }

        // Rows of 0 and 1 that the board refuses, as for a blank cell, are a faulty board and no picture.
        let is_binary = !text.contains(|found: char| found.is_alphanumeric() && !"01".contains(found));
        // Rows of single digits are not taken for chips either, since a real table has a cell with several chips.
        let chips =
            chips.filter(|_| !is_binary || ["00", "01", "10", "11"].iter().any(|run| text.contains(run)));
        let mut furthest = (Self::Toggle, board_error.place());
        for (name, read) in
            chips.into_iter().chain([Self::Flip, Self::Paint].map(|name| (name, error_as(name))))
        {
            match read.as_ref().map_err(|error: &Error| (error.remedy(), error.place())) {
                _ if name == Self::Paint && is_binary => {}
                Ok(()) => return name,
                Err((Some(Remedy::ReadAsPack), _)) if name == Self::Flip => return name,
                Err((_, place)) if place > furthest.1 => furthest = (name, place),
                // A picture of words that fails at the same place as the board is still more likely a picture.
                Err((_, place))
                    if name == Self::Paint && place == furthest.1 && board_error.remedy().is_none() =>
                {
                    return name;
                }
                Err(_) => {}
            }
        }
        furthest.0
    }
}
