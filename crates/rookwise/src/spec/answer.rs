//! Solving a puzzle of any kind.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::AnyPuzzle;
use crate::budget::Budget;
use crate::chips::Chips;
use crate::error::Error;
use crate::paint::Paint;
use crate::puzzle::{Outcome, Solution};
use crate::solve::{Method, solve};
use crate::toggle::Toggle;

/// A plan or a proof of impossibility, together with its puzzle. It serializes as the JSON answer.
#[derive(Clone, Debug)]
pub struct Answer<'a>(Solved<'a>);

#[derive(Clone, Debug)]
enum Solved<'a> {
    Toggle(&'a Toggle, Outcome<Toggle>),
    Chips(&'a Chips, Outcome<Chips>),
    Paint(&'a Paint, Outcome<Paint>),
}

impl AnyPuzzle {
    /// Finds a plan, or proves that there is none.
    ///
    /// # Errors
    ///
    /// Those of [`solve`].
    pub fn solve(&self, method: Method, budget: &Budget) -> Result<Answer<'_>, Error> {
        Ok(Answer(match self {
            Self::Toggle(puzzle) => Solved::Toggle(puzzle, solve(puzzle, method, budget)?),
            Self::Chips(puzzle) => Solved::Chips(puzzle, solve(puzzle, method, budget)?),
            Self::Paint(puzzle) => Solved::Paint(puzzle, solve(puzzle, method, budget)?),
        }))
    }
}

impl Answer<'_> {
    /// The number of moves, unless the puzzle is impossible.
    pub fn count(&self) -> Option<u64> {
        dispatch!(Solved, &self.0, (_, outcome) => outcome.solution().map(Solution::count))
    }

    /// A count that no plan is below, unless the puzzle is impossible.
    pub fn lower_bound(&self) -> Option<u64> {
        dispatch!(Solved, &self.0, (_, outcome) => outcome.solution().map(Solution::lower_bound))
    }

    /// Whether there is a plan, and it is proved to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.count().is_some() && self.count() == self.lower_bound()
    }

    /// As [`Outcome::summary`].
    pub fn summary(&self) -> String {
        dispatch!(Solved, &self.0, (puzzle, outcome) => outcome.summary(puzzle))
    }

    /// The number of presses of each cell as rows, with `None` for a hole, if a board was solved.
    pub fn presses(&self) -> Option<Vec<Vec<Option<u8>>>> {
        let Solved::Toggle(puzzle, Outcome::Solved(solution)) = &self.0 else { return None };
        solution.grid(puzzle)
    }

    /// As [`Outcome::write_text`].
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_text(&self, output: impl Write) -> io::Result<()> {
        dispatch!(Solved, &self.0, (puzzle, outcome) => outcome.write_text(puzzle, output))
    }

    /// Writes the presses in the shape of the board, or a line `TIMES NAME` for each named button. An answer that has no
    /// presses is written as text.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_grid(&self, output: impl Write) -> io::Result<()> {
        match &self.0 {
            Solved::Toggle(puzzle, Outcome::Solved(solution)) => solution.write_grid(puzzle, output),
            _ => self.write_text(output),
        }
    }
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        dispatch!(Solved, &self.0, (puzzle, outcome) => outcome.json(puzzle).serialize(serializer))
    }
}
