//! The library's errors in the terms of the command line.

use anyhow::anyhow;
use rookwise::{Error, Remedy};

/// An error with the flag that is at fault, and the flag that may help.
pub fn in_flags(error: Error) -> anyhow::Error {
    let advice = match error.remedy() {
        Some(Remedy::NameSymbols) => "; name the symbols, state 0 first, as in --symbols .x",
        Some(Remedy::GiveModulus) => "; give the number of states with --modulus",
        Some(Remedy::SaySizeLine) => "; say which with --size-line yes or --size-line no",
        Some(Remedy::ReadAsPack) => "; read many with `rookwise solve --batch`",
        _ => "",
    };
    match &error {
        Error::Value { field, cause, .. } => anyhow!("--{}: {cause}{advice}", field.name().replace('_', "-")),
        _ => anyhow!("{error}{advice}"),
    }
}
