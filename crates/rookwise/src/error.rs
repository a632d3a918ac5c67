//! What can go wrong before there is an answer.
//!
//! An error is data: a place, a field, a cause and a remedy. The cause names no flag or control, since only the
//! caller knows what its users would change.

use std::{fmt, io};

/// Why a puzzle could not be read, made or solved. An impossible puzzle is no error: see
/// [`Outcome`](crate::Outcome).
///
/// ```
/// use rookwise::toggle::{Rule, Setup, Toggle};
/// use rookwise::{Field, Remedy};
///
/// let error = Toggle::new([[0, 1], [2, 0]], &Setup::new(Rule::Plus)).unwrap_err();
/// assert_eq!((error.field(), error.remedy()), (Some(Field::Start), Some(Remedy::GiveModulus)));
/// assert_eq!(error.cause(), "row 2, column 1: state 2 is outside 0 to 1");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a puzzle.
    #[error("line {line}, column {column}{}: {cause}", field.map_or_else(String::new, |field| format!(", in `{field}`")))]
    #[non_exhaustive]
    Input {
        /// The line of the mistake, counted from 1.
        line: usize,
        /// Its place in that line, in characters counted from 1.
        column: usize,
        /// The field of JSON that holds it, or the setting that the text does not fit.
        field: Option<Field>,
        /// What is wrong there.
        cause: String,
        /// A way to read the text that may suit it better.
        remedy: Option<Remedy>,
    },
    /// A value cannot be part of a puzzle.
    #[error("`{field}`: {cause}")]
    #[non_exhaustive]
    Value {
        /// The field that it was given for.
        field: Field,
        /// Where it lies in that field, such as a row and a column, counted from 0.
        indices: Vec<usize>,
        /// What is wrong with it.
        cause: String,
        /// A setting under which it may be right.
        remedy: Option<Remedy>,
    },
    /// The options contradict each other, or ask for something that does not exist.
    #[error("{0}")]
    Request(String),
    /// The puzzle is past a limit of the method that it needs.
    #[error("{0}")]
    TooLarge(String),
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

named! {
    /// A part of a puzzle, or a setting for reading one. Its name is the one in JSON.
    pub enum Field {
        Kind = "kind": "Which puzzle it is",
        Rule = "rule": "Which lights a press turns",
        Stencil = "stencil": "A rule as a grid of digits",
        Modulus = "modulus": "The number of states",
        Wrap = "wrap": "Whether a board is a torus",
        Goal = "goal": "What the lights must end as",
        Symbols = "symbols": "How the states are written",
        SizeLine = "size_line": "Whether a board or a picture starts with its size",
        Locked = "locked": "The cells that cannot be pressed",
        Hole = "hole": "How a hole is written, besides `_`",
        Fit = "fit": "Whether the pattern of a press must lie wholly on the board",
        PressOnly = "press_only": "The state that a cell must be in to be pressed",
        WalkFrom = "walk_from": "The cell where a walk starts",
        WalkTo = "walk_to": "The cell where a walk must end",
        Size = "size": "The rows and columns that a board's cells fill",
        Start = "start": "The lights or chips at the start",
        Target = "target": "The lights or chips to reach",
        Buttons = "buttons": "What each button turns",
        Matrix = "matrix": "A row of amounts for each button",
        Lights = "lights": "The names of the lights",
        Edges = "edges": "The pairs of lights that are neighbours",
        TwoWay = "two_way": "The buttons that can also be pressed backwards",
        Limit = "limit": "The most presses of a button",
        Stops = "stops": "The lights that do not wrap round",
        Picture = "picture": "The picture to paint",
    }
}

/// What a caller could change so that the same input is read. Each caller words it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Remedy {
    /// Name a symbol for each state.
    NameSymbols,
    /// Give the number of states.
    GiveModulus,
    /// Name the symbols 1, 2 and so on up to this number, if the states count from 1. Otherwise give the number of states.
    CountFromOne(u8),
    /// Say whether the first line is a size.
    SaySizeLine,
    /// Read it as a pack of puzzles.
    ReadAsPack,
    /// Give the size of a board.
    GiveSize,
    /// Give the size of a square board with this side.
    GiveSquareSize(usize),
    /// Read the board out of the picture first.
    ReadPicture,
}

/// A reading that is legal, but likely not what was meant.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Doubt {
    /// How the text was read.
    pub cause: String,
    /// A way to read it otherwise.
    pub remedy: Option<Remedy>,
}

impl Error {
    /// The line and the column of a mistake in a text, both counted from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        if let Self::Input { line, column, .. } = *self { Some((line, column)) } else { None }
    }

    /// The field that is at fault, if one is.
    pub fn field(&self) -> Option<Field> {
        match *self {
            Self::Input { field, .. } => field,
            Self::Value { field, .. } => Some(field),
            Self::Request(_) | Self::TooLarge(_) | Self::Io(_) => None,
        }
    }

    /// What is wrong, without the place or the field.
    pub fn cause(&self) -> String {
        match self {
            Self::Input { cause, .. } | Self::Value { cause, .. } => cause.clone(),
            Self::Request(_) | Self::TooLarge(_) | Self::Io(_) => self.to_string(),
        }
    }

    /// What the caller could change, if something may help.
    pub fn remedy(&self) -> Option<Remedy> {
        match *self {
            Self::Input { remedy, .. } | Self::Value { remedy, .. } => remedy,
            Self::Request(_) | Self::TooLarge(_) | Self::Io(_) => None,
        }
    }

    pub(crate) fn remedied_by(mut self, change: Remedy) -> Self {
        if let Self::Input { remedy, .. } | Self::Value { remedy, .. } = &mut self {
            *remedy = Some(change);
        }
        self
    }

    pub(crate) fn without_remedy(mut self) -> Self {
        if let Self::Input { remedy, .. } | Self::Value { remedy, .. } = &mut self {
            *remedy = None;
        }
        self
    }

    /// The error without its line and column, for a user who never saw the text that they count in.
    #[must_use]
    #[doc(hidden)]
    pub fn without_place(self) -> Self {
        match self {
            Self::Input { field: Some(field), cause, remedy, .. } => {
                Self::Value { field, indices: Vec::new(), cause, remedy }
            }
            Self::Input { cause, .. } => Self::Request(cause),
            other => other,
        }
    }

    pub(crate) fn with_cause(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        if let Self::Input { cause, .. } | Self::Value { cause, .. } = &mut self {
            *cause = reword(cause);
        }
        self
    }

    /// Names the field that holds the text with the mistake.
    pub(crate) fn in_field(mut self, holder: Field) -> Self {
        if let Self::Input { field, .. } = &mut self {
            *field = Some(holder);
        }
        self
    }

    /// The same mistake in a value, at this place in its field.
    pub(crate) fn at(mut self, place: &[usize]) -> Self {
        if let Self::Value { indices, .. } = &mut self {
            *indices = place.to_vec();
        }
        self
    }
}

impl Field {
    pub(crate) fn error(self, cause: impl fmt::Display) -> Error {
        Error::Value { field: self, indices: Vec::new(), cause: cause.to_string(), remedy: None }
    }
}
