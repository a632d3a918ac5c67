//! The library's errors and doubts in the terms of the command line.

use anyhow::anyhow;
use rookwise::{Error, Remedy};

/// A remedy as a clause that follows a cause.
pub fn advice(remedy: Option<Remedy>) -> String {
    let fixed = match remedy {
        Some(Remedy::CountFromOne(states)) => {
            let symbols: String = (1..=states).map(|state| state.to_string()).collect();
            return format!(
                "; if yours count from 1, give --symbols {symbols}, and otherwise the number of states with --modulus, or name a wall with --hole"
            );
        }
        Some(Remedy::GiveSquareSize(side)) => {
            return format!("; if they fill a square, give --size {side}x{side}");
        }
        Some(Remedy::NameSymbols) => {
            "; name the symbols, state 0 first, as in --symbols .x, or a wall with --hole"
        }
        Some(Remedy::GiveModulus) => "; give the number of states with --modulus, or name a wall with --hole",
        Some(Remedy::SaySizeLine) => "; say which with --size-line yes or --size-line no",
        Some(Remedy::ReadAsPack) => "; read many with `rookwise solve --batch`",
        Some(Remedy::GiveSize) => "; if that is wrong, give the size of a board, as in --size 3x3",
        Some(Remedy::ReadPicture) => "; `rookwise read`, `solve` and `show` take a picture of one board",
        _ => "",
    };
    fixed.into()
}

/// An error with the flag that is at fault, and the flag that may help.
pub fn in_flags(error: Error) -> anyhow::Error {
    let advice = match (&error, error.remedy()) {
        (Error::Input { field: Some(_), .. }, Some(Remedy::GiveModulus)) => {
            "; if yours count from 1, subtract 1 from each, and otherwise give the number of states as `modulus`".into()
        }
        (_, remedy) => advice(remedy),
    };
    match &error {
        Error::Value { field, cause, .. } => anyhow!("--{}: {cause}{advice}", field.name().replace('_', "-")),
        _ => anyhow!("{error}{advice}"),
    }
}
