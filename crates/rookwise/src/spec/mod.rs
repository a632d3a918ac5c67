//! A puzzle of any kind, as data and by name.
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
//! | `board` | `rule` and `start`; also `modulus`, `wrap`, `goal`, `symbols` and `locked` |
//! | `wired` | `start`, and `buttons` or `edges`; also `modulus`, `goal`, `lights` and `symbols` |
//! | `flip` | `start`, and `buttons` with the lights of each cell |
//! | `chips` | `start` and `target` |
//! | `paint` | `picture` |

mod family;

use std::fmt;
use std::io::{self, Read, Write};

use serde::{Deserialize, Deserializer, Serialize};

pub use self::family::{Family, Name};
use crate::budget::Budget;
use crate::chips::Chips;
use crate::error::{Error, Result};
use crate::levels::{self, Order, Pack};
use crate::paint::Paint;
use crate::puzzle::{Description, Puzzle};
use crate::text::json::{self, Node};
use crate::toggle::Toggle;

/// Work that can be done on a puzzle of any type.
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn visit<P: Puzzle>(self, puzzle: &P) -> Self::Output;
}

/// Everything that goes through the types of puzzle one by one.
macro_rules! puzzles {
    ($($type:ident),*) => {
        /// A puzzle whose type is known only at run time.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        #[expect(clippy::large_enum_variant, reason = "a puzzle is matched on far more often than it is moved")]
        pub enum AnyPuzzle {
            $(#[doc = concat!("A [`", stringify!($type), "`].")] $type($type),)*
        }

        impl AnyPuzzle {
            /// Hands the puzzle, with its own type, to `visitor`.
            pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                match self { $(Self::$type(puzzle) => visitor.visit(puzzle),)* }
            }

            /// As [`Puzzle::describe`].
            pub fn describe(&self) -> String {
                match self { $(Self::$type(puzzle) => puzzle.describe(),)* }
            }

            /// As [`levels::make`], with this puzzle as the one that they are like.
            ///
            /// # Errors
            ///
            /// As for that.
            pub fn levels(&self, order: &Order, budget: &Budget) -> Result<Pack<Self>, Error> {
                match self { $(Self::$type(like) => Ok(levels::make(like, order, budget)?.map(Self::$type)),)* }
            }

            fn from_json(root: Node<'_>) -> Result<Self> {
                let (kind, fields) = root.puzzle(&[$($type::KINDS),*].concat())?;
                $(if $type::KINDS.contains(&kind.as_str()) {
                    return $type::from_fields(&kind, &fields).map(Self::$type).map_err(|error| fields.locate(error));
                })*
                unreachable!("the kind is one of those that were listed")
            }
        }

        /// The puzzle's text form.
        impl fmt::Display for AnyPuzzle {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$type(puzzle) => puzzle.fmt(formatter),)* }
            }
        }

        $(impl From<$type> for AnyPuzzle {
            fn from(puzzle: $type) -> Self {
                Self::$type(puzzle)
            }
        })*
    };
}

puzzles!(Toggle, Chips, Paint);

impl AnyPuzzle {
    /// Reads a puzzle as data.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column, the field and the cause.
    pub fn read_json(input: impl Read) -> Result<Self, Error> {
        json::read(input, Self::from_json)
    }

    /// Writes the puzzle as data, on one line.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_json(&self, mut output: impl Write) -> io::Result<()> {
        json::write(self, &mut output)?;
        output.write_all(b"\n")
    }

    /// The puzzle, if it is one of lights and buttons.
    pub fn as_toggle(&self) -> Option<&Toggle> {
        if let Self::Toggle(puzzle) = self { Some(puzzle) } else { None }
    }
}

impl<'de> Deserialize<'de> for AnyPuzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::deserialize(deserializer, Self::from_json)
    }
}
