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
use crate::toggle::{Closest, Toggle};

/// A plan or a proof of impossibility, together with its puzzle. It serializes as the JSON answer.
#[derive(Clone, Debug)]
pub struct Answer<'a>(Solved<'a>, Option<Closest>);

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
        Ok(Answer(
            match self {
                Self::Toggle(puzzle) => Solved::Toggle(puzzle, solve(puzzle, method, budget)?),
                Self::Chips(puzzle) => Solved::Chips(puzzle, solve(puzzle, method, budget)?),
                Self::Paint(puzzle) => Solved::Paint(puzzle, solve(puzzle, method, budget)?),
            },
            None,
        ))
    }

    /// As [`Self::solve`] with the best method, for one of the many puzzles of a pack or a set of levels. Toggle puzzles
    /// with one wiring share their algebra, and may get another of their shortest plans than they would alone.
    ///
    /// # Errors
    ///
    /// Those of [`solve`].
    pub fn solve_prepared(&self, budget: &Budget) -> Result<Answer<'_>, Error> {
        let Self::Toggle(puzzle) = self else { return self.solve(Method::Best, budget) };
        Ok(Answer(Solved::Toggle(puzzle, puzzle.best_prepared(&budget.for_new_job())?), None))
    }

    /// Solves a toggle puzzle. If it is impossible, the answer also has the [`Closest`] that the lights can get.
    ///
    /// # Errors
    ///
    /// Those of [`solve`], [`Error::Request`] for another kind of puzzle, and [`Error::TooLarge`] past 4,096 lights.
    pub fn solve_closest(&self, method: Method, budget: &Budget) -> Result<Answer<'_>, Error> {
        let puzzle = self.toggle_for("the closest board")?;
        puzzle.check_closest()?;
        let outcome = solve(puzzle, method, budget)?;
        let closest =
            matches!(outcome, Outcome::Impossible(_)).then(|| puzzle.closest(budget)).transpose()?;
        Ok(Answer(Solved::Toggle(puzzle, outcome), closest))
    }
}

impl<'a> Answer<'a> {
    pub(super) fn of_presses(puzzle: &'a Toggle, solution: Solution<Toggle>) -> Self {
        Self(Solved::Toggle(puzzle, Outcome::Solved(solution)), None)
    }

    /// What [`AnyPuzzle::solve_closest`] found for an impossible puzzle.
    pub fn closest(&self) -> Option<&Closest> {
        self.1.as_ref()
    }

    fn closest_with_puzzle(&self) -> Option<(&'a Toggle, &Closest)> {
        let Solved::Toggle(puzzle, _) = self.0 else { return None };
        Some((puzzle, self.closest()?))
    }

    /// Writes a line about the closest board, and then its presses with `write`.
    fn write_closest<W: Write>(
        &self,
        mut output: W,
        write: fn(&Self, W) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some((puzzle, closest)) = self.closest_with_puzzle() else { return Ok(()) };
        writeln!(output, "closest: {}", closest.summary())?;
        write(&Self::of_presses(puzzle, closest.solution.clone()), output)
    }

    /// Whether the search ended with neither a plan nor a proof.
    pub fn is_unknown(&self) -> bool {
        dispatch!(Solved, &self.0, (_, outcome) => matches!(outcome, Outcome::Unknown { .. }))
    }

    /// The number of moves, if a plan was found.
    pub fn count(&self) -> Option<u64> {
        dispatch!(Solved, &self.0, (_, outcome) => outcome.solution().map(Solution::count))
    }

    /// A count that no plan is below, if a plan was found.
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

    /// The number of presses of each cell as rows, with `None` for a hole, if a board was solved. Backward presses are
    /// negative.
    pub fn presses(&self) -> Option<Vec<Vec<Option<i64>>>> {
        let Solved::Toggle(puzzle, Outcome::Solved(solution)) = &self.0 else { return None };
        solution.grid(puzzle)
    }

    /// As [`Outcome::write_text`], followed by the presses to the closest board if that was found.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_text(&self, mut output: impl Write) -> io::Result<()> {
        dispatch!(Solved, &self.0, (puzzle, outcome) => outcome.write_text(puzzle, &mut output))?;
        self.write_closest(output, Self::write_text)
    }

    /// Writes the presses in the shape of the board, or a line `TIMES NAME` for each named button. An answer that has no
    /// presses, or whose order matters, is written as text.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write_grid(&self, mut output: impl Write) -> io::Result<()> {
        match &self.0 {
            Solved::Toggle(puzzle, Outcome::Solved(solution)) if puzzle.stops().next().is_none() => {
                solution.write_grid(puzzle, output)
            }
            solved => {
                dispatch!(Solved, solved, (puzzle, outcome) => outcome.write_text(puzzle, &mut output))?;
                self.write_closest(output, Self::write_grid)
            }
        }
    }
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<O, C> {
            #[serde(flatten)]
            outcome: O,
            #[serde(skip_serializing_if = "Option::is_none")]
            closest: Option<C>,
        }

        let closest = self.closest_with_puzzle().map(|(puzzle, closest)| closest.json(puzzle));
        dispatch!(Solved, &self.0, (puzzle, outcome) => {
            Json { outcome: outcome.json(puzzle), closest }.serialize(serializer)
        })
    }
}
