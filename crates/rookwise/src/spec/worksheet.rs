//! A worksheet of puzzles of any kinds.

use super::AnyPuzzle;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::WORKSHEET_PUZZLES;
use crate::solve::Method;
use crate::story::{KeyEntry, Task, Worksheet};

impl Worksheet {
    /// Draws the puzzles, and solves each by `method` for the key.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past 240 puzzles, for a puzzle that does not fit a page, and as for
    /// [`solve`](crate::solve()).
    pub fn new(puzzles: &[AnyPuzzle], method: Method, budget: &Budget) -> Result<Self> {
        if puzzles.is_empty() {
            return Err(Error::Request("a worksheet needs a puzzle".into()));
        } else if puzzles.len() > WORKSHEET_PUZZLES {
            return Err(Error::TooLarge(format!("a worksheet takes at most {WORKSHEET_PUZZLES} puzzles")));
        }
        let task = |(number, puzzle): (usize, &AnyPuzzle)| {
            dispatch!(AnyPuzzle, puzzle, (puzzle) => Task::of(puzzle)).ok_or_else(|| {
                Error::TooLarge(format!(
                    "puzzle {number} ({}) is too large to print legibly on one page",
                    puzzle.describe()
                ))
            })
        };
        let tasks = (1..).zip(puzzles).map(task).collect::<Result<Vec<_>>>()?;
        let answer = |(index, puzzle): (usize, &AnyPuzzle)| {
            let budget = budget.portion(1.0 / (puzzles.len() - index) as f64);
            dispatch!(AnyPuzzle, puzzle, (puzzle) => KeyEntry::of(puzzle, method, &budget))
        };
        let answers = puzzles.iter().enumerate().map(answer).collect::<Result<Vec<_>>>()?;
        Ok(Self::of(&tasks, &answers, method))
    }
}
