//! Why a request was not answered.

use std::fmt::Display;

use rookwise::{Error, Remedy};
use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

/// An error of the library, with the field of the request that caused it.
#[derive(Debug, Serialize)]
pub struct Refusal {
    pub field: String,
    /// The place, the cause and the remedy in one sentence, in the terms of the request's fields.
    pub message: String,
    pub cause: String,
    /// The place of the mistake, if the field is a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
}

impl Refusal {
    pub fn new(field: &str, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { field: field.into(), message: cause.clone(), cause, line: None, column: None, remedy: None }
    }

    /// An error of the work on `field`. A bad value knows its own field, and that field is then at fault.
    pub(crate) fn of(field: &str, error: Error) -> Self {
        let own = error.field().filter(|_| error.place().is_none());
        let ((line, column), remedy) = (error.place().unzip(), error.remedy());
        let message = error.to_string() + &advice(remedy);
        Self {
            message,
            line,
            column,
            remedy,
            ..Self::new(own.map_or(field, |own| own.name()), error.cause())
        }
    }

    pub(crate) fn blaming(field: &str) -> impl Fn(Error) -> Self {
        move |error| Self::of(field, error)
    }

    fn naming_field(self) -> Self {
        Self { message: format!("`{}`: {}", self.field, self.cause), ..self }
    }
}

/// A remedy in the terms of a request's fields, to follow a cause.
pub(crate) fn advice(remedy: Option<Remedy>) -> String {
    let fixed = match remedy {
        Some(Remedy::CountFromOne(states)) => {
            let symbols: String = (1..=states).map(|state| state.to_string()).collect();
            return format!(
                "; if yours count from 1, give `symbols` \"{symbols}\", and otherwise the number of states as `modulus`"
            );
        }
        Some(Remedy::GiveSquareSize(side)) => {
            return format!("; if they fill a square, give the `size` [{side}, {side}]");
        }
        Some(Remedy::NameSymbols) => "; give `symbols`, state 0 first, such as \".x\"",
        Some(Remedy::GiveModulus) => "; states count from 0, and `modulus` is their number",
        Some(Remedy::SaySizeLine) => "; say which with `size_line`",
        Some(Remedy::ReadAsPack) => "; give one puzzle at a time",
        Some(Remedy::GiveSize) => "; if that is wrong, give its `size`",
        _ => "",
    };
    fixed.into()
}

/// Parses a request. A mistake is blamed on the innermost field that holds it.
pub(crate) fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let field = error.path().iter().rev().find_map(|segment| match segment {
            Segment::Map { key } => Some(key.as_str()),
            _ => None,
        });
        let message = error.inner().to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        Refusal::new(field.unwrap_or("request"), cause).naming_field()
    })
}
