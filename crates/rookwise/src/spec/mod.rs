//! A puzzle of any kind, and every job that can be done on one. The command, the page and the packages all call these.
//!
//! | Job | On a puzzle | By name |
//! |---|---|---|
//! | Read | [`AnyPuzzle::read_json`] | [`Family::read`], [`Family::read_pack`], [`Family::read_groups`], [`Name::recognize`] |
//! | Solve and check | [`AnyPuzzle::solve`], [`AnyPuzzle::solve_closest`], [`AnyPuzzle::check`] | |
//! | Solve many | [`Toggle::solve_many`] | |
//! | Count solutions | [`AnyPuzzle::solutions`] | |
//! | Play | [`AnyPuzzle::play`], [`AnyPuzzle::hint`] | |
//! | Draw | [`AnyPuzzle::draw`] | |
//! | Teach | [`AnyPuzzle::lesson`], [`Worksheet::new`](crate::story::Worksheet::new) | |
//! | Generate | [`AnyPuzzle::generate`] | [`Family::generate`] |
//! | Analyze | [`AnyPuzzle::analyze`] | [`Family::analyze`] |
//!
//! Every puzzle serializes to the form below, and is built and checked as it is deserialized. Lights count
//! from 1 in it.
//!
//! ```
//! use rookwise::spec::AnyPuzzle;
//!
//! let json = r#"{"kind": "board", "rule": "plus", "start": [[0, 1, null], [1, 1, 0]]}"#;
//! let puzzle = AnyPuzzle::read_json(json.as_bytes())?;
//! assert_eq!(puzzle.describe(), "2x3 board, plus rule, 1 hole, 2 states, goal all 0");
//! # Ok::<(), rookwise::Error>(())
//! ```
//!
//! | `kind` | Fields |
//! |---|---|
//! | `board` | `rule` and `start`; also `modulus`, `wrap`, `goal`, `symbols`, `locked`, `two_way`, `fit`, `press_only`, `walk_from` and `walk_to` |
//! | `wired` | `start`, and `buttons`, `matrix` or `edges`; also `modulus`, `goal`, `lights`, `symbols`, `two_way`, `limit` and `stops` |
//! | `flip` | `start`, and `buttons` with the lights of each cell |
//! | `chips` | `start` and `target` |
//! | `paint` | `picture` |

/// Evaluates `$body` with the contents of whichever variant `$value` has. Each enum of this module has one variant for
/// each type of puzzle.
macro_rules! dispatch {
    ($enum:ident, $value:expr, ($($contents:pat),+) => $body:expr) => {
        match $value {
            $enum::Toggle($($contents),+) => $body,
            $enum::Chips($($contents),+) => $body,
            $enum::Paint($($contents),+) => $body,
        }
    };
}

mod answer;
mod family;
mod generate;
mod jobs;
mod pack;
mod play;
mod recognize;
mod solutions;
mod worksheet;

use std::fmt;
use std::io::Read;

use serde::{Deserialize, Deserializer, Serialize};

pub use self::answer::Answer;
pub use self::family::{Family, Name};
pub use self::pack::{Group, Groups};
pub use self::play::Position;
pub use self::solutions::Solutions;
use crate::chips::{Chips, Transfer};
use crate::error::{Doubt, Error, Result};
use crate::paint::{Paint, Stroke};
use crate::puzzle::{Description, Puzzle};
use crate::text::json::{self, Node};
use crate::toggle::{Press, Toggle};

/// Defines the enums over the types of puzzle, and their conversions.
macro_rules! puzzles {
    ($($type:ident($move:ident)),*) => {
        /// A puzzle whose type is known only at run time.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        #[expect(clippy::large_enum_variant, reason = "a puzzle is matched on far more often than it is moved")]
        pub enum AnyPuzzle {
            $(#[doc = concat!("A [`", stringify!($type), "`].")] $type($type),)*
        }

        /// A move of an [`AnyPuzzle`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum AnyMove {
            $(#[doc = concat!("A [`", stringify!($move), "`].")] $type($move),)*
        }

        impl AnyPuzzle {
            fn from_json(root: Node<'_>) -> Result<Self> {
                let (kind, fields) = root.puzzle(&[$($type::KINDS),*].concat())?;
                $(if $type::KINDS.contains(&kind.as_str()) {
                    return $type::from_fields(&kind, &fields).map(Self::$type).map_err(|error| fields.locate(error));
                })*
                unreachable!("the kind is one of those that were listed")
            }
        }

        $(impl From<$type> for AnyPuzzle {
            fn from(puzzle: $type) -> Self {
                Self::$type(puzzle)
            }
        }

        impl From<$move> for AnyMove {
            fn from(step: $move) -> Self {
                Self::$type(step)
            }
        }

        impl TryFrom<AnyMove> for $move {
            type Error = Error;

            fn try_from(step: AnyMove) -> Result<Self, Error> {
                let AnyMove::$type(step) = step else {
                    return Err(Error::Request("the move belongs to another kind of puzzle".into()));
                };
                Ok(step)
            }
        })*
    };
}

puzzles!(Toggle(Press), Chips(Transfer), Paint(Stroke));

impl AnyPuzzle {
    /// Reads a puzzle as data.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column, the field and the cause.
    pub fn read_json(input: impl Read) -> Result<Self, Error> {
        json::read(input, Self::from_json)
    }

    /// As [`Puzzle::describe`].
    pub fn describe(&self) -> String {
        dispatch!(Self, self, (puzzle) => puzzle.describe())
    }

    /// A reason to think that the data does not say what its author meant.
    pub fn doubt(&self) -> Option<Doubt> {
        self.as_toggle()?.wiring_doubt()
    }

    /// The puzzle, if it is one of lights and buttons.
    pub fn as_toggle(&self) -> Option<&Toggle> {
        if let Self::Toggle(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The toggle puzzle that a `job` needs.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] for another kind of puzzle.
    #[doc(hidden)]
    pub fn toggle_for(&self, job: &str) -> Result<&Toggle> {
        self.as_toggle().ok_or_else(|| Error::Request(format!("{job} is for the toggle puzzles")))
    }
}

/// The puzzle's text form.
impl fmt::Display for AnyPuzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        dispatch!(Self, self, (puzzle) => puzzle.fmt(formatter))
    }
}

impl<'de> Deserialize<'de> for AnyPuzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, Self::from_json)
    }
}
