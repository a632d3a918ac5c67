//! Solving a puzzle of any kind.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::AnyPuzzle;
use crate::budget::Budget;
use crate::chips::Chips;
use crate::error::Error;
use crate::levels::{self, Order, Pack};
use crate::paint::Paint;
use crate::puzzle::{Outcome, Puzzle, Solution, Solvers};
use crate::solve::{Method, solve};
use crate::toggle::{Closest, Toggle};

/// A plan or a proof of impossibility, together with its puzzle. It serializes as the JSON answer.
#[derive(Clone, Debug)]
pub struct Answer<'a>(Solved<'a>, Option<Closest>);

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most answers are of toggle puzzles, the largest variant")]
enum Solved<'a> {
    Toggle(Cow<'a, Toggle>, Outcome<Toggle>),
    Chips(Cow<'a, Chips>, Outcome<Chips>),
    Paint(Cow<'a, Paint>, Outcome<Paint>),
}

impl AnyPuzzle {
    /// Finds a plan, or proves that there is none.
    ///
    /// # Errors
    ///
    /// The errors of [`solve`].
    pub fn solve(&self, method: Method, budget: &Budget) -> Result<Answer<'_>, Error> {
        Ok(Answer(
            match self {
                Self::Toggle(puzzle) => Solved::Toggle(Cow::Borrowed(puzzle), solve(puzzle, method, budget)?),
                Self::Chips(puzzle) => Solved::Chips(Cow::Borrowed(puzzle), solve(puzzle, method, budget)?),
                Self::Paint(puzzle) => Solved::Paint(Cow::Borrowed(puzzle), solve(puzzle, method, budget)?),
            },
            None,
        ))
    }

    /// As [`Self::solve`] with the best method, for one of the many puzzles of a pack or a set of levels. Toggle puzzles
    /// with one wiring share their algebra, and may get another of their shortest plans than they would alone.
    ///
    /// # Errors
    ///
    /// The errors of [`solve`].
    #[doc(hidden)]
    pub fn solve_prepared(&self, budget: &Budget) -> Result<Answer<'_>, Error> {
        let Self::Toggle(puzzle) = self else { return self.solve(Method::Best, budget) };
        Ok(Answer(Solved::Toggle(Cow::Borrowed(puzzle), puzzle.best_prepared(&budget.for_new_job())?), None))
    }

    /// Levels like this puzzle, each with the answer that rated it.
    pub(super) fn solved_levels(
        &self,
        order: &Order,
        budget: &Budget,
    ) -> Result<Pack<Self, Answer<'static>>, Error> {
        fn make<P: Puzzle + Into<AnyPuzzle>>(
            like: &P,
            order: &Order,
            budget: &Budget,
            solved: fn(Cow<'static, P>, Outcome<P>) -> Solved<'static>,
        ) -> Result<Pack<AnyPuzzle, Answer<'static>>, Error> {
            let pack = levels::make_with_impossible(like, order, budget)?;
            Ok(pack.map(|(level, outcome)| {
                (level.clone().into(), Answer(solved(Cow::Owned(level), outcome), None))
            }))
        }
        match self {
            Self::Toggle(like) => make(like, order, budget, Solved::Toggle),
            Self::Chips(like) => make(like, order, budget, Solved::Chips),
            Self::Paint(like) => make(like, order, budget, Solved::Paint),
        }
    }

    /// Solves a toggle puzzle. If it is impossible, the answer also has the [`Closest`] that the lights can get.
    ///
    /// # Errors
    ///
    /// The errors of [`solve`], [`Error::Request`] for another kind of puzzle, and [`Error::TooLarge`] past 4,096 lights.
    pub fn solve_closest(&self, method: Method, budget: &Budget) -> Result<Answer<'_>, Error> {
        let puzzle = self.toggle_for("the closest board")?;
        puzzle.check_closest()?;
        let outcome = solve(puzzle, method, budget)?;
        let closest =
            matches!(outcome, Outcome::Impossible(_)).then(|| puzzle.closest(budget)).transpose()?;
        Ok(Answer(Solved::Toggle(Cow::Borrowed(puzzle), outcome), closest))
    }
}

impl<'a> Answer<'a> {
    pub(super) fn of_presses(puzzle: &'a Toggle, solution: Solution<Toggle>) -> Self {
        Self(Solved::Toggle(Cow::Borrowed(puzzle), Outcome::Solved(solution)), None)
    }

    pub(super) fn into_owned(self) -> Answer<'static> {
        let solved = match self.0 {
            Solved::Toggle(puzzle, outcome) => Solved::Toggle(Cow::Owned(puzzle.into_owned()), outcome),
            Solved::Chips(puzzle, outcome) => Solved::Chips(Cow::Owned(puzzle.into_owned()), outcome),
            Solved::Paint(puzzle, outcome) => Solved::Paint(Cow::Owned(puzzle.into_owned()), outcome),
        };
        Answer(solved, self.1)
    }

    /// What [`AnyPuzzle::solve_closest`] found for an impossible puzzle.
    pub fn closest(&self) -> Option<&Closest> {
        self.1.as_ref()
    }

    fn closest_with_puzzle(&self) -> Option<(&Toggle, &Closest)> {
        let Solved::Toggle(puzzle, _) = &self.0 else { return None };
        Some((puzzle, self.closest()?))
    }

    /// Writes a line about the closest board, and then its presses with `write`.
    fn write_closest<'b, W: Write>(
        &'b self,
        mut output: W,
        write: fn(&Answer<'b>, W) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some((puzzle, closest)) = self.closest_with_puzzle() else { return Ok(()) };
        writeln!(output, "closest: {}", closest.summary())?;
        write(&Answer::of_presses(puzzle, closest.solution.clone()), output)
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

    /// Where the order of a board's presses matters: each pressed cell's index, with the numbers of its steps.
    #[doc(hidden)]
    pub fn step_numbers(&self) -> Option<Vec<(usize, String)>> {
        let Solved::Toggle(puzzle, Outcome::Solved(solution)) = &self.0 else { return None };
        puzzle.is_ordered().then(|| solution.step_numbers().into_iter().collect())
    }

    /// As [`Outcome::write_text`], followed by the presses to the closest board if that was found.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_text(&self, mut output: impl Write) -> io::Result<()> {
        dispatch!(Solved, &self.0, (puzzle, outcome) => outcome.write_text(puzzle, &mut output))?;
        self.write_closest(output, Answer::write_text)
    }

    /// Writes the presses in the shape of the board, or a line `TIMES NAME` for each named button. An answer that has no
    /// presses, or whose order matters, is written as text.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_grid(&self, mut output: impl Write) -> io::Result<()> {
        match &self.0 {
            Solved::Toggle(puzzle, Outcome::Solved(solution)) if !puzzle.is_ordered() => {
                solution.write_grid(puzzle, output)
            }
            solved => {
                dispatch!(Solved, solved, (puzzle, outcome) => outcome.write_text(puzzle, &mut output))?;
                self.write_closest(output, Answer::write_grid)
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
