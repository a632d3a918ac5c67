//! Counting and listing the solutions of a toggle puzzle.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Answer, AnyPuzzle};
use crate::budget::Budget;
use crate::error::Error;
use crate::toggle::{Total, Which};
use crate::words::Noun;

/// The number of solutions, and the first of them. It serializes as the JSON of `rookwise solutions`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solutions<'a> {
    /// How many solutions there are.
    pub total: Total,
    /// The first solutions, in lexicographic order of the presses of each button. If the budget ends, the list may end
    /// after 100 of them.
    pub listed: Vec<Answer<'a>>,
    which: Which,
}

impl AnyPuzzle {
    /// Counts the solutions of a toggle puzzle, and lists the first `limit`.
    ///
    /// ```
    /// use rookwise::spec::AnyPuzzle;
    /// use rookwise::toggle::{Total, Which};
    ///
    /// let json = r#"{"kind": "wired", "start": [1, 1], "buttons": {"A": [1], "B": [2], "C": [1, 2]}}"#;
    /// let puzzle = AnyPuzzle::read_json(json.as_bytes())?;
    /// assert_eq!(puzzle.solutions(Which::All, 10, &Default::default())?.total, Total::Exactly(2));
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`AnyPuzzle::solve`], [`Error::Request`] for another kind of puzzle, and [`Error::TooLarge`] if the list
    /// would be too long.
    pub fn solutions(&self, which: Which, limit: usize, budget: &Budget) -> Result<Solutions<'_>, Error> {
        let puzzle = self.toggle_for("counting solutions")?;
        let (total, listed) = puzzle.listing(which, limit, budget)?;
        let listed = listed.into_iter().map(|solution| Answer::of_presses(puzzle, solution)).collect();
        Ok(Solutions { total, listed, which })
    }
}

impl Solutions<'_> {
    /// One line for a person, such as "4 shortest solutions".
    pub fn summary(&self) -> String {
        let noun = match self.which {
            Which::Shortest => Noun("shortest solution", "shortest solutions"),
            Which::All => Noun("solution", "solutions"),
        };
        match &self.total {
            Total::Exactly(0) => "no solution".into(),
            Total::Exactly(total) => noun.counted(*total),
            Total::TooLarge(Some(total)) => format!("{total} {}", noun.1),
            Total::TooLarge(None) => format!("at least 2^64 {}", noun.1),
            Total::AtLeast(total) => format!("at least {}; the total is not proved", noun.counted(*total)),
        }
    }
}

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        let exact = if let Total::Exactly(total) = self.total { Some(total) } else { None };
        object.serialize_entry("total", &exact)?;
        match &self.total {
            Total::Exactly(_) => {}
            Total::TooLarge(factored) => {
                object.serialize_entry("too_large", &true)?;
                object
                    .serialize_entry("prime_powers", &factored.as_ref().map(|total| &total.prime_powers))?;
            }
            Total::AtLeast(total) => object.serialize_entry("at_least", total)?,
        }
        object.serialize_entry("solutions", &self.listed)?;
        object.end()
    }
}
